// The boxes of an MP4 file that has one H.264 track at H264_FRAMES_PER_S (ISO/IEC 14496-12 and 14496-15).
#pragma once

#include "codec/h264.h"

// ---- A file, which is a header and then all the samples

struct mp4_index { // zeroed, it is empty
    uint32_t count;
    uint64_t bytes;
    struct buffer sizes, key_frames; // as the boxes hold them
};

void mp4_index_add(struct mp4_index *index, struct h264_sample sample);
void mp4_index_free(struct mp4_index *index);
void mp4_append_file_header(struct buffer *file, const struct h264_format *format,
                            const struct mp4_index *index);

// ---- A stream, which is a header and then a fragment for each frame

void mp4_append_stream_header(struct buffer *file, const struct h264_format *format);
// `number` counts the frames since the header from 0, and gives the frame its time.
void mp4_append_fragment(struct buffer *file, uint32_t number, struct h264_sample sample);

// Reads a fragment, with or without a header before it. The sample and the format point into the bytes, and
// the format is written only if there is a header. False if the bytes are something else.
bool mp4_read_fragment(struct buffer bytes, struct h264_format *format, struct h264_sample *sample);
