// The life of one WebSocket. Functions that return int return it to libwebsockets: nonzero drops the
// connection.
#pragma once

#include "net/connection.h"

// During the handshake, while its headers still exist.
int websocket_check_handshake(struct connection *connection, struct lws *wsi);
int websocket_begin(struct connection *connection, struct lws *wsi);
void websocket_receive(struct connection *connection, const void *fragment, size_t size);
// Takes the outgoing message's body.
void websocket_post(struct connection *connection, struct out_message outgoing);
int websocket_write(struct connection *connection);
// The time for a hello, for a pause, or for silence before closing, is up.
void websocket_on_timer(struct connection *connection);
// Closes with a reason, once what was posted before has left.
void websocket_close(struct connection *connection, int code, const struct error *reason);
void websocket_end(struct connection *connection, struct lws *wsi);
