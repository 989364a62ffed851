#include "stream/streamer.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"

enum { CROWDED = 16384, MAX_COMMANDS = 16 * CROWDED };

struct command {
    enum { FRAME, DROP_FEED, WATCH, SET_VIEW, ACKNOWLEDGE } verb;
    uint64_t connection;
    struct feed *feed;
    union {
        struct frame *frame;
        struct view view;
        uint32_t update;
    };
};

struct streamer {
    pthread_t thread;
    struct queue *commands;
    struct outlet outlet;
    struct jpeg_writer *writer;
    struct viewer *viewers;
    int viewer_count;
};

static struct viewer *find_viewer(const struct streamer *streamer, uint64_t connection)
{
    for (int i = 0; i < streamer->viewer_count; i++)
        if (streamer->viewers[i].connection == connection)
            return &streamer->viewers[i];
    return NULL;
}

static void watch(struct streamer *streamer, uint64_t connection, struct feed *feed, int64_t now_us)
{
    struct viewer *viewer = find_viewer(streamer, connection);
    if (!viewer) {
        streamer->viewers = memory_resize(streamer->viewers, (streamer->viewer_count + 1) * sizeof *viewer);
        viewer = &streamer->viewers[streamer->viewer_count++];
        viewer_init(viewer, connection, now_us);
    }
    viewer_watch(viewer, feed);
    if (!feed)
        *viewer = streamer->viewers[--streamer->viewer_count];
}

static void take_frame(struct streamer *streamer, struct feed *feed, struct frame *frame, int64_t now_us)
{
    feed_take_frame(feed, frame, now_us);
    feed->frame_waiting = false;
    for (int i = 0; i < streamer->viewer_count; i++)
        if (streamer->viewers[i].feed == feed)
            streamer->viewers[i].due_us = 0;

    const struct frame_mark *marks = (const struct frame_mark *)frame->marks.bytes;
    for (size_t i = 0; i < frame->marks.size / sizeof *marks; i++) {
        struct viewer *viewer = find_viewer(streamer, marks[i].connection);
        if (viewer && viewer->feed == feed)
            viewer_take_mark(viewer, &marks[i]);
    }
    frame_destroy(frame);
}

static void obey(struct streamer *streamer, const struct command *command)
{
    int64_t now_us = clock_now_us();
    struct viewer *viewer = find_viewer(streamer, command->connection);
    switch (command->verb) {
    case FRAME:
        take_frame(streamer, command->feed, command->frame, now_us);
        break;
    case DROP_FEED:
        feed_destroy(command->feed);
        break;
    case WATCH:
        watch(streamer, command->connection, command->feed, now_us);
        break;
    case SET_VIEW:
        assert(viewer);
        viewer_set_view(viewer, command->view);
        break;
    case ACKNOWLEDGE:
        if (viewer) {
            pace_acknowledge(&viewer->pace, command->update, now_us);
            viewer->due_us = 0;
        }
        break;
    }
}

// Those who are painting go first. Returns when the next viewer is due.
static int64_t serve_viewers(struct streamer *streamer)
{
    int64_t due_us = CLOCK_NEVER;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < streamer->viewer_count; i++) {
            struct viewer *viewer = &streamer->viewers[i];
            if (round == 0 && viewer->shown == viewer->shown_sent)
                continue;
            struct parcel parcel = {.type = PARCEL_BINARY, .connection = viewer->connection};
            int64_t now_us = clock_now_us();
            if (viewer->due_us <= now_us && viewer_serve(viewer, streamer->writer, now_us, &parcel.body))
                outlet_deliver(streamer->outlet, parcel);
            if (viewer->due_us < due_us)
                due_us = viewer->due_us;
        }
    }
    return due_us;
}

static void *run(void *argument)
{
    struct streamer *streamer = argument;
    for (int64_t due_us = CLOCK_NEVER;; due_us = serve_viewers(streamer)) {
        bool last_round = queue_is_closed(streamer->commands);
        for (struct command command; queue_pop(streamer->commands, &command, due_us); due_us = 0)
            obey(streamer, &command);
        if (last_round)
            return NULL;
    }
}

struct streamer *streamer_start(struct outlet outlet)
{
    struct streamer *streamer = memory_new(1, sizeof *streamer);
    streamer->commands = queue_create(sizeof(struct command), MAX_COMMANDS);
    streamer->outlet = outlet;
    streamer->writer = jpeg_writer_create();
    if (pthread_create(&streamer->thread, NULL, run, streamer) != 0)
        abort();
    pthread_setname_np(streamer->thread, "stream");
    return streamer;
}

void streamer_stop(struct streamer *streamer)
{
    queue_close(streamer->commands);
    pthread_join(streamer->thread, NULL);
    assert(streamer->viewer_count == 0);
    queue_destroy(streamer->commands);
    jpeg_writer_destroy(streamer->writer);
    free(streamer->viewers);
    free(streamer);
}

static void post(struct streamer *streamer, struct command command)
{
    bool queued = queue_push(streamer->commands, &command);
    assert(queued);
}

void streamer_send_frame(struct streamer *streamer, struct feed *feed, struct frame *frame)
{
    feed->frame_waiting = true;
    post(streamer, (struct command){FRAME, .feed = feed, .frame = frame});
}

void streamer_drop_feed(struct streamer *streamer, struct feed *feed)
{
    post(streamer, (struct command){DROP_FEED, .feed = feed});
}

void streamer_watch(struct streamer *streamer, uint64_t connection, struct feed *feed)
{
    post(streamer, (struct command){WATCH, connection, .feed = feed});
}

void streamer_set_view(struct streamer *streamer, uint64_t connection, struct view view)
{
    post(streamer, (struct command){SET_VIEW, connection, .view = view});
}

bool streamer_is_crowded(struct streamer *streamer)
{
    return queue_length(streamer->commands) >= CROWDED;
}

void streamer_acknowledge(struct streamer *streamer, uint64_t connection, uint32_t update)
{
    post(streamer, (struct command){ACKNOWLEDGE, connection, .update = update});
}
