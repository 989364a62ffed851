// What the network hands to the simulation's thread: a connection's message, or an HTTP request.
#pragma once

#include "api/backlog.h"
#include "api/client_message.h"
#include "api/http_request.h"

struct incoming {
    struct client_message message;
    struct http_request *request; // if there is one, the message is unused
    struct backlog *backlog;      // of the message's connection, or NULL
    int weight;                   // that the message has in it
};

const char *incoming_room_id(const struct incoming *incoming);
// Whether it is a reason to open its room. Other messages mean nothing without the hello that went before.
bool incoming_opens_room(const struct incoming *incoming);
// Frees a message, which makes room for its connection's next.
void incoming_free(struct incoming *incoming);
