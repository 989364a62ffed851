// The client's side, for benchmarks: WebSockets and HTTP requests to a server on loopback, all on the calling
// thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

struct loopback_client;
struct loopback_connection;

// Sees each whole message of a WebSocket, or the whole body of a response.
typedef void loopback_receive_fn(void *context, const uint8_t *bytes, size_t size, bool binary);

// loopback_client_poll returns at least every `wake_gap_us`.
struct loopback_client *loopback_client_create(int port, int64_t wake_gap_us, struct error *error);
void loopback_client_destroy(struct loopback_client *client);
// Waits for something to happen, and handles it. False once any connection has failed or been refused.
bool loopback_client_poll(struct loopback_client *client, struct error *error);

// It belongs to the client.
struct loopback_connection *loopback_client_open_websocket(struct loopback_client *client, const char *path,
                                                           loopback_receive_fn *receive, void *context);
// A POST if there is a body, which it releases, and otherwise a GET. `secret` may be NULL.
void loopback_client_request(struct loopback_client *client, const char *path, const char *secret,
                             json_t *body, loopback_receive_fn *receive, void *context);
// Queues a message, and releases it.
void loopback_connection_send(struct loopback_connection *connection, json_t *message);
