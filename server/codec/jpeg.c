#include "codec/jpeg.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

#include "base/memory.h"

struct jpeg_writer {
    tjhandle handle;
    struct buffer thirds, shrunk, output;
};

struct jpeg_writer *jpeg_writer_create(void)
{
    struct jpeg_writer *writer = memory_new(1, sizeof *writer);
    writer->handle = tjInitCompress();
    if (!writer->handle)
        abort();
    return writer;
}

void jpeg_writer_destroy(struct jpeg_writer *writer)
{
    tjDestroy(writer->handle);
    buffer_free(&writer->thirds);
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

enum { RUN_PIXELS = 16 };

static inline void halve_run(const uint32_t *upper, const uint32_t *lower, int count, uint32_t *pixels)
{
    uint32_t means[RUN_PIXELS];
    for (int x = 0; x < count; x++)
        means[x] = mean_of_four(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    memcpy(pixels, means, count * sizeof *means);
}

// `pixels` may be the picture's own.
static struct picture halve(struct picture picture, uint32_t *pixels)
{
    struct picture half = {pixels, picture.width / 2, picture.height / 2, picture.width / 2};
    for (int y = 0; y < half.height; y++) {
        const uint32_t *upper = picture.pixels + 2 * y * picture.stride, *lower = upper + picture.stride;
        int x = 0;
        for (; x + RUN_PIXELS <= half.width;
             x += RUN_PIXELS, pixels += RUN_PIXELS) // a fixed count vectorises
            halve_run(upper + 2 * x, lower + 2 * x, RUN_PIXELS, pixels);
        halve_run(upper + 2 * x, lower + 2 * x, half.width - x, pixels);
        pixels += half.width - x;
    }
    return half;
}

struct picture jpeg_shrink_by_three(struct jpeg_writer *writer, struct picture picture)
{
    int width = picture.width / 3, height = picture.height / 3;
    writer->thirds.size = 0;
    uint32_t *pixels = buffer_extend(&writer->thirds, sizeof *pixels * width * height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t outer = 0x040004, inner = 0x0400;
            const uint32_t *row = picture.pixels + 3 * (y * picture.stride + x);
            for (int i = 0; i < 3; i++, row += picture.stride) {
                outer += (row[0] & 0xff00ff) + (row[1] & 0xff00ff) + (row[2] & 0xff00ff);
                inner += (row[0] & 0xff00) + (row[1] & 0xff00) + (row[2] & 0xff00);
            }
            pixels[y * width + x] = (outer >> 16) / 9 << 16 | (inner >> 8) / 9 << 8 | (outer & 0xffff) / 9;
        }
    }
    return (struct picture){pixels, width, height, width};
}

static void compress(struct jpeg_writer *writer, struct picture picture, int halvings, int quality,
                     int sampling, struct buffer *file)
{
    writer->shrunk.size = writer->output.size = 0;
    uint32_t *scratch = buffer_extend(&writer->shrunk, (size_t)picture.width * picture.height);
    for (; halvings > 0 && picture.width >= 2 && picture.height >= 2; halvings--)
        picture = halve(picture, scratch);

    unsigned long size = tjBufSize(picture.width, picture.height, sampling);
    unsigned char *output = buffer_extend(&writer->output, size);
    int failed = tjCompress2(writer->handle, (const unsigned char *)picture.pixels, picture.width,
                             (int)picture.stride * 4, picture.height, TJPF_RGBX, &output, &size, sampling,
                             quality, TJFLAG_NOREALLOC);
    assert(!failed);
    buffer_append(file, output, size);
}

void jpeg_write(struct jpeg_writer *writer, struct picture picture, int halvings, int quality,
                struct buffer *file)
{
    compress(writer, picture, halvings, quality, TJSAMP_444, file);
}

void jpeg_write_subsampled(struct jpeg_writer *writer, struct picture picture, int halvings, int quality,
                           struct buffer *file)
{
    compress(writer, picture, halvings, quality, TJSAMP_420, file);
}

struct jpeg_reader {
    tjhandle handle;
    struct buffer pixels;
};

struct jpeg_reader *jpeg_reader_create(void)
{
    struct jpeg_reader *reader = memory_new(1, sizeof *reader);
    reader->handle = tjInitDecompress();
    if (!reader->handle)
        abort();
    return reader;
}

void jpeg_reader_destroy(struct jpeg_reader *reader)
{
    tjDestroy(reader->handle);
    buffer_free(&reader->pixels);
    free(reader);
}

const uint32_t *jpeg_read(struct jpeg_reader *reader, const struct buffer *file, int width, int height)
{
    int file_width = 0, file_height = 0, sampling, colour_space;
    if (tjDecompressHeader3(reader->handle, file->bytes, file->size, &file_width, &file_height, &sampling,
                            &colour_space) != 0 ||
        file_width != width || file_height != height)
        return NULL;
    reader->pixels.size = 0;
    void *pixels = buffer_extend(&reader->pixels, sizeof(uint32_t) * width * height);
    int failed = tjDecompress2(reader->handle, file->bytes, file->size, pixels, width, 0, height, TJPF_RGBX,
                               TJFLAG_STOPONWARNING);
    return failed ? NULL : pixels;
}

bool jpeg_measure(const struct buffer *file, int *width, int *height)
{
    tjhandle reader = tjInitDecompress();
    int sampling, colour_space;
    *width = *height = 0; // a file of tables alone succeeds, and sets nothing
    int failed =
        tjDecompressHeader3(reader, file->bytes, file->size, width, height, &sampling, &colour_space);
    tjDestroy(reader);
    return !failed && *width > 0;
}
