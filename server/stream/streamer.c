#include "stream/streamer.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"
#include "stream/encoders/video_stream.h"
#include "stream/viewer.h"

enum { OVERLOAD_COMMANDS = 16384, MAX_COMMANDS = 16 * OVERLOAD_COMMANDS };
enum { PART_TILES = 256 }; // a larger frame of ink is taken in parts, between which other feeds are served
// Three streams of 960 x 540 and two small ones, which take about half of this thread's time.
enum { VIDEO_PIXELS = 2 * 1280 * 720 };
static const int64_t SLICE_US = 2 * US_PER_MS;

enum command_type {
    FRAME,
    DROP_FEED,
    RELEASE_FEED,
    SET_THUMBNAIL,
    ADD_VIEWER,
    REMOVE_VIEWER,
    WATCH,
    ADD_TO_OVERVIEW,
    CLEAR_OVERVIEW,
    SET_VIEW,
    SET_RATE_CAP,
    WITHHOLD_VIDEO,
    ACKNOWLEDGE,
};

struct command {
    enum command_type type;
    uint64_t connection;
    struct feed *feed;
    union {
        struct frame *frame;
        struct buffer thumbnail;
        struct view view;
        struct link_stats *link_stats;
        int kbit_per_s;
        struct video_budget *video_budget;
        struct {
            uint32_t update;
            int64_t at_us; // a wait in this queue is not the link's fault
        };
    };
};

// A viewer, with what the streamer keeps beside it.
struct viewer_slot {
    uint64_t connection;
    int64_t due_us;
    struct viewer *viewer;
    struct link_stats *link_stats;
};

struct streamer {
    pthread_t thread;
    struct queue *commands;
    struct sender sender;
    struct viewer_slot *slots; // sorted by connection
    int slot_count, next_slot;
    int64_t due_us;             // no viewer is due earlier
    struct feed *taking;        // the feed that has taken only part of a frame, or NULL
    struct frame_reader reader; // of that frame
    struct video_budget video_budget;
    atomic_uint_least64_t encoded_pixels;
};

static int compare_connections(const void *a, const void *b)
{
    uint64_t first = ((const struct viewer_slot *)a)->connection,
             second = ((const struct viewer_slot *)b)->connection;
    return (first > second) - (first < second);
}

static struct viewer_slot *find_slot(const struct streamer *streamer, uint64_t connection)
{
    struct viewer_slot key = {.connection = connection};
    return streamer->slots
               ? bsearch(&key, streamer->slots, streamer->slot_count, sizeof key, compare_connections)
               : NULL;
}

static void add_slot(struct streamer *streamer, uint64_t connection, struct link_stats *link_stats)
{
    struct viewer *viewer = memory_new(1, sizeof *viewer);
    viewer_init(viewer, connection, &streamer->video_budget, clock_now_us());
    streamer->slots = memory_resize(streamer->slots, (streamer->slot_count + 1) * sizeof *streamer->slots);
    struct viewer_slot *slot = streamer->slots + streamer->slot_count++;
    for (; slot > streamer->slots && slot[-1].connection > connection; slot--)
        slot[0] = slot[-1];
    *slot = (struct viewer_slot){connection, CLOCK_NEVER, viewer, link_stats};
}

static void remove_slot(struct streamer *streamer, struct viewer_slot *slot)
{
    viewer_watch(slot->viewer, NULL);
    free(slot->viewer);
    free(slot->link_stats);
    memmove(slot, slot + 1, (streamer->slots + --streamer->slot_count - slot) * sizeof *slot);
}

// Call it after anything that changes the slot's viewer.
static void reschedule(struct streamer *streamer, struct viewer_slot *slot)
{
    slot->due_us = viewer_due_us(slot->viewer);
    slot->link_stats->waiting_since_us = rate_control_waiting_since_us(&slot->viewer->rate);
    slot->link_stats->starved = rate_control_is_starved(&slot->viewer->rate);
    streamer->due_us = clock_earlier(streamer->due_us, slot->due_us);
}

static void serve(struct streamer *streamer, struct viewer_slot *slot)
{
    struct out_message message = {.type = OUT_BINARY, .connection = slot->connection};
    if (viewer_write_update(slot->viewer, clock_now_us(), &message.body))
        sender_deliver(streamer->sender, message);
    reschedule(streamer, slot);
}

