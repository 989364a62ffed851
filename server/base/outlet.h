// How any thread reaches a connection: by its id, through a function that the network layer supplies.
#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum parcel_type {
    PARCEL_TEXT,
    PARCEL_NEWEST_TEXT, // replaces any other with the same `code`, a topic, that has not left yet
    PARCEL_BINARY,
    PARCEL_CLOSE, // `code`, with the body as its reason
    PARCEL_CALL,  // there is news of an HTTP request, in its `struct call`
};

enum parcel_topic { TOPIC_CURSORS, TOPIC_PEOPLE, TOPIC_READINGS, TOPIC_APPLIED, TOPIC_PAUSED };

struct parcel {
    enum parcel_type type;
    uint64_t connection;
    struct buffer body;
    int code;
};

struct outlet {
    // Takes the body and never blocks. A parcel for a connection that has gone is dropped.
    void (*deliver)(void *context, struct parcel parcel);
    void *context;
};

static inline void outlet_deliver(struct outlet outlet, struct parcel parcel)
{
    outlet.deliver(outlet.context, parcel);
}
