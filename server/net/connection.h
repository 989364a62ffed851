// One client, as the network's thread sees it: a WebSocket, or an HTTP request that awaits its response.
// Private to this layer.
#pragma once

#include <libwebsockets.h>
#include <sodium.h>

#include "api/ticket.h"
#include "hub/hub.h"
#include "net/guess_limit.h"
#include "net/http_exchange.h"
#include "net/static_files.h"

enum { MAX_WEBSOCKETS = 1000, MAX_CONNECTIONS = 1400 };

struct queued_message {
    struct out_message outgoing;
    struct queued_message *next;
};

// libwebsockets allocates this, zeroed, with each connection.
struct connection {
    uint64_t id; // 0 while other threads cannot reach it
    struct lws *wsi;
    int address_bucket;                                  // the bucket of its client's address
    char room[MESSAGE_ROOM_SIZE], room_id[ROOM_ID_SIZE]; // as the URL names it, and as the directory does
    enum refusal refusal;                                // what the checks of its headers found
    struct buffer incoming;                              // a message so far, or the start of a body

    // A WebSocket's:
    bool is_websocket, sent_hello, is_local;
    struct rate_limiter messages;
    struct backlog *backlog;
    int64_t opened_us, received_us;
    bool paused;       // it is not being read
    int64_t notice_us; // while it is paused, when it is next told so
    struct queued_message *first, *last;
    size_t queued_bytes;
    int64_t closing_us;         // when it was told to close
    struct out_message closing; // its code is 0 until the connection is to close

    struct http_exchange http;
};

// What the connections of one listener share.
struct network {
    struct hub *hub;
    struct server *server;
    struct connection *connections[MAX_CONNECTIONS]; // at their id modulo MAX_CONNECTIONS
    uint64_t last_id;
    int websocket_count; // among those connections
    uint64_t sent_bytes, refused_guesses;
    struct rate_limiter log_lines; // about refused connections
    struct buffer scratch;
    struct static_files files;
    struct used_tickets used_tickets;
    bool has_buffered_input; // libwebsockets has read more than it has handled, or on 4.3 has a timer due

    bool has_proxy, warned_of_proxy;
    struct in6_addr proxy;
    uint8_t address_hash_key[crypto_shorthash_KEYBYTES]; // so that nobody can aim for a school's bucket
    struct guess_limit guess_limits[ADDRESS_BUCKETS];

    // For address_limit.c:
    int max_tcp_connections, share_percent;
    int tcp_counts[ADDRESS_BUCKETS];
    struct rate_limiter connect_rates[ADDRESS_BUCKETS];
};

static inline struct network *network_of(struct lws *wsi)
{
    return lws_context_user(lws_get_context(wsi));
}

// Gives the connection an id, unless the server or its address has too many.
enum refusal connection_register(struct connection *connection);
// Frees what it holds and zeroes it, ready for the next request on the same socket.
void connection_reset(struct connection *connection, struct lws *wsi);
// NULL if it has gone.
struct connection *connection_find(const struct network *network, uint64_t id);
// Submits a message in the connection's name, and takes its JSON. `size` is that of its text.
enum refusal connection_submit(struct connection *connection, struct client_message message, size_t size);
// One write, from bytes that have no room in front. False if the connection is dead.
bool connection_write(struct lws *wsi, const void *bytes, size_t size, enum lws_write_protocol how);