static void drop_feed(struct streamer *streamer, struct feed *feed)
{
    for (int i = 0; i < streamer->slot_count; i++)
        overview_remove(&streamer->slots[i].viewer->overview, feed);
    feed_destroy(feed);
}

static void set_thumbnail(struct streamer *streamer, struct feed *feed, struct buffer thumbnail)
{
    buffer_free(&feed->thumbnail);
    feed->thumbnail = thumbnail;
    feed->thumbnail_us = clock_now_us();
    for (int i = 0; i < streamer->slot_count; i++)
        reschedule(streamer, &streamer->slots[i]);
}

// Viewers whose own strokes the frame shows are served at once.
static void announce_frame(struct streamer *streamer, struct feed *feed, struct frame *frame)
{
    if (feed->traits->changes_everywhere && memchr(frame->shaded, 1, frame->tile_count))
        frame->pixels = atomic_exchange(&feed->spare_pixels, frame->pixels);
    feed->frames_waiting--;
    streamer->encoded_pixels += feed->encoded_pixels;
    feed->encoded_pixels = 0;
    for (struct viewer_slot *slot = streamer->slots; slot < streamer->slots + streamer->slot_count; slot++) {
        bool affected = slot->viewer->feed == feed && viewer_take_frame(slot->viewer);
        if (affected || slot->viewer->overview.count > 0)
            reschedule(streamer, slot);
    }
    const struct frame_stroke *strokes = (const struct frame_stroke *)frame->strokes.bytes;
    for (size_t i = 0; i < frame->strokes.size / sizeof *strokes; i++) {
        struct viewer_slot *slot = find_slot(streamer, strokes[i].connection);
        if (slot && slot->viewer->feed == feed) {
            viewer_take_stroke(slot->viewer, &strokes[i]);
            serve(streamer, slot);
        }
    }
    frame_destroy(frame);
}

static void continue_frame(struct streamer *streamer)
{
    struct feed *feed = streamer->taking;
    if (feed && feed_take_part(feed, &streamer->reader, PART_TILES, clock_now_us())) {
        streamer->taking = NULL;
        announce_frame(streamer, feed, streamer->reader.frame);
    }
}

static void finish_frame(struct streamer *streamer)
{
    while (streamer->taking)
        continue_frame(streamer);
}

static void take_frame(struct streamer *streamer, struct feed *feed, struct frame *frame)
{
    struct frame_reader reader = {.frame = frame};
    if (feed_take_part(feed, &reader, feed->traits->changes_everywhere ? frame->tile_count : PART_TILES,
                       clock_now_us())) {
        announce_frame(streamer, feed, frame);
        return;
    }
    finish_frame(streamer);
    streamer->taking = feed;
    streamer->reader = reader;
}

static void run_viewer_command(struct viewer *viewer, const struct command *command)
{
    if (command->type == ACKNOWLEDGE)
        rate_control_acknowledge(&viewer->rate, command->update, command->at_us);
    else if (command->type == WATCH)
        viewer_watch(viewer, command->feed);
    else if (command->type == SET_VIEW)
        viewer_set_view(viewer, command->view);
    else if (command->type == SET_RATE_CAP)
        viewer_set_rate_cap(viewer, command->kbit_per_s);
    else if (command->type == WITHHOLD_VIDEO)
        viewer->video_budget = command->video_budget;
    else if (command->type == ADD_TO_OVERVIEW)
        overview_add(&viewer->overview, command->feed);
    else
        overview_clear(&viewer->overview);
}

static void run_command(struct streamer *streamer, const struct command *command)
{
    struct viewer_slot *slot = find_slot(streamer, command->connection);
    if (streamer->taking && streamer->taking == command->feed)
        finish_frame(streamer);
    if (command->type == FRAME) {
        take_frame(streamer, command->feed, command->frame);
    } else if (command->type == DROP_FEED) {
        drop_feed(streamer, command->feed);
    } else if (command->type == RELEASE_FEED) {
        feed_release(command->feed);
    } else if (command->type == SET_THUMBNAIL) {
        set_thumbnail(streamer, command->feed, command->thumbnail);
    } else if (command->type == ADD_VIEWER) {
        add_slot(streamer, command->connection, command->link_stats);
    } else if (command->type == REMOVE_VIEWER) {
        remove_slot(streamer, slot);
    } else if (slot) { // acknowledgements come straight from the network, from anyone
        run_viewer_command(slot->viewer, command);
        reschedule(streamer, slot);
    }
}

