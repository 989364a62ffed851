// Writes the answer to a link's request: its headers, then its body, file or pipe, a piece at a time.
#pragma once

#include "net/connection.h"

// Notes what the answer needs of the request's headers, while they exist.
void reply_prepare(struct link *link);
bool reply_is_sent(const struct link *link);

enum reply_step {
    REPLY_WROTE,
    REPLY_STARVED, // its pipe is empty, and an outgoing message will tell of more
    REPLY_FAILED,  // the connection must be dropped
};

// One write at most.
enum reply_step reply_write(struct link *link);
