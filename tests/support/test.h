// cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// cmocka 2 deprecates this name, and cmocka 1 lacks the new one.
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range(value, least, most) \
    assert_uint_in_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most))
#endif

#define assert_contains(text, part)                        \
    do {                                                   \
        if (!strstr(text, part))                           \
            fail_msg("\"%s\" lacks \"%s\"", text, (part)); \
    } while (0)
