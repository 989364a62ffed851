// The lossless encoder for every sheet. It sends tiles that have stopped changing as PNG, so that a sheet at
// rest becomes exact. Each version of a tile is compressed at most once.
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "codec/png_tiles.h"
#include "stream/encoder.h"
#include "stream/update.h"

static const int64_t SETTLED_US = 300 * US_PER_MS; // a tile unchanged this long is worth an exact copy

struct cached_tile {
    struct png_tile png;
    uint32_t version;
};

// The shared state.
struct tile_cache {
    int count;
    struct cached_tile tiles[];
};

static bool accepts(const struct feed *feed, const struct view *view)
{
    (void)feed;
    (void)view;
    return true;
}

static void *create_shared(const struct feed *feed)
{
    int count = feed->columns * feed->rows;
    struct tile_cache *cache = memory_new(1, sizeof *cache + count * sizeof *cache->tiles);
    cache->count = count;
    return cache;
}

static void destroy_shared(void *shared)
{
    struct tile_cache *cache = shared;
    for (int tile = 0; tile < cache->count; tile++)
        buffer_free(&cache->tiles[tile].png.chunk);
    free(cache);
}

static const struct png_tile *encode_tile(struct tile_cache *cache, struct feed *feed, int tile)
{
    struct cached_tile *entry = &cache->tiles[tile];
    if (entry->version != feed->tiles[tile].version) {
        buffer_free(&entry->png.chunk);
        png_tile_encode(&entry->png, feed_cell_pixels(feed, feed_first_cell(feed, tile)), feed_stride(feed));
        entry->version = feed->tiles[tile].version;
        feed->encoded_pixels += PICTURE_TILE * PICTURE_TILE;
    }
    return &entry->png;
}

// Where everything changes together, the next whole frame would draw over a tile that had settled early.
static int64_t settled_us(const struct feed *feed, int tile)
{
    return (feed->traits->changes_everywhere ? feed->changed_us : feed->tiles[tile].changed_us) + SETTLED_US;
}

static struct encoder_result encode(void *shared, void *state, const struct encoder_input *input,
                                    size_t budget, int64_t now_us, struct buffer *update)
{
    (void)state;
    struct feed *feed = input->feed;
    struct tile_span span = input->view->span;
    struct encoder_result result = {.next_us = CLOCK_NEVER};
    struct update_cell positions[ENCODER_MAX_EXACT_TILES];
    const struct png_tile *pngs[ENCODER_MAX_EXACT_TILES];
    size_t bytes = update->size;
    int count = 0;
    for (int row = span.top; row < span.bottom; row++) {
        for (int column = span.left; column < span.right; column++) {
            int tile = row * feed->columns + column;
            // A stale tile only seems to be still.
            if (input->exact_versions[tile] == feed->tiles[tile].version || feed->tiles[tile].stale)
                continue;
            if (settled_us(feed, tile) > now_us || bytes >= budget || count == ENCODER_MAX_EXACT_TILES) {
                result.next_us = clock_earlier(result.next_us, settled_us(feed, tile));
                continue;
            }
            result.exact_tiles[count] = tile;
            positions[count] = (struct update_cell){column, row};
            pngs[count] = encode_tile(shared, feed, tile);
            bytes += pngs[count++]->chunk.size;
        }
    }
    if (count > 0) {
        struct update_patch patch = {UPDATE_CODEC_PNG, PICTURE_TILE, PICTURE_TILE, count, .cells = positions};
        png_tiles_join(pngs, count, &patch.image);
        update_add_patch(update, patch);
        buffer_free(&patch.image);
    }
    result.exact_count = count;
    result.wanted_more = result.next_us <= now_us;
    return result;
}

const struct encoder EXACT_TILE_ENCODER = {
    .role = ENCODER_LOSSLESS,
    .accepts = accepts,
    .create_shared = create_shared,
    .destroy_shared = destroy_shared,
    .encode = encode,
};
