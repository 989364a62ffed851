// The client's side, for benchmarks: WebSockets and GET requests to a server on loopback, all on the calling
// thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

struct dialer;
struct call;

// Sees each whole message of a socket, or the whole body of a GET.
typedef void call_hear_fn(void *context, const uint8_t *bytes, size_t size, bool binary);

// dialer_serve returns at least every `beat_us`.
struct dialer *dialer_create(int port, int64_t beat_us, struct error *error);
void dialer_destroy(struct dialer *dialer);
// Waits for something to happen, and handles it. False once any call has failed.
bool dialer_serve(struct dialer *dialer, struct error *error);

// Both calls belong to the dialer.
struct call *dialer_open_socket(struct dialer *dialer, const char *path, call_hear_fn *hear, void *context);
void dialer_get(struct dialer *dialer, const char *path, call_hear_fn *hear, void *context);
// Queues a message, and releases it.
void call_send(struct call *call, json_t *message);
