#include "api/ticket.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

static const int64_t LIFETIME_US = 300 * US_PER_S; // an old laptop may take a minute to start its browser

static void sign(const char *key, int64_t made_us, char ticket[TICKET_SIZE])
{
    uint8_t signature[crypto_generichash_BYTES_MIN];
    int length = snprintf(ticket, TICKET_SIZE, "%" PRId64 "-", made_us);
    crypto_generichash(signature, sizeof signature, (const uint8_t *)ticket, length, (const uint8_t *)key,
                       strlen(key));
    sodium_bin2base64(ticket + length, TOKEN_SIZE, signature, sizeof signature,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

static int64_t time_of(const char *ticket)
{
    return strtoll(ticket, NULL, 10);
}

void ticket_make(const char *key, char ticket[TICKET_SIZE])
{
    sign(key, clock_now_us(), ticket);
}

bool ticket_is_valid(const char *key, const char *ticket)
{
    char expected[TICKET_SIZE];
    sign(key, time_of(ticket), expected);
    return strlen(ticket) == strlen(expected) && sodium_memcmp(ticket, expected, strlen(expected)) == 0 &&
           time_of(ticket) > clock_now_us() - LIFETIME_US;
}

bool ticket_use(struct used_tickets *used, const char *ticket)
{
    int64_t made_us = time_of(ticket), *oldest = used->made_us;
    for (int i = 0; i < TICKETS_REMEMBERED; i++) {
        if (used->made_us[i] == made_us)
            return false;
        if (used->made_us[i] < *oldest)
            oldest = &used->made_us[i];
    }
    if (made_us < *oldest)
        return false;
    *oldest = made_us;
    return true;
}
