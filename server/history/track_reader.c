#include "history/track_reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/jpeg.h"
#include "history/tile_picture.h"
#include "sheet/spec.h"

static const uint32_t UNRECORDED = 0xeef3f5; // the colour of paper, for a sheet that has no track yet

struct track {
    const struct branch_reader *branch_reader;
    struct jpeg_reader *reader;
    struct tile_picture *tiles_held;
    int64_t tick; // that it shows, or -1
    uint32_t pictured_tick;

    uint8_t *drawn; // in this seek
    int drawn_count;
};

struct track *track_open(const struct branch_reader *branch_reader, const struct sheet_spec *spec)
{
    struct track *track = memory_new(1, sizeof *track);
    track->branch_reader = branch_reader;
    track->reader = jpeg_reader_create();
    int scale = sheet_spec_picture_scale(spec);
    track->tiles_held = tile_picture_create(spec->width * scale, spec->height * scale);
    track->tick = -1;
    track->drawn = memory_new(track->tiles_held->tile_count, 1);
    return track;
}

void track_close(struct track *track)
{
    if (!track)
        return;
    jpeg_reader_destroy(track->reader);
    tile_picture_destroy(track->tiles_held);
    free(track->drawn);
    free(track);
}

struct picture track_picture(const struct track *track)
{
    return track->tiles_held->picture;
}

uint32_t track_pictured_tick(const struct track *track)
{
    return track->pictured_tick;
}

static void draw_tile(struct track *track, int tile, const uint32_t *square, ptrdiff_t stride)
{
    tile_picture_set(track->tiles_held, tile, square, stride);
    track->drawn[tile] = 1;
    track->drawn_count++;
}

// Strips come newest first, so a tile that is already drawn is newer than the strip's.
static bool draw_strip(const struct strip_record *strip, void *context, bool *enough, struct error *error)
{
    struct track *track = context;
    int count = (int)(strip->tiles.size / sizeof(uint16_t));
    const uint32_t *column = NULL;
    if (track->drawn_count == 0)
        track->pictured_tick = strip->tick;
    for (int i = 0; i < count; i++) {
        int tile = strip->tiles.bytes[2 * i] | strip->tiles.bytes[2 * i + 1] << 8;
        if (tile >= track->tiles_held->tile_count || count > STRIP_MAX_TILES)
            return error_set(error, "the picture track is damaged at tick %u", strip->tick);
        if (track->drawn[tile])
            continue;
        if (!column &&
            !(column = jpeg_read(track->reader, &strip->image, PICTURE_TILE, count * PICTURE_TILE)))
            return error_set(error, "the picture track is damaged at tick %u", strip->tick);
        draw_tile(track, tile, column + i * PICTURE_TILE * PICTURE_TILE, PICTURE_TILE);
    }
    *enough = track->drawn_count == track->tiles_held->tile_count;
    return true;
}

static void blank_the_rest(struct track *track)
{
    uint32_t row[PICTURE_TILE];
    for (int x = 0; x < PICTURE_TILE; x++)
        row[x] = UNRECORDED;
    for (int tile = 0; tile < track->tiles_held->tile_count; tile++)
        if (!track->drawn[tile])
            draw_tile(track, tile, row, 0);
}

bool track_seek(struct track *track, uint32_t tick, uint8_t *changed, struct error *error)
{
    if (tick == track->tick)
        return true;
    uint32_t first = tick > track->tick ? (uint32_t)(track->tick + 1) : 0;
    memset(track->drawn, 0, track->tiles_held->tile_count);
    track->drawn_count = 0;
    if (first == 0)
        track->pictured_tick = 0;
    bool read = branch_reader_read_strips(track->branch_reader, first, tick, draw_strip, track, error);
    if (first == 0)
        blank_the_rest(track);
    track->tick = read ? (int64_t)tick : -1;
    for (int tile = 0; changed && tile < track->tiles_held->tile_count; tile++)
        changed[tile] |= track->drawn[tile];
    return read;
}
