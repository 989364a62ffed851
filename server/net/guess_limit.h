// Slows the guessing of codes from one address, and keeps a class at that address joining (protocol/http.md).
#pragma once

#include "base/rate_limiter.h"
#include "store/records.h"

enum { THROTTLE_MEMORY = 32 }; // a school's classes in one hour

// Zeroed, nothing has been tried.
struct throttle {
    struct rate_limiter typos, flood;
    struct throttle_codes {
        char codes[THROTTLE_MEMORY][ROOM_CODE_SIZE];
        int next;
    } right, wrong;
};

// Whether the caller may learn that the code is right, or that it is wrong. A refusal tells neither.
bool throttle_admits(struct throttle *throttle, const char *code, bool is_right, int64_t now_us);
