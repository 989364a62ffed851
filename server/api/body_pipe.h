// The body of a response, on its way from the thread that makes it to the network's. The pipe holds little,
// and the writer waits while it is full, so a download of any size needs no disk and goes at its reader's
// pace. The request is answered when the pipe first fills. A body that ends sooner is sent as an ordinary
// one, with its length, and a failure that comes sooner as an ordinary refusal.
#pragma once

#include "api/http_request.h"
#include "base/progress.h"

// Takes the request. `head` is its response but for the body, and its texts must last until the pipe is
// ended. Writes fail once `progress` is cancelled, or the caller has left.
struct body_pipe *pipe_open(struct http_request *request, struct http_response head,
                            const struct progress *progress);
// To be written by one thread at a time, which must be one that may block.
FILE *pipe_input(const struct body_pipe *pipe);
// One of these two ends it, on the simulation's thread and without blocking. If the response has begun, a
// failure cuts its connection, so that part of a file never passes for the whole.
void pipe_finish(struct body_pipe *pipe);
// A connection that is cut cannot say why, so this returns the person to be told some other way, or 0.
uint32_t pipe_fail(struct body_pipe *pipe, int status, const struct error *why);

// ---- For the network

enum pipe_state { PIPE_OPEN, PIPE_FINISHED, PIPE_FAILED };

// Takes up to `*size` bytes, and never blocks. PIPE_FINISHED comes with the last of them. After a read that
// leaves the pipe empty, an OUT_HTTP_RESPONSE tells of anything new.
enum pipe_state pipe_read(struct body_pipe *pipe, void *bytes, size_t *size);
// For http_request_release.
void pipe_destroy(struct body_pipe *pipe);
