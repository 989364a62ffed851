// The reasons why a request or a WebSocket may be turned away before it reaches a handler, and what the
// client is told in each case.
#pragma once

#include "api/client_message.h"
#include "base/sentence.h"

enum refusal {
    REFUSAL_NONE,
    REFUSAL_NO_ROOM,
    REFUSAL_DELETED,
    REFUSAL_DAMAGED,
    REFUSAL_NO_MEMORY,
    REFUSAL_TOO_MANY_GUESSES,
    REFUSAL_WRONG_ORIGIN,
    REFUSAL_WRONG_HOST,
    REFUSAL_BUSY,
    REFUSAL_SERVER_FULL,
    REFUSAL_ADDRESS_FULL,
    REFUSAL_CONNECT_RATE, // only of a WebSocket
    REFUSAL_STOPPING,
    REFUSAL_NO_ROUTE,
    REFUSAL_METHOD,
};

struct refusal_def {
    int status;                 // for a request
    enum close_code code;       // for a WebSocket
    enum sentence text, reason; // the response's body, and the close frame's
    int retry_s;                // for the header Retry-After, or 0
};

// Indexed by `enum refusal`.
extern const struct refusal_def REFUSALS[];
