#include "net/sample_video.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "codec/mp4_boxes.h"

enum { WIDTH = 480, HEIGHT = 270, PIXELS = WIDTH * HEIGHT, QUANTISER = 30 };
enum { STEPS = H264_FRAMES_PER_S }; // of a wave's phase, which advances by one in each frame
static const float WAVELENGTH = 36, SOURCE_OFFSET = 54; // pixels

// The phase at each pixel of the wave from a source on the picture's middle row.
static uint8_t *phases_from(float source_x)
{
    uint8_t *phases = memory_new(PIXELS, sizeof *phases);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            phases[y * WIDTH + x] =
                (int)(hypotf(x - source_x, y - HEIGHT / 2.0f) / WAVELENGTH * STEPS) % STEPS;
    return phases;
}

static void shade(uint32_t *pixels, const uint8_t *left, const uint8_t *right, int frame)
{
    int heights[STEPS];
    for (int phase = 0; phase < STEPS; phase++)
        heights[phase] = (int)(20 * sin(2 * M_PI * (phase - frame) / STEPS));
    for (int i = 0; i < PIXELS; i++) {
        int height = heights[left[i]] + heights[right[i]];
        pixels[i] = (150 + height) << 16 | (110 + height) << 8 | (45 + height);
    }
}

bool sample_video_append(struct buffer *stream)
{
    struct h264_encoder *encoder = h264_encoder_create(WIDTH, HEIGHT);
    if (!encoder)
        return false;
    uint8_t *left = phases_from(WIDTH / 2.0f - SOURCE_OFFSET),
            *right = phases_from(WIDTH / 2.0f + SOURCE_OFFSET);
    uint32_t *pixels = memory_new(PIXELS, sizeof *pixels);
    int frame = 0;
    for (; frame < STEPS; frame++) {
        shade(pixels, left, right, frame);
        struct picture picture = {pixels, WIDTH, HEIGHT, WIDTH};
        struct h264_sample sample = h264_encode(encoder, picture, QUANTISER, false);
        if (sample.bytes.size == 0)
            break;
        if (frame == 0)
            mp4_append_stream_header(stream, h264_encoder_format(encoder));
        mp4_append_fragment(stream, frame, sample);
    }
    free(pixels);
    free(right);
    free(left);
    h264_encoder_destroy(encoder);
    return frame == STEPS;
}
