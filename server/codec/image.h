// Pictures as PNG and JPEG: opaque, untagged sRGB. All of these append to `file`.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

// `quick` trades a little size for speed.
void png_encode(struct picture picture, bool quick, struct buffer *file);

// One for each thread that writes JPEG.
struct jpeg_writer;
struct jpeg_writer *jpeg_writer_create(void);
void jpeg_writer_destroy(struct jpeg_writer *writer);
// Writes the picture at 1 / 2^shrink of its size.
void jpeg_write(struct jpeg_writer *writer, struct picture picture, int shrink, int quality,
                struct buffer *file);

// The same for a picture that will not be cut up, whose colour can so be kept at half its size.
void jpeg_write_whole(struct jpeg_writer *writer, struct picture picture, int shrink, int quality,
                      struct buffer *file);
// The result holds until the next such call.
struct picture jpeg_shrink_by_three(struct jpeg_writer *writer, struct picture picture);
// False if the file does not begin as a JPEG does.
bool jpeg_measure(const struct buffer *file, int *width, int *height);
