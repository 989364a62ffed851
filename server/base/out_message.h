// How any thread reaches a connection: by its id, through a function that the network layer supplies.
#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum out_message_type {
    OUT_TEXT,
    OUT_NEWEST_TEXT, // replaces any other with the same `code`, a topic, that has not left yet
    OUT_BINARY,
    OUT_CLOSE,         // `code`, with `reason`
    OUT_HTTP_RESPONSE, // the connection's `struct http_request` has changed
};

enum out_message_topic {
    TOPIC_CURSORS,
    TOPIC_PEOPLE,
    TOPIC_SHEETS,
    TOPIC_READINGS,
    TOPIC_APPLIED,
    TOPIC_PAUSED,
    TOPIC_BRUSH
};

struct out_message {
    enum out_message_type type;
    uint64_t connection;
    struct buffer body;
    int code;
    int reason; // an `enum sentence` (sentence.h)
};

struct sender {
    // Takes the body and never blocks. An outgoing message for a connection that has gone is dropped.
    void (*deliver)(void *context, struct out_message outgoing);
    void *context;
};

static inline void sender_deliver(struct sender sender, struct out_message outgoing)
{
    sender.deliver(sender.context, outgoing);
}
