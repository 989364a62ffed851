#include "codec/jpeg_reader.h"

#include <stdlib.h>
#include <turbojpeg.h>

#include "base/memory.h"

struct jpeg_reader {
    tjhandle decompressor;
    struct buffer pixels;
};

struct jpeg_reader *jpeg_reader_create(void)
{
    struct jpeg_reader *reader = memory_new(1, sizeof *reader);
    reader->decompressor = tjInitDecompress();
    if (!reader->decompressor)
        abort();
    return reader;
}

void jpeg_reader_destroy(struct jpeg_reader *reader)
{
    tjDestroy(reader->decompressor);
    buffer_free(&reader->pixels);
    free(reader);
}

const uint32_t *jpeg_read(struct jpeg_reader *reader, const struct buffer *file, int width, int height)
{
    int own_width = 0, own_height = 0, sampling, space;
    if (tjDecompressHeader3(reader->decompressor, file->bytes, file->size, &own_width, &own_height, &sampling,
                            &space) != 0 ||
        own_width != width || own_height != height)
        return NULL;
    reader->pixels.size = 0;
    void *pixels = buffer_extend(&reader->pixels, sizeof(uint32_t) * width * height);
    int failed = tjDecompress2(reader->decompressor, file->bytes, file->size, pixels, width, 0, height,
                               TJPF_RGBX, TJFLAG_STOPONWARNING);
    return failed ? NULL : pixels;
}
