// The life of one WebSocket. Functions that return int give libwebsockets' verdict: nonzero drops it.
#pragma once

#include "net/connection.h"

// During the handshake, while its headers still exist.
int socket_check_handshake(struct link *link, struct lws *wsi);
int socket_begin(struct link *link, struct lws *wsi);
void socket_receive(struct link *link, const void *fragment, size_t size);
// Takes the outgoing message's body.
void socket_post(struct link *link, struct out_message outgoing);
int socket_write(struct link *link);
// The time for a hello, for a pause, or for a lull before closing, is up.
void socket_on_timer(struct link *link);
// Closes with a reason, once what was posted before has left.
void socket_close(struct link *link, int code, const char *reason);
void socket_end(struct link *link, struct lws *wsi);
