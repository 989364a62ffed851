// A scripted person on a real WebSocket, who acknowledges updates without decoding them.
#pragma once

#include "bench/stroke_generator.h"
#include "net/loopback_client.h"

enum { BOT_MAX_UNSHOWN = 4096 };

// What it asks for on a wave sheet.
enum bot_pictures { PICTURES_VIDEO, PICTURES_JPEG, PICTURES_BEST };

struct bot_options {
    const char *room;     // needed only to start
    const char *host_key; // or NULL
    struct area view;     // it paints within this too. With no width, the whole sheet on 1920x1080
    int kbit_per_s;       // its own cap, or 0
    int samples;          // in each message of events; 0 if it only watches
    enum stroke_style style;
    enum bot_pictures pictures;
    bool records;
    bool times_freezes; // a host switches Freeze from off to off, which takes the same path and refuses no
                        // stroke
};

// In a recording, each update follows one of these.
struct recorded_update {
    int64_t at_us;
    size_t size;
};

// A place that a black pen has passed over.
struct bot_mark {
    int64_t sent_us;
    int x, y;
};

// What it has seen since bot_reset_stats.
struct bot_stats {
    struct buffer latencies_us; // of int64_t, from sending each event to the update that shows it
    struct buffer freezes_us;   // of int64_t, from sending each Freeze to hearing of it
    struct buffer marks;        // of struct bot_mark
    uint64_t received_bytes;
    int refusals, thumbnails;
    int frames, frame_width; // whole pictures of waves; the last one's, in pixels
    int video_frames;        // among those
    int updates;             // with patches, of which these are the first and the last:
    struct {
        int64_t at_us;
        uint32_t tick;
    } first, last;
};

struct bot {
    struct bot_options options;
    struct loopback_connection *connection;
    struct stroke_generator strokes;
    uint32_t sheet; // 0 until it has joined
    int picture_width, picture_height;
    bool exact;
    int video_width; // since its last key frame
    int64_t sample_us, ping_us;
    int64_t freeze_us;      // when the Freeze that it awaits was sent, or 0
    uint32_t number, shown; // of its events
    int64_t *sent_us;
    struct buffer recording;
    struct bot_stats stats;
};

// `index` is its seed.
void bot_start(struct bot *bot, struct loopback_client *client, int index, struct bot_options options);
// Sends whatever is due.
void bot_act(struct bot *bot, bool paints, int64_t now_us);
void bot_reset_stats(struct bot *bot);
// Adds its latencies. Events that are still not shown count as shown now, so that they are not left out.
void bot_add_latencies(const struct bot *bot, struct buffer *latencies_us);
// Between its first and last updates. Not finite unless it has had two.
double bot_ticks_per_s(const struct bot *bot);
double bot_frames_per_s(const struct bot *bot);
void bot_free(struct bot *bot);
