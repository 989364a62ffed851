// A scripted person on a real WebSocket. A painter has the pen down 60% of the time, at 100 to 350 px/s, and
// makes 40% of its strokes with a brush of pale paint.
#pragma once

#include "net/dialer.h"

enum { BOT_MAX_UNSHOWN = 4096 };

struct bot_view {
    int x, y, width, height; // it paints within these too
};

struct bot {
    struct call *call;
    struct bot_view view;
    bool paints, joined, exact;
    uint64_t random;

    bool down;
    double x, y, heading, speed;
    int64_t stroke_us, turn_us; // when this stroke began, and when the next stroke or rest will
    int64_t sample_us, ping_us;

    uint32_t number, shown; // of its events
    int64_t sent_us[BOT_MAX_UNSHOWN];

    // Figures since the last bot_reset_figures:
    struct buffer latencies_us; // of int64_t, from sending each event to the update that shows it
    uint64_t received_bytes;
};

// `index` is its seed.
void bot_start(struct bot *bot, struct dialer *dialer, const char *code, int index, struct bot_view view,
               bool paints);
// Sends whatever is due.
void bot_act(struct bot *bot, int64_t now_us);
void bot_reset_figures(struct bot *bot);
// Counts the events that are still not shown as shown now, so that they cannot flatter the figures.
void bot_close_figures(struct bot *bot);
void bot_free(struct bot *bot);
