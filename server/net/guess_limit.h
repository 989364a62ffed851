// Slows the guessing of codes from one address, and keeps a class at that address joining (protocol/http.md).
#pragma once

#include "base/rate_limiter.h"
#include "store/records.h"

enum { RECENT_CODES = 32 }; // a school's classes in one hour

// Zeroed, nothing has been tried.
struct guess_limit {
    struct rate_limiter typos, flood;
    struct recent_codes {
        char codes[RECENT_CODES][ROOM_CODE_SIZE];
        int next;
    } right, wrong;
};

// Whether the caller may learn that the code is right, or that it is wrong. A refusal tells neither.
bool guess_limit_admits(struct guess_limit *limit, const char *code, bool is_right, int64_t now_us);