// Serves viewers round-robin. It stops after SLICE_US, since a frame with a painter's stroke may be waiting.
static void serve_due_viewers(struct streamer *streamer)
{
    int64_t start_us = clock_now_us(), due_us = CLOCK_NEVER;
    if (streamer->due_us > start_us)
        return;
    for (int left = streamer->slot_count; left > 0; left--) {
        streamer->next_slot = (streamer->next_slot + 1) % streamer->slot_count;
        struct viewer_slot *slot = &streamer->slots[streamer->next_slot];
        if (slot->due_us <= start_us) {
            serve(streamer, slot);
            if (clock_now_us() > start_us + SLICE_US)
                return;
        }
        due_us = clock_earlier(due_us, slot->due_us);
    }
    streamer->due_us = MAX(due_us, start_us + SLICE_US); // so that viewers are served in batches
}

static void *run(void *argument)
{
    struct streamer *streamer = argument;
    for (;; serve_due_viewers(streamer)) {
        bool last_round = queue_is_closed(streamer->commands);
        continue_frame(streamer);
        struct command command;
        for (size_t left = queue_length(streamer->commands) + 1;
             left > 0 && queue_pop(streamer->commands, &command, streamer->taking ? 0 : streamer->due_us);
             left--)
            run_command(streamer, &command);
        if (last_round)
            return NULL;
    }
}

struct streamer *streamer_start(struct sender sender)
{
    struct streamer *streamer = memory_new(1, sizeof *streamer);
    streamer->commands = queue_create(sizeof(struct command), MAX_COMMANDS);
    streamer->sender = sender;
    streamer->video_budget.pixels = VIDEO_PIXELS;
    streamer->due_us = CLOCK_NEVER;
    if (pthread_create(&streamer->thread, NULL, run, streamer) != 0)
        abort();
    pthread_setname_np(streamer->thread, "stream");
    return streamer;
}

void streamer_stop(struct streamer *streamer)
{
    queue_close(streamer->commands);
    pthread_join(streamer->thread, NULL);
    assert(streamer->slot_count == 0);
    queue_destroy(streamer->commands);
    free(streamer->slots);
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

void streamer_release_feed(struct streamer *streamer, struct feed *feed)
{
    post(streamer, (struct command){RELEASE_FEED, .feed = feed});
}

void streamer_set_thumbnail(struct streamer *streamer, struct feed *feed, struct buffer thumbnail)
{
    post(streamer, (struct command){SET_THUMBNAIL, .feed = feed, .thumbnail = thumbnail});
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
    post(streamer, (struct command){ADD_TO_OVERVIEW, connection, .feed = feed});
}

void streamer_clear_overview(struct streamer *streamer, uint64_t connection)
{
    post(streamer, (struct command){CLEAR_OVERVIEW, connection, .feed = NULL});
}

void streamer_set_rate_cap(struct streamer *streamer, uint64_t connection, int kbit_per_s)
{
    post(streamer, (struct command){SET_RATE_CAP, connection, .kbit_per_s = kbit_per_s});
}

void streamer_withhold_video(struct streamer *streamer, uint64_t connection, bool withheld)
{
    post(streamer, (struct command){WITHHOLD_VIDEO, connection,
                                    .video_budget = withheld ? NULL : &streamer->video_budget});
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
    return queue_length(streamer->commands) >= OVERLOAD_COMMANDS;
}

uint64_t streamer_encoded_pixels(const struct streamer *streamer)
{
    return streamer->encoded_pixels;
}

void streamer_acknowledge(struct streamer *streamer, uint64_t connection, uint32_t update)
{
    post(streamer, (struct command){ACKNOWLEDGE, connection, .update = update, .at_us = clock_now_us()});
}
