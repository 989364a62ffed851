#include "stream/image.h"

#include <assert.h>
#include <stdlib.h>
#include <turbojpeg.h>

#include "base/memory.h"

enum {
    START_OF_FRAME = 0xc0,
    RESTART = 0xd0,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    RESTART_INTERVAL = 0xdd
};
enum { MARKER_BYTES = 2, BLOCK = 8 };

struct jpeg_writer {
    tjhandle compressor;
    struct buffer shrunk, output;
};

struct jpeg_writer *jpeg_writer_create(void)
{
    struct jpeg_writer *writer = memory_new(1, sizeof *writer);
    writer->compressor = tjInitCompress();
    if (!writer->compressor)
        abort();
    return writer;
}

void jpeg_writer_destroy(struct jpeg_writer *writer)
{
    tjDestroy(writer->compressor);
    buffer_free(&writer->shrunk);
    buffer_free(&writer->output);
    free(writer);
}

static uint32_t mean_of_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t red_blue = 0xff00ff, green = 0xff00;
    uint32_t outer = (a & red_blue) + (b & red_blue) + (c & red_blue) + (d & red_blue) + 0x020002;
    uint32_t inner = (a & green) + (b & green) + (c & green) + (d & green) + 0x0200;
    return (outer >> 2 & red_blue) | (inner >> 2 & green);
}

// `pixels` may be the picture's own.
static struct picture halve(struct picture picture, uint32_t *pixels)
{
    struct picture half = {pixels, picture.width / 2, picture.height / 2, picture.width / 2};
    for (int y = 0; y < half.height; y++) {
        const uint32_t *upper = picture.pixels + 2 * y * picture.stride, *lower = upper + picture.stride;
        for (int x = 0; x < half.width; x++)
            *pixels++ = mean_of_four(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    }
    return half;
}

// Colour is not subsampled: a decoder would blend it across the seams of a stack.
void jpeg_write(struct jpeg_writer *writer, struct picture picture, int shrink, int quality,
                struct buffer *file)
{
    writer->shrunk.size = writer->output.size = 0;
    uint32_t *scratch = buffer_extend(&writer->shrunk, (size_t)picture.width * picture.height);
    for (; shrink > 0 && picture.width >= 2 && picture.height >= 2; shrink--)
        picture = halve(picture, scratch);

    unsigned long size = tjBufSize(picture.width, picture.height, TJSAMP_444);
    unsigned char *output = buffer_extend(&writer->output, size);
    int failed = tjCompress2(writer->compressor, (const unsigned char *)picture.pixels, picture.width,
                             (int)picture.stride * 4, picture.height, TJPF_RGBX, &output, &size, TJSAMP_444,
                             quality, TJFLAG_NOREALLOC);
    assert(!failed);
    buffer_append(file, output, size);
}

static int read_be16(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

static size_t after_segment(const struct buffer *file, size_t at)
{
    return at + MARKER_BYTES + read_be16(file->bytes + at + MARKER_BYTES);
}

static size_t find_segment(const struct buffer *file, int marker)
{
    size_t at = MARKER_BYTES;
    while (file->bytes[at + 1] != marker)
        at = after_segment(file, at);
    return at;
}

void jpeg_stack(const struct buffer *const *parts, int count, struct buffer *file)
{
    const struct buffer *first = parts[0];
    size_t height_at = find_segment(first, START_OF_FRAME) + 5, scan = find_segment(first, START_OF_SCAN);
    size_t data = after_segment(first, scan), start = file->size;
    int height = read_be16(first->bytes + height_at), width = read_be16(first->bytes + height_at + 2);
    int blocks = (width + BLOCK - 1) / BLOCK * (height / BLOCK);
    assert(height % BLOCK == 0 && height * count <= UINT16_MAX);

    buffer_append(file, first->bytes, scan);
    file->bytes[start + height_at] = (uint8_t)(height * count >> 8);
    file->bytes[start + height_at + 1] = (uint8_t)(height * count);
    buffer_append(file, (uint8_t[]){0xff, RESTART_INTERVAL, 0, 4, blocks >> 8, blocks & 0xff}, 6);
    buffer_append(file, first->bytes + scan, data - scan);
    for (int i = 0; i < count; i++) {
        buffer_append(file, parts[i]->bytes + data, parts[i]->size - data - MARKER_BYTES);
        buffer_append(file, (uint8_t[]){0xff, i < count - 1 ? RESTART + i % 8 : END_OF_IMAGE}, MARKER_BYTES);
    }
}
