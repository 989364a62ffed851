// One client, as the network's thread sees it: a WebSocket, or an HTTP request that awaits its answer.
// Private to this layer.
#pragma once

#include <libwebsockets.h>
#include <sodium.h>

#include "hub/hub.h"
#include "net/guess_limit.h"
#include "net/http_exchange.h"
#include "net/static_files.h"

enum { MAX_SOCKETS = 1000, MAX_LINKS = 1400 };

struct letter {
    struct out_message outgoing;
    struct letter *next;
};

// libwebsockets allocates this, zeroed, with each connection.
struct link {
    uint64_t id; // 0 while other threads cannot reach it
    struct lws *wsi;
    int address_bucket;                                  // the slot of its client's address
    char room[MESSAGE_ROOM_SIZE], room_id[ROOM_ID_SIZE]; // as the URL names it, and as the directory does
    enum refusal refusal;                                // what the checks of its headers found
    struct buffer incoming;                              // a message so far, or the start of a body

    // A WebSocket's:
    bool is_socket, greeted;
    struct rate_limiter messages;
    struct backlog *backlog;
    int64_t opened_us, heard_us;
    bool paused;       // it is not being read
    int64_t notice_us; // while it is paused, when it is next told so
    struct letter *first, *last;
    size_t waiting_bytes;
    int64_t closing_us;         // when it was told to close
    struct out_message closing; // its code is 0 until the connection is to close

    struct exchange http;
};

// What the connections of one listener share.
struct network {
    struct hub *hub;
    struct server *server;
    struct link *links[MAX_LINKS]; // at their id modulo MAX_LINKS
    uint64_t last_id;
    int socket_count; // of those links
    uint64_t sent_bytes, throttled;
    struct rate_limiter complaints; // of lines in the log
    struct buffer scratch;
    struct files files;
    bool has_buffered_input; // libwebsockets has read more from some connection than it has handled

    bool has_proxy, mentioned_proxy;
    struct in6_addr proxy;
    uint8_t visitor_key[crypto_shorthash_KEYBYTES]; // so that nobody can aim for a school's slot
    struct throttle throttles[ADDRESS_BUCKETS];

    // For share.c:
    int max_connections, share_percent;
    int connections[ADDRESS_BUCKETS];
    struct rate_limiter openings[ADDRESS_BUCKETS];
};

static inline struct network *network_of(struct lws *wsi)
{
    return lws_context_user(lws_get_context(wsi));
}

// Gives the link an id, unless the server or its address has too many.
enum refusal link_register(struct link *link);
// Frees what it holds and zeroes it, ready for the connection's next message.
void link_reset(struct link *link, struct lws *wsi);
// NULL if it has gone.
struct link *link_find(const struct network *network, uint64_t id);
// Submits a message in the link's name, and takes its message, whose text had that size.
enum refusal link_submit(struct link *link, struct client_message message, size_t size);
// One write, from bytes that have no room in front. False if the connection is dead.
bool link_write(struct lws *wsi, const void *bytes, size_t size, enum lws_write_protocol how);
