// Writes the response to a connection's request: its headers, then its body, file or pipe, a piece at a time.
#pragma once

#include "net/connection.h"

// Notes what the response needs of the request's headers, while they exist.
void response_prepare(struct connection *connection);
bool response_is_sent(const struct connection *connection);

enum write_result {
    WRITE_DONE,
    WRITE_NO_DATA, // its pipe is empty, and an outgoing message will tell of more
    WRITE_FAILED,  // the connection must be dropped
};

// One write at most.
enum write_result response_write(struct connection *connection);
