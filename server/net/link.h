// One client, as the network's thread sees it: a WebSocket, or an HTTP request that awaits its answer.
// Private to this layer.
#pragma once

#include <libwebsockets.h>

#include "room/hub.h"

enum { MAX_SOCKETS = 1000, MAX_LINKS = 1400 };

struct letter {
    struct parcel parcel;
    struct letter *next;
};

// libwebsockets allocates this, zeroed, with each connection.
struct link {
    uint64_t id; // 0 while other threads cannot reach it
    struct lws *wsi;
    char room[REQUEST_ROOM_SIZE];

    // A WebSocket's:
    bool is_socket, greeted, foreign;
    struct buffer incoming;
    double allowance; // messages
    int64_t allowance_us, heard_us;
    struct letter *first, *last;
    size_t waiting_bytes;
    int64_t closing_us;    // when it was told to close
    struct parcel closing; // its code is 0 until the connection is to close

    // An HTTP request's:
    struct parcel answer;
    const char *tag; // the answer's ETag, if it has one
    size_t sent;
    bool head_only, headers_sent;
};

// What the connections of one listener share.
struct network {
    struct hub *hub;
    struct link *links[MAX_LINKS]; // at their id modulo MAX_LINKS
    uint64_t last_id;
    int socket_count;
    uint64_t sent_bytes;
    struct buffer scratch;
    char files_tag[24]; // one ETag for all the client's files
};

static inline struct network *network_of(struct lws *wsi)
{
    return lws_context_user(lws_get_context(wsi));
}

// Gives the link an id. False if there are too many.
bool link_register(struct link *link, struct lws *wsi);
// Frees what it holds and zeroes it, ready for the connection's next request.
void link_reset(struct link *link, struct lws *wsi);
// NULL if it has gone.
struct link *link_find(const struct network *network, uint64_t id);
// Submits a request in the link's name, and takes its message.
bool link_submit(struct link *link, struct request request);
// One write, from bytes that have no room in front. False if the connection is dead.
bool link_write(struct lws *wsi, const void *bytes, size_t size, enum lws_write_protocol how);
// Copies ROOM from a path "/r/ROOM...", and returns the rest. NULL if the path is not of that form.
const char *link_take_room(struct link *link, const char *path);
