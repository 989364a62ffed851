// Pictures as PNG and JPEG: opaque, untagged sRGB. All of these append to `file`.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

// `quick` trades a little size for speed.
void image_write_png(struct picture picture, bool quick, struct buffer *file);

// One for each thread that writes JPEG.
struct jpeg_writer;
struct jpeg_writer *jpeg_writer_create(void);
void jpeg_writer_destroy(struct jpeg_writer *writer);
// Writes the picture at 1 / 2^shrink of its size.
void jpeg_write(struct jpeg_writer *writer, struct picture picture, int shrink, int quality,
                struct buffer *file);

// Stacks JPEG files of one size and quality into one tall file, without encoding again: each becomes a
// restart interval. A tile is thus encoded once for all viewers, yet each viewer decodes a single image.
// Their height must be a multiple of 8.
void jpeg_stack(const struct buffer *const *parts, int count, struct buffer *file);
