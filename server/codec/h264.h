// Encodes and decodes H.264 with OpenH264. Every frame but a key frame depends on the one before it alone, so
// a player can show each as it arrives. Colours are tagged as sRGB in BT.601's matrix. An encoder or a
// decoder belongs to one thread.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

enum { H264_FRAMES_PER_S = 30, H264_MIN_SIDE = 16 };
enum { H264_COARSEST_QUANTISER = 51 }; // each six more roughly halve the bytes

// What a decoder must be told first: the size, and the sequence and picture parameter sets.
struct h264_format {
    int width, height;
    struct buffer sps, pps;
};

// One encoded frame, as an MP4 file holds it: each of its units follows its length in four bytes.
struct h264_sample {
    struct buffer bytes;
    bool is_key;
};

struct h264_encoder;

// The sides are even, and at least H264_MIN_SIDE. NULL if the library refuses.
struct h264_encoder *h264_encoder_create(int width, int height);
// Accepts NULL.
void h264_encoder_destroy(struct h264_encoder *encoder);
// Encodes a picture, which is scaled to the encoder's size if it has another. The first frame is always a key
// frame. The sample's bytes last until the next call, and there are none if the library has failed.
struct h264_sample h264_encode(struct h264_encoder *encoder, struct picture picture, int quantiser, bool key);
// The format is whole once a frame has been encoded.
const struct h264_format *h264_encoder_format(const struct h264_encoder *encoder);

struct h264_decoder;

// NULL if the library refuses.
struct h264_decoder *h264_decoder_create(const struct h264_format *format);
// Accepts NULL.
void h264_decoder_destroy(struct h264_decoder *decoder);
// The pixels last until the next call. They are NULL if the sample is damaged, or is out of its turn.
struct picture h264_decode(struct h264_decoder *decoder, struct buffer sample);
