// What a client can ask of a room, once the network layer has checked its shape (protocol/wire.md).
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { WIRE_VERSION = 1, REQUEST_ROOM_SIZE = 33 };

enum close_code {
    CLOSE_STOPPING = 1001,
    CLOSE_MALFORMED = 4000,
    CLOSE_UNSUPPORTED = 4001,
    CLOSE_FORBIDDEN = 4003,
    CLOSE_NO_ROOM = 4004,
    CLOSE_OVERLOADED = 4008,
    CLOSE_REPLACED = 4009,
    CLOSE_TOO_LARGE = 4013,
};

enum request_type {
    REQUEST_HELLO,
    REQUEST_EVENTS,
    REQUEST_ACK,
    REQUEST_VIEW,
    REQUEST_CURSOR,
    REQUEST_PING,
    REQUEST_OPEN,
    REQUEST_NAME,
    REQUEST_DEMO,
    REQUEST_ADD_SHEET,
    REQUEST_RENAME_SHEET,
    REQUEST_REMOVE_SHEET,
    // Not messages:
    REQUEST_GONE,
    REQUEST_PICTURE,
    REQUEST_LOG,
};

struct request {
    enum request_type type;
    uint64_t connection;
    char room[REQUEST_ROOM_SIZE]; // the code or id in the URL
    json_t *message;              // owned. The pointers below lead into it, and are NULL for what it lacks

    const char *hand, *token, *key, *name;
    json_t *events;
    double sheet, first, update, kbit; // whole numbers that fit a uint32_t
    double x, y, width, height, scale; // x and y are NaN in a cursor that hides
    double play;
};
