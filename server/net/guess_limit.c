#include "net/guess_limit.h"

#include <stdio.h>
#include <strings.h>

#include "base/clock.h"

// Three typos for each of forty pupils. After that, a day's guessing has 1 chance in 240 of finding a room.
static const struct rate TYPOS = {.burst = 120, .gap_us = 5 * US_PER_S};
// More than anyone types. Without it, a script could find the codes in use at its address within minutes.
static const struct rate FLOOD = {.burst = 3000, .gap_us = 50 * US_PER_MS};

static bool contains(const struct recent_codes *recent, const char *code)
{
    for (int i = 0; i < RECENT_CODES; i++)
        if (strcasecmp(recent->codes[i], code) == 0)
            return true;
    return false;
}

bool guess_limit_admits(struct guess_limit *limit, const char *code, bool is_right, int64_t now_us)
{
    struct recent_codes *recent = is_right ? &limit->right : &limit->wrong;
    if (rate_limiter_wait_us(limit->flood, FLOOD, now_us) > 0)
        return false;
    if (contains(recent, code))
        return true;
    if (rate_limiter_wait_us(limit->typos, TYPOS, now_us) > 0) {
        rate_limiter_take(&limit->flood, FLOOD, now_us);
        return false;
    }
    if (!is_right)
        rate_limiter_take(&limit->typos, TYPOS, now_us);
    snprintf(recent->codes[recent->next], ROOM_CODE_SIZE, "%s", code);
    recent->next = (recent->next + 1) % RECENT_CODES;
    return true;
}
