// What a client can ask of a room, once the network layer has checked its shape (protocol/wire.md).
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "api/message_def.h"

enum { WIRE_VERSION = 1, MESSAGE_ROOM_SIZE = 33 };

enum close_code {
    CLOSE_STOPPING = 1001,
    CLOSE_MALFORMED = 4000,
    CLOSE_UNSUPPORTED = 4001,
    CLOSE_FORBIDDEN = 4003,
    CLOSE_NO_ROOM = 4004,
    CLOSE_OVERLOADED = 4008,
    CLOSE_REPLACED = 4009,
    CLOSE_REMOVED = 4010,
    CLOSE_RESTORED = 4011,
    CLOSE_DAMAGED = 4012,
    CLOSE_TOO_LARGE = 4013,
    CLOSE_THROTTLED = 4029,
};

enum message_type {
    MESSAGE_HELLO,
    MESSAGE_ACK,
    MESSAGE_PING,
    MESSAGE_OTHER,      // any other message
    MESSAGE_DISCONNECT, // not a message: the connection has ended
};

// What the sender of some events was allowed as they arrived. It holds however long they wait.
struct permissions {
    uint32_t ops; // a bit for each op of the sheet's grammar
    bool shares;  // EVENT_FOR_SHARERS
};

struct client_message {
    enum message_type type;
    uint64_t connection;
    char room[MESSAGE_ROOM_SIZE]; // the code or id in the URL
    char room_id[ROOM_ID_SIZE];   // of the room that it led to
    bool is_local;                // it comes from the server's own machine
    json_t *json;                 // owned. The pointers below lead into it, and are NULL for what it lacks

    const struct message_def *def;   // of any message
    double values[MESSAGE_MAX_KEYS]; // of its keys
    const char *hand, *token, *key, *projector_key, *name;
    struct permissions permissions; // filled in by the room
};

// The value of one of the message definition's keys, or that key's fallback.
double message_number(const struct client_message *message, const char *key);
// The same, of a key whose values all fit.
uint32_t message_integer(const struct client_message *message, const char *key);
// Whether the message has that member. One that is null counts as left out.
bool message_has(const struct client_message *message, const char *key);
// Whether its definition has that key, whether or not the client gave it.
bool message_defines(const struct client_message *message, const char *key);
