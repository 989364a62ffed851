// A second of moving ripples, encoded as a wave sheet's video is, with which the browser check tries its
// player.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

// Appends a stream's header and a fragment for each frame. The last frame leads on to the first. False if the
// encoder has failed, and then the stream is of no use.
bool sample_video_append(struct buffer *stream);
