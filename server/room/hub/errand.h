// What the network brings to a room: a connection's request, or an HTTP call. And the reasons why it may not
// get there, which are the same for both.
#pragma once

#include "room/http/call.h"
#include "room/hub/backlog.h"
#include "room/request.h"
#include "room/room.h"

struct errand {
    struct request request;
    struct call *call;       // if there is one, the request is unused
    struct backlog *backlog; // of the request's connection, or NULL
    int weight;              // that the request has in it
};

enum rebuff {
    REBUFF_NONE,
    REBUFF_NO_ROOM,
    REBUFF_DELETED,
    REBUFF_DAMAGED,
    REBUFF_THROTTLED,
    REBUFF_FOREIGN,
    REBUFF_MISDIRECTED,
    REBUFF_BUSY,
    REBUFF_CROWDED,
    REBUFF_GREEDY,
    REBUFF_HASTY, // only of a WebSocket
    REBUFF_STOPPING,
    REBUFF_NO_ROUTE,
    REBUFF_METHOD,
};

struct rebuff_words {
    int status;
    enum close_code code;
    const char *text, *reason; // for a call, and for a close frame
    int retry_s;
};

extern const struct rebuff_words REBUFFS[];

const char *errand_room_id(const struct errand *errand);
// Whether it is a reason to open its room. Other requests mean nothing without the hello that went before.
bool errand_is_arrival(const struct errand *errand);

// Frees a request, which makes room for its connection's next.
void errand_end(struct errand *errand);
// Each of these takes the errand. A member's request then waits in its inbox.
void errand_run(struct errand *errand, struct room *room);
void errand_rebuff(struct errand *errand, const struct services *services, enum rebuff rebuff);
void errand_rebuff_call(struct call *call, enum rebuff rebuff);
