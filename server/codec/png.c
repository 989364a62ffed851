#include "codec/png.h"

#include <png.h>
#include <stdlib.h>

#include "codec/print_size.h"

static void append(png_structp png, png_bytep bytes, size_t size)
{
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static void flush(png_structp png)
{
    (void)png;
}

// Only a lack of memory can fail here, and libpng then aborts, as our own allocation does.
static void encode(struct picture picture, bool quick, bool has_alpha, struct buffer *file)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        abort();
    png_set_write_fn(png, file, append, flush);
    png_set_IHDR(png, info, picture.width, picture.height, 8,
                 has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_uint_32 per_metre = (png_uint_32)(print_size_dpi(picture.width, picture.height) / 0.0254 + 0.5);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    png_set_compression_level(png, quick ? 2 : 5);
    if (quick)
        png_set_filter(png, 0, PNG_FILTER_SUB);
    png_write_info(png, info);
    if (!has_alpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < picture.height; y++)
        png_write_row(png, (png_const_bytep)(picture.pixels + y * picture.stride));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

void png_encode(struct picture picture, bool quick, struct buffer *file)
{
    encode(picture, quick, false, file);
}

void png_encode_on(struct picture picture, enum background background, struct buffer *file)
{
    encode(picture, false, background == BACKGROUND_TRANSPARENT, file);
}

struct picture png_decode(const struct buffer *file, struct buffer *pixels)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file->bytes, file->size))
        return (struct picture){0};
    image.format = PNG_FORMAT_RGBA;
    pixels->size = 0;
    void *start = buffer_extend(pixels, sizeof(uint32_t) * image.width * image.height);
    bool valid = png_image_finish_read(&image, NULL, start, 0, NULL);
    return (struct picture){valid ? start : NULL, image.width, image.height, image.width};
}
