#include "room/http/pipe.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/services.h"
#include "room/tell.h"

enum { PIPE_BYTES = 256 << 10 };
// It stands for a thread, a connection to the room file and perhaps a picture, and so bounds their number.
static const size_t WEIGHT_BYTES = 16 << 20;
static const int64_t CANCEL_POLL_US = 10 * US_PER_MS; // a room that closes waits this long for the writer

struct body_pipe {
    // The writer's:
    struct call *call; // it stays one of the owners until it has ended the pipe
    struct answer head;
    const struct progress *progress;
    FILE *input;
    bool answered;

    pthread_mutex_t mutex; // for the rest
    pthread_cond_t drained;
    struct buffer held;
    enum pipe_state state;
};

static void wake_reader(const struct body_pipe *pipe)
{
    const struct call *call = pipe->call;
    sender_deliver(call->services->sender,
                   (struct out_message){.type = OUT_HTTP_RESPONSE, .connection = call->connection});
}

static void begin_answer(struct body_pipe *pipe)
{
    pipe->answered = true;
    pipe->head.pipe = pipe;
    pipe->call->owners++;
    call_answer(pipe->call, pipe->head);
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
    if (pipe->held.size == PIPE_BYTES)
        await_reader(pipe);
    size_t before = pipe->held.size, taken = size < PIPE_BYTES - before ? size : PIPE_BYTES - before;
    buffer_append(&pipe->held, bytes, taken);
    pthread_mutex_unlock(&pipe->mutex);
    if (pipe->answered && before == 0)
        wake_reader(pipe);
    else if (!pipe->answered && before + taken == PIPE_BYTES)
        begin_answer(pipe);
    return taken;
}

static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
    struct body_pipe *pipe = cookie;
    for (size_t done = 0; done < size; done += write_some(pipe, bytes + done, size - done)) {
        if (pipe->progress->cancelled || call_is_abandoned(pipe->call)) {
            errno = EPIPE;
            return 0;
        }
    }
    return (ssize_t)size;
}

struct body_pipe *pipe_open(struct call *call, struct answer head, const struct progress *progress)
{
    struct body_pipe *pipe = memory_copy(&(struct body_pipe){call, head, .progress = progress}, sizeof *pipe);
    pipe->input = fopencookie(pipe, "w", (cookie_io_functions_t){.write = write_all});
    if (!pipe->input)
        abort();                           // memory has run out
    setvbuf(pipe->input, NULL, _IONBF, 0); // so that closing it never blocks
    pthread_mutex_init(&pipe->mutex, NULL);
    pthread_cond_init(&pipe->drained, NULL);
    call_weigh(call, WEIGHT_BYTES);
    return pipe;
}

FILE *pipe_input(const struct body_pipe *pipe)
{
    return pipe->input;
}

void pipe_destroy(struct body_pipe *pipe)
{
    buffer_free(&pipe->held);
    pthread_cond_destroy(&pipe->drained);
    pthread_mutex_destroy(&pipe->mutex);
    free(pipe);
}

static void end_answer(struct body_pipe *pipe, enum pipe_state state)
{
    pthread_mutex_lock(&pipe->mutex);
    pipe->state = state;
    pthread_mutex_unlock(&pipe->mutex);
    wake_reader(pipe);
    call_release(pipe->call);
}

void pipe_finish(struct body_pipe *pipe)
{
    fclose(pipe->input);
    if (pipe->answered) {
        end_answer(pipe, PIPE_FINISHED);
        return;
    }
    pipe->head.body = buffer_take(&pipe->held);
    call_answer(pipe->call, pipe->head);
    pipe_destroy(pipe);
}

// A connection that is cut cannot say why, so the caller's pages hear it from the room.
static void report_failure(const struct room *room, const struct call *call, const char *text)
{
    log_warning("download.failed", "%s: %s", call->room_id, text);
    for (const struct member *member = room->members; member; member = member->next)
        if (member->person->record.id == call->person)
            tell_refusal(member, "download", text, 0);
}

void pipe_fail(struct body_pipe *pipe, const struct room *room, int status, const char *text)
{
    fclose(pipe->input);
    if (pipe->answered) {
        if (!call_is_abandoned(pipe->call))
            report_failure(room, pipe->call, text);
        end_answer(pipe, PIPE_FAILED);
        return;
    }
    call_refuse(pipe->call, status, "%s", text);
    pipe_destroy(pipe);
}

enum pipe_state pipe_read(struct body_pipe *pipe, void *bytes, size_t *size)
{
    pthread_mutex_lock(&pipe->mutex);
    struct buffer *held = &pipe->held;
    *size = *size < held->size ? *size : held->size;
    held->size -= *size;
    memcpy(bytes, held->bytes, *size);
    memmove(held->bytes, held->bytes + *size, held->size);
    enum pipe_state state = pipe->state == PIPE_FINISHED && held->size > 0 ? PIPE_OPEN : pipe->state;
    pthread_cond_signal(&pipe->drained);
    pthread_mutex_unlock(&pipe->mutex);
    return state;
}
