// A benchmark of bots on a real server. `inkpond bench` calls it a scene.
#pragma once

#include <jansson.h>

#include "bench/bot.h"
#include "sheet/backend_choice.h"

struct scenario {
    int painters, viewers;
    bool projector;
    bool small_views;           // a painter sees 1280x720, and everyone else the whole sheet
    bool own_sheets;            // each painter has one, and the projector shows the overview
    const char *preset;         // of waves, in place of a 1920x1080 ink sheet
    enum bot_pictures pictures; // that the projector asks for. The viewers ask for video unless this is JPEG
    int groups;                 // among which the viewers are divided, each with a copy of the preset
    int broad_percent; // if not 0, the painters scribble, and this share of them have the largest brush
    bool neighbour;    // one pen draws in another room
    int viewer_kbit;   // a second; 0 is the room's usual share
    int rooms;         // that the painters are dealt into, if there are more than one
    int idle_rooms;
    int samples; // of a pen, in 16 ms
};

// Both return a flat object of results, or NULL on error.
json_t *scenario_run(const struct scenario *scenario, const struct backend_options *options, int seconds,
                     struct error *error);
// Each wave preset in turn, for one viewer. `seconds` are shared among them.
json_t *scenario_run_presets(const struct backend_options *options, int seconds, struct error *error);
