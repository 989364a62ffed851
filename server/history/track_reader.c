#include "history/track_reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/jpeg.h"
#include "history/tile_picture.h"
#include "sheet/spec.h"

static const uint32_t PAPER_COLOR = 0xeef3f5; // the colour of paper, for a sheet that has no track yet

struct track_reader {
    const struct branch_reader *branch_reader;
    struct jpeg_reader *jpeg;
    struct tile_picture *pixels;
    int64_t tick; // that it shows, or -1
    uint32_t pictured_tick;

    uint8_t *drawn; // in this seek
    int drawn_count;
};

struct track_reader *track_reader_open(const struct branch_reader *branch_reader,
                                       const struct sheet_spec *spec)
{
    struct track_reader *track = memory_new(1, sizeof *track);
    track->branch_reader = branch_reader;
    track->jpeg = jpeg_reader_create();
    int scale = sheet_spec_picture_scale(spec);
    track->pixels = tile_picture_create(spec->width * scale, spec->height * scale);
    track->tick = -1;
    track->drawn = memory_new(track->pixels->tile_count, 1);
    return track;
}

void track_reader_close(struct track_reader *track)
{
    if (!track)
        return;
    jpeg_reader_destroy(track->jpeg);
    tile_picture_destroy(track->pixels);
    free(track->drawn);
    free(track);
}

struct picture track_reader_picture(const struct track_reader *track)
{
    return track->pixels->picture;
}

uint32_t track_reader_pictured_tick(const struct track_reader *track)
{
    return track->pictured_tick;
}

static void draw_tile(struct track_reader *track, int tile, const uint32_t *square, ptrdiff_t stride)
{
    tile_picture_set(track->pixels, tile, square, stride);
    track->drawn[tile] = 1;
    track->drawn_count++;
}

// Strips come newest first, so a tile that is already drawn is newer than the strip's.
static bool draw_strip(const struct strip_record *strip, void *context, bool *enough, struct error *error)
{
    struct track_reader *track = context;
    int count = (int)(strip->tiles.size / sizeof(uint16_t));
    const uint32_t *column = NULL;
    if (track->drawn_count == 0)
        track->pictured_tick = strip->tick;
    for (int i = 0; i < count; i++) {
        int tile = strip->tiles.bytes[2 * i] | strip->tiles.bytes[2 * i + 1] << 8;
        if (tile >= track->pixels->tile_count || count > STRIP_MAX_TILES)
            return error_set(error, "the picture track is damaged at tick %u", strip->tick);
        if (track->drawn[tile])
            continue;
        if (!column && !(column = jpeg_read(track->jpeg, &strip->image, PICTURE_TILE, count * PICTURE_TILE)))
            return error_set(error, "the picture track is damaged at tick %u", strip->tick);
        draw_tile(track, tile, column + i * PICTURE_TILE * PICTURE_TILE, PICTURE_TILE);
    }
    *enough = track->drawn_count == track->pixels->tile_count;
    return true;
}

static void blank_the_rest(struct track_reader *track)
{
    uint32_t row[PICTURE_TILE];
    for (int x = 0; x < PICTURE_TILE; x++)
        row[x] = PAPER_COLOR;
    for (int tile = 0; tile < track->pixels->tile_count; tile++)
        if (!track->drawn[tile])
            draw_tile(track, tile, row, 0);
}

bool track_reader_seek(struct track_reader *track, uint32_t tick, uint8_t *changed, struct error *error)
{
    if (tick == track->tick)
        return true;
    uint32_t first = tick > track->tick ? (uint32_t)(track->tick + 1) : 0;
    memset(track->drawn, 0, track->pixels->tile_count);
    track->drawn_count = 0;
    if (first == 0)
        track->pictured_tick = 0;
    bool read = branch_reader_read_strips(track->branch_reader, first, tick, draw_strip, track, error);
    if (first == 0)
        blank_the_rest(track);
    track->tick = read ? (int64_t)tick : -1;
    for (int tile = 0; changed && tile < track->pixels->tile_count; tile++)
        changed[tile] |= track->drawn[tile];
    return read;
}
