// A video stream: one feed's frames as H.264 at one bit rate, encoded once for all who watch it. A frame is
// encoded when the first viewer asks for it, and the last few are kept for viewers whose link has paused.
#pragma once

#include "codec/h264.h"
#include "stream/feed.h"

enum { VIDEO_KEPT_FRAMES = 16 };

// How many more pixels the streamer has time to encode in each frame, for all its streams together.
struct video_budget {
    int64_t pixels;
};

struct video_frame {
    struct buffer fragment; // of an MP4 stream. A key frame's starts with the stream's header
    bool is_key;
};

struct video_stream {
    int viewers; // it is running while it has any
    bool failed;
    uint32_t frame_count;
    struct video_frame frames[VIDEO_KEPT_FRAMES]; // each at its number modulo their count
    uint32_t feed_version;                        // the regular version that the newest shows

    struct h264_encoder *encoder;
    struct video_budget *budget;
    int width, height;
    double bytes_per_frame;
    double quantiser, excess_bytes; // the second is what it has sent beyond its rate
    uint32_t key_frame;             // the number of the newest
    bool wants_key_frame;
};

// Adds a viewer, and starts the stream if it is the first. The picture is shrunk by `divisor`. False if the
// budget or the library does not allow that.
bool video_stream_join(struct video_stream *stream, const struct feed *feed, int divisor, int kbit_per_s,
                       struct video_budget *budget);
// The last viewer leaves it zeroed.
void video_stream_leave(struct video_stream *stream);

// Encodes the feed's picture, unless the stream has it already.
void video_stream_update(struct video_stream *stream, struct feed *feed);
// Makes one of the next frames a key frame. They are at least a second apart.
void video_stream_request_key_frame(struct video_stream *stream);
// NULL if that frame is no longer kept, or has not been encoded.
const struct video_frame *video_stream_frame(const struct video_stream *stream, uint32_t number);
