#include "stream/encoders/video_stream.h"

#include <math.h>

#include "codec/mp4_boxes.h"
#include "stream/rate_control.h"

// A player can drop old frames only up to a key frame, so they come now and then even if nobody asks.
enum { MIN_KEY_GAP = H264_FRAMES_PER_S, MAX_KEY_GAP = 10 * H264_FRAMES_PER_S };

// The quantiser follows the size of the frames, and repays any excess over about two seconds. So a key frame
// is as sharp as its neighbours, and the frames after it hardly change.
static const double FIRST_QUANTISER = 32, FINEST_QUANTISER = 18;
static const double REPAY_FRAMES = 60, MAX_SAVED_FRAMES = 5;
static const double STEPS_PER_DOUBLING = 1; // of a frame's size over its target, for each frame
static const double MAX_FALL = 0.3;         // so that a moment of calm is not followed by a flood of bytes

bool video_stream_join(struct video_stream *stream, const struct feed *feed, int divisor, int kbit_per_s,
                       struct video_budget *budget)
{
    if (stream->viewers == 0) {
        int width = feed->width / divisor / 2 * 2, height = feed->height / divisor / 2 * 2;
        if (width < H264_MIN_SIDE || height < H264_MIN_SIDE || width * height > budget->pixels)
            return false;
        *stream = (struct video_stream){.encoder = h264_encoder_create(width, height),
                                        .budget = budget,
                                        .width = width,
                                        .height = height,
                                        .bytes_per_frame = kbit_per_s * BYTES_PER_KBIT / H264_FRAMES_PER_S,
                                        .quantiser = FIRST_QUANTISER};
        if (!stream->encoder)
            return false;
        budget->pixels -= width * height;
    }
    stream->viewers++;
    return true;
}

void video_stream_leave(struct video_stream *stream)
{
    if (--stream->viewers > 0)
        return;
    stream->budget->pixels += stream->width * stream->height;
    h264_encoder_destroy(stream->encoder);
    for (int i = 0; i < VIDEO_KEPT_FRAMES; i++)
        buffer_free(&stream->frames[i].fragment);
    *stream = (struct video_stream){0};
}

static void adjust_quantiser(struct video_stream *stream, const struct video_frame *frame)
{
    double size = (double)frame->fragment.size, share = stream->bytes_per_frame;
    stream->excess_bytes = fmax(stream->excess_bytes + size - share, -MAX_SAVED_FRAMES * share);
    stream->excess_bytes = fmin(stream->excess_bytes, REPAY_FRAMES / 2 * share);
    double target = share - stream->excess_bytes / REPAY_FRAMES;
    double change = frame->is_key ? 0 : fmax(STEPS_PER_DOUBLING * log2(size / target), -MAX_FALL);
    stream->quantiser = fmin(fmax(stream->quantiser + change, FINEST_QUANTISER), H264_COARSEST_QUANTISER);
}

void video_stream_update(struct video_stream *stream, struct feed *feed)
{
    if (stream->failed || stream->feed_version == feed->regular_version)
        return;
    uint32_t number = stream->frame_count;
    bool key = number - stream->key_frame >= (stream->wants_key_frame ? MIN_KEY_GAP : MAX_KEY_GAP);
    struct h264_sample sample =
        h264_encode(stream->encoder, feed_picture(feed), (int)lround(stream->quantiser), key);
    stream->failed = sample.bytes.size == 0;
    if (stream->failed)
        return;
    struct video_frame *frame = &stream->frames[stream->frame_count++ % VIDEO_KEPT_FRAMES];
    frame->fragment.size = 0;
    frame->is_key = sample.is_key;
    if (sample.is_key) {
        mp4_append_stream_header(&frame->fragment, h264_encoder_format(stream->encoder));
        stream->key_frame = number;
        stream->wants_key_frame = false;
    }
    mp4_append_fragment(&frame->fragment, number - stream->key_frame, sample);
    adjust_quantiser(stream, frame);
    stream->feed_version = feed->regular_version;
    feed->encoded_pixels += stream->width * stream->height;
}

void video_stream_request_key_frame(struct video_stream *stream)
{
    stream->wants_key_frame = true;
}

const struct video_frame *video_stream_frame(const struct video_stream *stream, uint32_t number)
{
    bool kept = number < stream->frame_count && stream->frame_count - number <= VIDEO_KEPT_FRAMES;
    return kept ? &stream->frames[number % VIDEO_KEPT_FRAMES] : NULL;
}
