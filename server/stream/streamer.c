#include "stream/streamer.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"

enum { CROWDED = 16384, MAX_COMMANDS = 16 * CROWDED };
static const int64_t SLICE_US = 2 * US_PER_MS;

struct command {
    enum { FRAME, DROP_FEED, ADD_VIEWER, REMOVE_VIEWER, WATCH, GLANCE, SET_VIEW, RATION, ACKNOWLEDGE } verb;
    uint64_t connection;
    struct feed *feed;
    union {
        struct frame *frame;
        struct view view;
        struct link_stats *link_stats;
        int kbit_per_s;
        struct {
            uint32_t update;
            int64_t at_us; // a wait in this queue is not the link's fault
        };
    };
};

// A viewer, with what the streamer keeps beside it.
struct seat {
    uint64_t connection;
    int64_t due_us;
    struct viewer *viewer;
    struct link_stats *link_stats;
};

struct streamer {
    pthread_t thread;
    struct queue *commands;
    struct sender sender;
    struct jpeg_writer *writer;
    struct seat *seats; // in the order of their connections
    int seat_count, next_seat;
    int64_t due_us; // no seat is due earlier
    atomic_uint_least64_t encoded_pixels;
};

static int by_connection(const void *a, const void *b)
{
    uint64_t first = ((const struct seat *)a)->connection, second = ((const struct seat *)b)->connection;
    return (first > second) - (first < second);
}

static struct seat *find_seat(const struct streamer *streamer, uint64_t connection)
{
    struct seat key = {.connection = connection};
    return streamer->seats ? bsearch(&key, streamer->seats, streamer->seat_count, sizeof key, by_connection)
                           : NULL;
}

static void add_seat(struct streamer *streamer, uint64_t connection, struct link_stats *link_stats)
{
    struct viewer *viewer = memory_new(1, sizeof *viewer);
    viewer_init(viewer, connection, clock_now_us());
    streamer->seats = memory_resize(streamer->seats, (streamer->seat_count + 1) * sizeof *streamer->seats);
    struct seat *seat = streamer->seats + streamer->seat_count++;
    for (; seat > streamer->seats && seat[-1].connection > connection; seat--)
        seat[0] = seat[-1];
    *seat = (struct seat){connection, CLOCK_NEVER, viewer, link_stats};
}

static void remove_seat(struct streamer *streamer, struct seat *seat)
{
    viewer_watch(seat->viewer, NULL);
    free(seat->viewer);
    free(seat->link_stats);
    memmove(seat, seat + 1, (streamer->seats + --streamer->seat_count - seat) * sizeof *seat);
}

// After anything that touches its viewer.
static void review(struct streamer *streamer, struct seat *seat)
{
    seat->due_us = viewer_due_us(seat->viewer);
    seat->link_stats->waiting_since_us = pace_waiting_since_us(&seat->viewer->pace);
    seat->link_stats->choked = pace_is_choked(&seat->viewer->pace);
    streamer->due_us = clock_earlier(streamer->due_us, seat->due_us);
}

static void serve(struct streamer *streamer, struct seat *seat)
{
    struct out_message outgoing = {.type = OUT_BINARY, .connection = seat->connection};
    if (viewer_serve(seat->viewer, streamer->writer, clock_now_us(), &outgoing.body))
        sender_deliver(streamer->sender, outgoing);
    review(streamer, seat);
}

static void drop_feed(struct streamer *streamer, struct feed *feed)
{
    for (int i = 0; i < streamer->seat_count; i++)
        overview_remove(&streamer->seats[i].viewer->overview, feed);
    feed_destroy(feed);
}

// Those whose strokes it shows are served at once.
static void take_frame(struct streamer *streamer, struct feed *feed, struct frame *frame)
{
    feed_take_frame(feed, frame, clock_now_us());
    feed->frames_waiting--;
    streamer->encoded_pixels += feed->encoded_pixels;
    feed->encoded_pixels = 0;
    for (struct seat *seat = streamer->seats; seat < streamer->seats + streamer->seat_count; seat++) {
        bool news = seat->viewer->feed == feed && viewer_take_frame(seat->viewer);
        if (news || seat->viewer->overview.count > 0)
            review(streamer, seat);
    }
    const struct frame_stroke *marks = (const struct frame_stroke *)frame->strokes.bytes;
    for (size_t i = 0; i < frame->strokes.size / sizeof *marks; i++) {
        struct seat *seat = find_seat(streamer, marks[i].connection);
        if (seat && seat->viewer->feed == feed) {
            viewer_take_mark(seat->viewer, &marks[i]);
            serve(streamer, seat);
        }
    }
    frame_destroy(frame);
}

static void steer(struct viewer *viewer, const struct command *command)
{
    if (command->verb == ACKNOWLEDGE)
        pace_acknowledge(&viewer->pace, command->update, command->at_us);
    else if (command->verb == WATCH)
        viewer_watch(viewer, command->feed);
    else if (command->verb == SET_VIEW)
        viewer_set_view(viewer, command->view);
    else if (command->verb == RATION)
        viewer_ration(viewer, command->kbit_per_s);
    else if (command->feed)
        overview_add(&viewer->overview, command->feed);
    else
        overview_clear(&viewer->overview);
}

