// Decodes the JPEG that image.h writes. One reader for each thread.
#pragma once

#include "base/buffer.h"

struct jpeg_reader;

struct jpeg_reader *jpeg_reader_create(void);
void jpeg_reader_destroy(struct jpeg_reader *reader);
// Pixels as in a `struct picture`, which hold until the next call. NULL unless the file is sound and has
// exactly that size.
const uint32_t *jpeg_read(struct jpeg_reader *reader, const struct buffer *file, int width, int height);
