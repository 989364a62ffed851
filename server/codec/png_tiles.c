#include "codec/png_tiles.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { ROW_BYTES = 1 + 3 * PICTURE_TILE, TILE_BYTES = PICTURE_TILE * ROW_BYTES };
enum { FILTER_SUB = 1, FILTER_AVERAGE = 3 };

static void append_be32(struct buffer *file, uint32_t value)
{
    buffer_append(file, &(uint32_t){htonl(value)}, sizeof value);
}

static void append_chunk(struct buffer *file, const char *type, const void *bytes, size_t size)
{
    append_be32(file, size);
    size_t start = file->size;
    buffer_append_text(file, type);
    buffer_append(file, bytes, size);
    append_be32(file, crc32(0, file->bytes + start, file->size - start));
}

// Predicts each byte from the average of those to its left and above. The first row uses only the left,
// since the tile above it varies from file to file.
static void filter(const uint32_t *pixels, ptrdiff_t stride, uint8_t *out)
{
    for (int y = 0; y < PICTURE_TILE; y++, pixels += stride) {
        *out++ = y > 0 ? FILTER_AVERAGE : FILTER_SUB;
        for (int x = 0; x < PICTURE_TILE; x++) {
            uint32_t predicted = x > 0 ? pixels[x - 1] : 0;
            if (y > 0)
                predicted =
                    (predicted & pixels[x - stride]) + (((predicted ^ pixels[x - stride]) & 0xfefefe) >> 1);
            for (int shift = 0; shift < 24; shift += 8)
                *out++ = (uint8_t)((pixels[x] >> shift) - (predicted >> shift));
        }
    }
}

void png_tile_encode(struct png_tile *tile, const uint32_t *pixels, ptrdiff_t stride)
{
    enum { LEVEL = 1, RAW_WINDOW_BITS = -9, MEMORY_LEVEL = 7 };
    uint8_t filtered[TILE_BYTES], compressed[2 * TILE_BYTES];
    filter(pixels, stride, filtered);
    z_stream stream = {.next_in = filtered,
                       .avail_in = sizeof filtered,
                       .next_out = compressed,
                       .avail_out = sizeof compressed};
    // Paper never repeats, so runs are all that is worth looking for. Only a lack of memory can fail here.
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, RAW_WINDOW_BITS, MEMORY_LEVEL, Z_RLE) != Z_OK ||
        deflate(&stream, Z_SYNC_FLUSH) != Z_OK)
        abort();
    append_chunk(&tile->chunk, "IDAT", compressed, stream.total_out);
    tile->checksum = adler32(1, filtered, sizeof filtered);
    deflateEnd(&stream);
}

void png_tiles_join(const struct png_tile *const *tiles, int count, struct buffer *file)
{
    enum { BITS = 8, RGB = 2 };
    int height = count * PICTURE_TILE;
    const uint8_t header[13] = {[3] = PICTURE_TILE, [6] = height >> 8, height & 0xff, BITS, RGB};
    buffer_append_text(file, "\x89PNG\r\n\x1a\n");
    append_chunk(file, "IHDR", header, sizeof header);
    append_chunk(file, "IDAT", "\x78\x01", 2); // the zlib stream's header
    uint32_t checksum = 1;
    for (int i = 0; i < count; i++) {
        buffer_append(file, tiles[i]->chunk.bytes, tiles[i]->chunk.size);
        checksum = adler32_combine(checksum, tiles[i]->checksum, TILE_BYTES);
    }
    uint8_t end[6] = {3, 0}; // an empty final block, then the checksum
    memcpy(end + 2, &(uint32_t){htonl(checksum)}, sizeof checksum);
    append_chunk(file, "IDAT", end, sizeof end);
    append_chunk(file, "IEND", "", 0);
}
