// Writes and reads whole JPEG files, through libjpeg-turbo. Pictures are opaque, untagged sRGB.
// A writer or a reader holds scratch memory, and is used by one thread at a time.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

struct jpeg_writer;

struct jpeg_writer *jpeg_writer_create(void);
void jpeg_writer_destroy(struct jpeg_writer *writer);
// Appends the picture to `file`, after halving its width and height `halvings` times. Colour keeps its full
// resolution (4:4:4), since a decoder would otherwise blend it across the seams of a column of tiles.
void jpeg_write(struct jpeg_writer *writer, struct picture picture, int halvings, int quality,
                struct buffer *file);
// The same with colour at half the resolution (4:2:0), for a picture that will not be cut up.
void jpeg_write_subsampled(struct jpeg_writer *writer, struct picture picture, int halvings, int quality,
                           struct buffer *file);
// Returns the picture at a third of its width and height. The result is valid until the next such call.
struct picture jpeg_shrink_by_three(struct jpeg_writer *writer, struct picture picture);

struct jpeg_reader;

struct jpeg_reader *jpeg_reader_create(void);
void jpeg_reader_destroy(struct jpeg_reader *reader);
// Returns pixels as in a `struct picture`, valid until the next call. NULL unless the file is valid and has
// exactly that size.
const uint32_t *jpeg_read(struct jpeg_reader *reader, const struct buffer *file, int width, int height);

// Reads the size from a file's header. False if the file does not begin as a JPEG does.
bool jpeg_measure(const struct buffer *file, int *width, int *height);
