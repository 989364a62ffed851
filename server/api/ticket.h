// Tickets, with which the desktop's launcher signs the owner in. A browser is given its link on a command
// line, which every user of the machine can read, so that link holds a ticket instead of a key. A ticket
// works once, for five minutes, and only with the run of the server for which it was made.
#pragma once

#include "api/keys.h"

enum { TICKET_SIZE = 21 + TOKEN_SIZE, TICKETS_REMEMBERED = 16 };

// Starts zeroed, and belongs to one thread.
struct used_tickets {
    int64_t made_us[TICKETS_REMEMBERED]; // of the newest ones. Anything older counts as used too
};

// `key` is a token that the server makes at each start.
void ticket_make(const char *key, char ticket[TICKET_SIZE]);
// Whether it was made with that key, and is still valid.
bool ticket_is_valid(const char *key, const char *ticket);
// Of a valid ticket. False if it has been used before.
bool ticket_use(struct used_tickets *used, const char *ticket);
