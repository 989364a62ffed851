#include "stream/reference_decoder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/jpeg.h"
#include "codec/mp4_boxes.h"
#include "codec/png.h"
#include "stream/update.h"

struct reference_decoder {
    int width, height;
    uint32_t *pixels;
    struct jpeg_reader *reader;
    struct h264_decoder *video; // NULL before the first key frame
    struct buffer prefixes[UINT8_MAX + 1], file, png_pixels;
};

struct reference_decoder *reference_decoder_create(int width, int height)
{
    struct reference_decoder *decoder = memory_new(1, sizeof *decoder);
    decoder->width = width;
    decoder->height = height;
    decoder->pixels = memory_new((size_t)width * height, sizeof *decoder->pixels);
    decoder->reader = jpeg_reader_create();
    return decoder;
}

void reference_decoder_destroy(struct reference_decoder *decoder)
{
    for (int i = 0; i < COUNT_OF(decoder->prefixes); i++)
        buffer_free(&decoder->prefixes[i]);
    buffer_free(&decoder->file);
    buffer_free(&decoder->png_pixels);
    h264_decoder_destroy(decoder->video);
    jpeg_reader_destroy(decoder->reader);
    free(decoder->pixels);
    free(decoder);
}

// The pixels are NULL if the file is invalid.
static struct picture decode_jpeg(struct reference_decoder *decoder)
{
    int width, height;
    if (!jpeg_measure(&decoder->file, &width, &height))
        return (struct picture){0};
    return (struct picture){jpeg_read(decoder->reader, &decoder->file, width, height), width, height, width};
}

static struct picture decode_video(struct reference_decoder *decoder)
{
    struct h264_format format;
    struct h264_sample sample;
    if (!mp4_read_fragment(decoder->file, &format, &sample))
        return (struct picture){0};
    if (sample.is_key) {
        h264_decoder_destroy(decoder->video);
        decoder->video = h264_decoder_create(&format);
    }
    return decoder->video ? h264_decode(decoder->video, sample.bytes) : (struct picture){0};
}

static uint32_t blend(uint32_t a, uint32_t b, double share)
{
    uint32_t weight = (uint32_t)(share * 256), rest = 256 - weight;
    uint32_t outer = (a & 0xff00ff) * rest + (b & 0xff00ff) * weight + 0x800080;
    uint32_t inner = (a & 0xff00) * rest + (b & 0xff00) * weight + 0x8000;
    return (outer >> 8 & 0xff00ff) | (inner >> 8 & 0xff00);
}

static uint32_t sample_bilinear(struct picture picture, double x, double y)
{
    x = x < 0.5 ? 0 : x - 0.5;
    y = y < 0.5 ? 0 : y - 0.5;
    int column = (int)x, row = (int)y, right = column + 1 < picture.width;
    const uint32_t *upper = picture.pixels + row * picture.stride + column;
    const uint32_t *lower = row + 1 < picture.height ? upper + picture.stride : upper;
    return blend(blend(upper[0], upper[right], x - column), blend(lower[0], lower[right], x - column),
                 y - row);
}

static void draw_slice(struct reference_decoder *decoder, struct picture slice, int left, int top, int width,
                       int height)
{
    int shown_width = width < decoder->width - left ? width : decoder->width - left;
    for (int y = 0; y < height && top + y < decoder->height && shown_width > 0; y++) {
        uint32_t *row = decoder->pixels + (top + y) * decoder->width + left;
        if (slice.width == width && slice.height == height)
            memcpy(row, slice.pixels + y * slice.stride, shown_width * sizeof *row);
        else
            for (int x = 0; x < shown_width; x++)
                row[x] = sample_bilinear(slice, (x + 0.5) * slice.width / width,
                                         (y + 0.5) * slice.height / height);
    }
}

static bool draw_patch(struct reference_decoder *decoder, struct update_patch patch)
{
    struct buffer *prefix = &decoder->prefixes[patch.prefix];
    if (patch.cell_count == 0) {
        prefix->size = 0;
        buffer_append(prefix, patch.image.bytes, patch.image.size);
        return patch.prefix != 0;
    }
    decoder->file.size = 0;
    buffer_append(&decoder->file, prefix->bytes, prefix->size);
    buffer_append(&decoder->file, patch.image.bytes, patch.image.size);
    struct picture image = patch.codec == UPDATE_CODEC_PNG ? png_decode(&decoder->file, &decoder->png_pixels)
                           : patch.codec == UPDATE_CODEC_H264 ? decode_video(decoder)
                                                              : decode_jpeg(decoder);
    if (!image.pixels || image.height % patch.cell_count != 0)
        return false;
    int height = image.height / patch.cell_count;
    for (int i = 0; i < patch.cell_count; i++)
        draw_slice(decoder, picture_crop(image, 0, i * height, image.width, height),
                   patch.cells[i].column * patch.cell_width, patch.cells[i].row * patch.cell_height,
                   patch.cell_width, patch.cell_height);
    return true;
}

bool reference_decoder_draw(struct reference_decoder *decoder, const uint8_t *update, size_t size)
{
    struct update_header header;
    if (!update_read_header(update, size, &header))
        return false;
    size_t at = UPDATE_HEADER_BYTES;
    for (struct update_patch patch; update_read_patch(update, size, &at, &patch);)
        if (!header.thumbnail && !draw_patch(decoder, patch))
            return false;
    return at == size;
}

bool reference_decoder_draw_png(struct reference_decoder *decoder, struct buffer file)
{
    return draw_patch(decoder, (struct update_patch){UPDATE_CODEC_PNG, decoder->width, decoder->height, 1,
                                                     &(struct update_cell){0}, file, 0});
}

struct picture reference_decoder_picture(const struct reference_decoder *decoder)
{
    return (struct picture){decoder->pixels, decoder->width, decoder->height, decoder->width};
}
