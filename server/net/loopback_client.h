// The client's side, for benchmarks: WebSockets and HTTP requests to a server on loopback, all on the calling
// thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

struct dialer;
struct dial;

// Sees each whole message of a socket, or the whole body of an answer.
typedef void dial_hear_fn(void *context, const uint8_t *bytes, size_t size, bool binary);

// dialer_serve returns at least every `beat_us`.
struct dialer *dialer_create(int port, int64_t beat_us, struct error *error);
void dialer_destroy(struct dialer *dialer);
// Waits for something to happen, and handles it. False once any dial has failed or been refused.
bool dialer_serve(struct dialer *dialer, struct error *error);

// It belongs to the dialer.
struct dial *dialer_open_socket(struct dialer *dialer, const char *path, dial_hear_fn *hear, void *context);
// A POST if there is a body, which it releases, and otherwise a GET. `secret` may be NULL.
void dialer_request(struct dialer *dialer, const char *path, const char *secret, json_t *body,
                    dial_hear_fn *hear, void *context);
// Queues a message, and releases it.
void dial_send(struct dial *request, json_t *message);
