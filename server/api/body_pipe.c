#include "api/body_pipe.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

enum { PIPE_BYTES = 256 << 10 };
// A pipe counts as this much unsent. Each needs a thread, a connection to the room file and perhaps a
// picture, so this bounds their number.
static const size_t COUNTED_BYTES = 16 << 20;
static const int64_t CANCEL_POLL_US = 10 * US_PER_MS; // a room that closes waits this long for the writer

struct body_pipe {
    // The writer's:
    struct http_request *request; // it stays one of the owners until it has ended the pipe
    struct http_response head;
    const struct progress *progress;
    FILE *input;
    bool answered;

    pthread_mutex_t mutex; // for the rest
    pthread_cond_t drained;
    struct buffer buffered;
    enum pipe_state state;
};

static void wake_reader(const struct body_pipe *pipe)
{
    const struct http_request *request = pipe->request;
    sender_deliver(request->context->sender,
                   (struct out_message){.type = OUT_HTTP_RESPONSE, .connection = request->connection});
}

static void begin_response(struct body_pipe *pipe)
{
    pipe->answered = true;
    pipe->head.pipe = pipe;
    pipe->request->owners++;
    http_respond(pipe->request, pipe->head);
}

static void await_reader(struct body_pipe *pipe)
{
    int64_t until_us = clock_now_us() + CANCEL_POLL_US;
    struct timespec until = {until_us / US_PER_S, until_us % US_PER_S * 1000};
    pthread_cond_clockwait(&pipe->drained, &pipe->mutex, CLOCK_MONOTONIC, &until);
}

// Returns how much went in, which is nothing if the pipe stayed full for a while.
static size_t write_some(struct body_pipe *pipe, const char *bytes, size_t size)
{
    pthread_mutex_lock(&pipe->mutex);
    if (pipe->buffered.size == PIPE_BYTES)
        await_reader(pipe);
    size_t before = pipe->buffered.size, taken = size < PIPE_BYTES - before ? size : PIPE_BYTES - before;
    buffer_append(&pipe->buffered, bytes, taken);
    pthread_mutex_unlock(&pipe->mutex);
    if (pipe->answered && before == 0)
        wake_reader(pipe);
    else if (!pipe->answered && before + taken == PIPE_BYTES)
        begin_response(pipe);
    return taken;
}

static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
    struct body_pipe *pipe = cookie;
    for (size_t done = 0; done < size; done += write_some(pipe, bytes + done, size - done)) {
        if (pipe->progress->cancelled || http_request_is_abandoned(pipe->request)) {
            errno = EPIPE;
            return 0;
        }
    }
    return (ssize_t)size;
}

struct body_pipe *pipe_open(struct http_request *request, struct http_response head,
                            const struct progress *progress)
{
    struct body_pipe *pipe =
        memory_copy(&(struct body_pipe){request, head, .progress = progress}, sizeof *pipe);
    pipe->input = fopencookie(pipe, "w", (cookie_io_functions_t){.write = write_all});
    if (!pipe->input)
        abort();                           // memory has run out
    setvbuf(pipe->input, NULL, _IONBF, 0); // so that closing it never blocks
    pthread_mutex_init(&pipe->mutex, NULL);
    pthread_cond_init(&pipe->drained, NULL);
    http_request_count_unsent(request, COUNTED_BYTES);
    return pipe;
}

FILE *pipe_input(const struct body_pipe *pipe)
{
    return pipe->input;
}

void pipe_destroy(struct body_pipe *pipe)
{
    buffer_free(&pipe->buffered);
    pthread_cond_destroy(&pipe->drained);
    pthread_mutex_destroy(&pipe->mutex);
    free(pipe);
}

static void end_response(struct body_pipe *pipe, enum pipe_state state)
{
    pthread_mutex_lock(&pipe->mutex);
    pipe->state = state;
    pthread_mutex_unlock(&pipe->mutex);
    wake_reader(pipe);
    http_request_release(pipe->request);
}

void pipe_finish(struct body_pipe *pipe)
{
    fclose(pipe->input);
    if (pipe->answered) {
        end_response(pipe, PIPE_FINISHED);
        return;
    }
    pipe->head.body = buffer_take(&pipe->buffered);
    http_respond(pipe->request, pipe->head);
    pipe_destroy(pipe);
}

uint32_t pipe_fail(struct body_pipe *pipe, int status, const struct error *why)
{
    struct http_request *request = pipe->request;
    fclose(pipe->input);
    if (!pipe->answered) {
        http_refuse(request, status, why);
        pipe_destroy(pipe);
        return 0;
    }
    uint32_t person = 0;
    if (!http_request_is_abandoned(request)) {
        log_warning("download.failed", "%s: %s", request->room_id, why->text);
        person = request->person;
    }
    end_response(pipe, PIPE_FAILED);
    return person;
}

enum pipe_state pipe_read(struct body_pipe *pipe, void *bytes, size_t *size)
{
    pthread_mutex_lock(&pipe->mutex);
    struct buffer *buffered = &pipe->buffered;
    *size = *size < buffered->size ? *size : buffered->size;
    buffered->size -= *size;
    memcpy(bytes, buffered->bytes, *size);
    memmove(buffered->bytes, buffered->bytes + *size, buffered->size);
    enum pipe_state state = pipe->state == PIPE_FINISHED && buffered->size > 0 ? PIPE_OPEN : pipe->state;
    pthread_cond_signal(&pipe->drained);
    pthread_mutex_unlock(&pipe->mutex);
    return state;
}