static void obey(struct streamer *streamer, const struct command *command)
{
    struct seat *seat = find_seat(streamer, command->connection);
    if (command->verb == FRAME) {
        take_frame(streamer, command->feed, command->frame);
    } else if (command->verb == DROP_FEED) {
        drop_feed(streamer, command->feed);
    } else if (command->verb == ADD_VIEWER) {
        add_seat(streamer, command->connection, command->link_stats);
    } else if (command->verb == REMOVE_VIEWER) {
        remove_seat(streamer, seat);
    } else if (seat) { // acknowledgements come straight from the network, from anyone
        steer(seat->viewer, command);
        review(streamer, seat);
    }
}

// Seats take turns, for a slice of time after which a painter's frame may be waiting.
static void serve_due_seats(struct streamer *streamer)
{
    int64_t start_us = clock_now_us(), due_us = CLOCK_NEVER;
    if (streamer->due_us > start_us)
        return;
    for (int left = streamer->seat_count; left > 0; left--) {
        streamer->next_seat = (streamer->next_seat + 1) % streamer->seat_count;
        struct seat *seat = &streamer->seats[streamer->next_seat];
        if (seat->due_us <= start_us) {
            serve(streamer, seat);
            if (clock_now_us() > start_us + SLICE_US)
                return;
        }
        due_us = clock_earlier(due_us, seat->due_us);
    }
    streamer->due_us = MAX(due_us, start_us + SLICE_US); // a crowd is served in batches
}

static void *run(void *argument)
{
    struct streamer *streamer = argument;
    for (;; serve_due_seats(streamer)) {
        bool last_round = queue_is_closed(streamer->commands);
        struct command command;
        for (size_t left = queue_length(streamer->commands) + 1;
             left > 0 && queue_pop(streamer->commands, &command, streamer->due_us); left--)
            obey(streamer, &command);
        if (last_round)
            return NULL;
    }
}

struct streamer *streamer_start(struct sender sender)
{
    struct streamer *streamer = memory_new(1, sizeof *streamer);
    streamer->commands = queue_create(sizeof(struct command), MAX_COMMANDS);
    streamer->sender = sender;
    streamer->due_us = CLOCK_NEVER;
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
    assert(streamer->seat_count == 0);
    queue_destroy(streamer->commands);
    jpeg_writer_destroy(streamer->writer);
    free(streamer->seats);
    free(streamer);
}

static void post(struct streamer *streamer, struct command command)
{
    bool queued = queue_push(streamer->commands, &command);
    assert(queued);
}

void streamer_send_frame(struct streamer *streamer, struct feed *feed, struct frame *frame)
{
    feed->frames_waiting++;
    post(streamer, (struct command){FRAME, .feed = feed, .frame = frame});
}

void streamer_drop_feed(struct streamer *streamer, struct feed *feed)
{
    post(streamer, (struct command){DROP_FEED, .feed = feed});
}

const struct link_stats *streamer_add_viewer(struct streamer *streamer, uint64_t connection)
{
    struct link_stats *link_stats = memory_new(1, sizeof *link_stats);
    link_stats->waiting_since_us = CLOCK_NEVER;
    post(streamer, (struct command){ADD_VIEWER, connection, .link_stats = link_stats});
    return link_stats;
}

void streamer_remove_viewer(struct streamer *streamer, uint64_t connection)
{
    post(streamer, (struct command){REMOVE_VIEWER, connection, .feed = NULL});
}

void streamer_add_to_overview(struct streamer *streamer, uint64_t connection, struct feed *feed)
{
    post(streamer, (struct command){GLANCE, connection, .feed = feed});
}

void streamer_clear_overview(struct streamer *streamer, uint64_t connection)
{
    post(streamer, (struct command){GLANCE, connection, .feed = NULL});
}

void streamer_set_rate_cap(struct streamer *streamer, uint64_t connection, int kbit_per_s)
{
    post(streamer, (struct command){RATION, connection, .kbit_per_s = kbit_per_s});
}

void streamer_watch(struct streamer *streamer, uint64_t connection, struct feed *feed)
{
    post(streamer, (struct command){WATCH, connection, .feed = feed});
}

void streamer_set_view(struct streamer *streamer, uint64_t connection, struct view view)
{
    post(streamer, (struct command){SET_VIEW, connection, .view = view});
}

bool streamer_is_overloaded(struct streamer *streamer)
{
    return queue_length(streamer->commands) >= CROWDED;
}

uint64_t streamer_encoded_pixels(const struct streamer *streamer)
{
    return streamer->encoded_pixels;
}

void streamer_acknowledge(struct streamer *streamer, uint64_t connection, uint32_t update)
{
    post(streamer, (struct command){ACKNOWLEDGE, connection, .update = update, .at_us = clock_now_us()});
}
