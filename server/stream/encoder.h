// The interface between viewers and the encoders in encoders/, which turn a feed's pixels into patches.
//
// A viewer has two encoders at a time. Its lossy encoder sends what moves, and gets the first share of each
// update's bytes. Its lossless encoder uses the rest to make still tiles exact. The viewer decides when
// updates go and how large they may be; the encoders decide what is in them.
//
// An encoder keeps two kinds of state. Shared state belongs to a feed and caches what has been encoded, so
// that the work is done once for all viewers. Viewer state records what one viewer already has.
//
// To add an encoder, define a `struct encoder` in encoders/ and list it in the table in encoder.c.
// Everything here runs on the streamer's thread.
#pragma once

#include "stream/feed.h"
#include "stream/rate_control.h"
#include "stream/view.h"

enum encoder_role { ENCODER_LOSSY, ENCODER_LOSSLESS };
enum { ENCODER_MAX_EXACT_TILES = 24 }; // in one update, which a pen's next update would have to wait for

// What an encoder may know of the viewer that it is working for.
struct encoder_input {
    struct feed *feed;
    const struct view *view;
    const struct rate_control *rate;
    struct video_budget *video_budget; // shared by all viewers; NULL while there is no time for video
    const uint32_t *exact_versions;    // for each tile, the version that the viewer has exactly, or 0
    bool painting;                     // the feed shows events of the viewer's own that it has not been sent
    struct tile_span stroke;           // where those fell
};

// What an encoder did to an update. Zeroed, it reports nothing.
struct encoder_result {
    bool wanted_more; // it would have used more bytes

    // From a lossy encoder:
    bool whole_frame; // it drew over the whole picture, so no tile is exact any more
    bool held_back;   // the viewer is still to be sent the feed's newest frame

    // From a lossless encoder:
    int exact_tiles[ENCODER_MAX_EXACT_TILES], exact_count; // the tiles that it added
    int64_t next_us; // when it will have another to add, or CLOCK_NEVER if there is none in view
};

struct encoder {
    enum encoder_role role;
    // Whether it can serve that view of that feed. It is asked again whenever the view changes.
    bool (*accepts)(const struct feed *feed, const struct view *view);

    // Shared state is made when a feed's first viewer needs it, and lasts as long as the feed.
    void *(*create_shared)(const struct feed *feed);
    void (*destroy_shared)(void *shared);
    // Viewer state starts as that of a viewer who has nothing. Both are NULL if the encoder needs none.
    void *(*create_state)(const struct feed *feed);
    void (*destroy_state)(void *state);

    // Adds patches to `update`, aiming to keep it within `budget` bytes. The budget is 0 between regular
    // updates, when only what `due_us` asked for should be added.
    struct encoder_result (*encode)(void *shared, void *state, const struct encoder_input *input,
                                    size_t budget, int64_t now_us, struct buffer *update);

    // The rest are for lossy encoders.
    // When it wants an update besides the regular ones, or CLOCK_NEVER. It is called often, so must be quick.
    int64_t (*due_us)(const void *state, const struct encoder_input *input);
    // The viewer has just been sent that tile exactly. May be NULL.
    void (*note_exact_tile)(void *state, const struct feed *feed, int tile);
};

// One viewer's use of one encoder. Zeroed, it has no encoder.
struct encoder_instance {
    const struct encoder *encoder;
    void *shared, *state;
};

// Gives the instance the preferred encoder of that role for the view. If it has that one already, nothing
// changes and it returns false. Close the instance before using it with another feed.
bool encoder_select(struct encoder_instance *instance, enum encoder_role role, struct feed *feed,
                    const struct view *view);
// The same, with that encoder.
bool encoder_open(struct encoder_instance *instance, const struct encoder *encoder, struct feed *feed);
// Frees the viewer state, and leaves the instance zeroed.
void encoder_close(struct encoder_instance *instance);
