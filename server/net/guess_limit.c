#include "net/guess_limit.h"

#include <stdio.h>
#include <strings.h>

#include "base/clock.h"

// Three typos for each of forty pupils. After that, a day's guessing has 1 chance in 240 of finding a room.
static const struct rate TYPOS = {.burst = 120, .gap_us = 5 * US_PER_S};
// More than anyone types. Without it, a script could find the codes in use at its address within minutes.
static const struct rate FLOOD = {.burst = 3000, .gap_us = 50 * US_PER_MS};

static bool recalls(const struct throttle_codes *memory, const char *code)
{
    for (int i = 0; i < THROTTLE_MEMORY; i++)
        if (strcasecmp(memory->codes[i], code) == 0)
            return true;
    return false;
}

bool throttle_admits(struct throttle *throttle, const char *code, bool is_right, int64_t now_us)
{
    struct throttle_codes *memory = is_right ? &throttle->right : &throttle->wrong;
    if (rate_limiter_wait_us(throttle->flood, FLOOD, now_us) > 0)
        return false;
    if (recalls(memory, code))
        return true;
    if (rate_limiter_wait_us(throttle->typos, TYPOS, now_us) > 0) {
        rate_limiter_take(&throttle->flood, FLOOD, now_us);
        return false;
    }
    if (!is_right)
        rate_limiter_take(&throttle->typos, TYPOS, now_us);
    snprintf(memory->codes[memory->next], ROOM_CODE_SIZE, "%s", code);
    memory->next = (memory->next + 1) % THROTTLE_MEMORY;
    return true;
}
