// The whole frame encoder, for the video encoder that falls back on it. Each `state` is its viewer state.
#pragma once

#include "base/clock.h"
#include "stream/encoder.h"

extern const struct encoder WHOLE_FRAME_ENCODER;

enum { WHOLE_FRAME_STILL_US = 200 * US_PER_MS }; // a frame that stays this long is sent again, sharper

// Whether the viewer has been sent a frame, and the picture has not stood still since.
bool whole_frame_was_moving(const void *state);
// Whether it has been sent the feed's newest frame.
bool whole_frame_has_newest(const void *state, const struct feed *feed);
// The viewer has been sent the feed's newest frame in some other way.
void whole_frame_note_sent(void *state, const struct feed *feed, int64_t now_us);
