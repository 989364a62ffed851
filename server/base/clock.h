// Monotonic time, for pacing and measuring. It never reaches a sheet's state.
#pragma once

#include <stdint.h>

#define US_PER_MS INT64_C(1000)
#define US_PER_S INT64_C(1000000)
#define CLOCK_NEVER INT64_MAX

int64_t clock_now_us(void);
// Processor time that the calling thread has used, which other load on the machine does not inflate.
int64_t clock_thread_us(void);

static inline int64_t clock_earlier(int64_t a_us, int64_t b_us)
{
    return a_us < b_us ? a_us : b_us;
}
