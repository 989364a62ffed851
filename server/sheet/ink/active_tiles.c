#include "sheet/ink/active_tiles.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compute/box.h"
#include "kernels/ink.h"

enum {
    // A scan's result may predate new water, so one dry scan is not enough. After two more, the quarter grid
    // has stopped changing too.
    DRY_SCANS = 3,
    SPREAD_MARGIN = 16, // pixels; as far as water goes before a scan's result is known
    STIR_TICKS = 120,   // 1 / STIR_FADE in currents.glsl, and time for the solver's scratch fields to empty
};

static const uint8_t FULL_COUNTDOWN[TILES_SET_COUNT] = {
    [TILES_WET] = DRY_SCANS, [TILES_STIRRED] = STIR_TICKS, [TILES_STALE] = 1, [TILES_UNSHADED] = 1};

static size_t tile_count(const struct active_tiles *tiles)
{
    return (size_t)tiles->columns * (size_t)tiles->rows;
}

void tiles_init(struct active_tiles *tiles, struct compute *compute, int width, int height)
{
    *tiles = (struct active_tiles){.columns = (width + TILE_WIDTH - 1) / TILE_WIDTH,
                                   .rows = (height + TILE_HEIGHT - 1) / TILE_HEIGHT};
    for (int set = 0; set < TILES_SET_COUNT; set++)
        tiles->countdown[set] = memory_new(tile_count(tiles), 1);
    tiles->boxes = memory_new(tile_count(tiles), sizeof *tiles->boxes);
    tiles->wet_scan = compute_field_create(compute, tiles->columns, tiles->rows);
    tiles->readback = compute_readback_create(tiles->wet_scan);
}

void tiles_destroy(struct active_tiles *tiles)
{
    compute_readback_destroy(tiles->readback);
    compute_field_destroy(tiles->wet_scan);
    free(tiles->boxes);
    for (int set = 0; set < TILES_SET_COUNT; set++)
        free(tiles->countdown[set]);
}

void tiles_add(struct active_tiles *tiles, enum tile_set set, struct compute_box box)
{
    int margin = set == TILES_WET && tiles->spreading ? SPREAD_MARGIN : 0;
    box = (struct compute_box){box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
    box = box_intersection(
        box, (struct compute_box){0, 0, tiles->columns * TILE_WIDTH, tiles->rows * TILE_HEIGHT});
    if (box_is_empty(box))
        return;
    for (int row = box.y0 / TILE_HEIGHT; row * TILE_HEIGHT < box.y1; row++)
        for (int column = box.x0 / TILE_WIDTH; column * TILE_WIDTH < box.x1; column++)
            tiles->countdown[set][row * tiles->columns + column] = FULL_COUNTDOWN[set];
}

void tiles_empty(struct active_tiles *tiles, enum tile_set set)
{
    memset(tiles->countdown[set], 0, tile_count(tiles));
}

bool tiles_any_in_row(const struct active_tiles *tiles, enum tile_set set, int row)
{
    for (int column = 0; column < tiles->columns; column++)
        if (tiles->countdown[set][row * tiles->columns + column])
            return true;
    return false;
}

bool tiles_any(const struct active_tiles *tiles, enum tile_set set)
{
    for (int row = 0; row < tiles->rows; row++)
        if (tiles_any_in_row(tiles, set, row))
            return true;
    return false;
}

static struct region strips(struct active_tiles *tiles, enum tile_set set, int width, int height,
                            int first_row, int row_step)
{
    size_t count = 0;
    for (int row = first_row; row < tiles->rows; row += row_step) {
        const uint8_t *countdown = tiles->countdown[set] + (ptrdiff_t)row * tiles->columns;
        for (int column = 0; column < tiles->columns; column++) {
            int first = column;
            while (column < tiles->columns && (countdown[column] || tiles->everywhere))
                column++;
            if (column > first)
                tiles->boxes[count++] =
                    (struct compute_box){first * width, row * height, column * width, (row + 1) * height};
        }
    }
    return (struct region){tiles->boxes, count};
}

void tiles_allow_spreading(struct active_tiles *tiles, bool allowed)
{
    bool begins = allowed && !tiles->spreading;
    tiles->spreading = allowed;
    if (!begins)
        return;
    struct region wet = strips(tiles, TILES_WET, TILE_WIDTH, TILE_HEIGHT, 0, 1);
    for (size_t i = 0; i < wet.count; i++)
        tiles_add(tiles, TILES_WET, wet.boxes[i]);
}

struct region tiles_region(struct active_tiles *tiles, enum tile_set set, int cell_size, int first_row,
                           int row_step)
{
    return strips(tiles, set, TILE_WIDTH / cell_size, TILE_HEIGHT / cell_size, first_row, row_step);
}

struct region tiles_take_unshaded(struct active_tiles *tiles, const uint8_t *wanted, int stack)
{
    struct compute_box *end = tiles->boxes;
    uint8_t *unshaded = tiles->countdown[TILES_UNSHADED];
    for (int row = 0; row < tiles->rows; row++)
        for (int column = 0; column < tiles->columns; column++, unshaded++) {
            if (!*unshaded || !wanted[row / stack * tiles->columns + column])
                continue;
            int x = column * TILE_WIDTH, y = row * TILE_HEIGHT;
            if (end == tiles->boxes || end[-1].x1 != x || end[-1].y0 != y)
                *end++ = (struct compute_box){x, y, x, y + TILE_HEIGHT};
            end[-1].x1 += TILE_WIDTH;
            *unshaded = 0;
        }
    return (struct region){tiles->boxes, (size_t)(end - tiles->boxes)};
}

void tiles_age(struct active_tiles *tiles)
{
    for (size_t i = 0; i < tile_count(tiles); i++) {
        tiles->countdown[TILES_STALE][i] |= tiles->countdown[TILES_WET][i] != 0;
        tiles->countdown[TILES_UNSHADED][i] |= tiles->countdown[TILES_WET][i] != 0;
        tiles->countdown[TILES_STIRRED][i] -= tiles->countdown[TILES_STIRRED][i] != 0;
    }
}

// Only the wet set is scanned.
static void read_wet_scan(struct active_tiles *tiles, struct compute_view found)
{
    uint8_t *countdown = tiles->countdown[TILES_WET];
    struct compute_box *wet = tiles->boxes;
    for (int row = 0; row < tiles->rows; row++)
        for (int column = 0; column < tiles->columns; column++, countdown++) {
            int x = column * TILE_WIDTH, y = row * TILE_HEIGHT;
            if (*countdown && found.words[(size_t)row * found.stride + (size_t)column])
                *wet++ = (struct compute_box){x, y, x + TILE_WIDTH, y + TILE_HEIGHT};
            *countdown -= *countdown != 0;
        }
    while (wet > tiles->boxes)
        tiles_add(tiles, TILES_WET, *--wet);
}

void tiles_scan_wet(struct active_tiles *tiles, struct compute *compute, struct compute_field *wettest)
{
    struct compute_view found;
    if (tiles->scanning) {
        if (!(tiles->spreading ? compute_readback_wait : compute_readback_poll)(tiles->readback, &found))
            return;
        read_wet_scan(tiles, found);
    }
    struct region wet = strips(tiles, TILES_WET, 1, 1, 0, 1);
    struct compute_pass pass = {
        &ink_kernels.find_wet_tiles, {wettest}, {tiles->wet_scan}, {TILE_WIDTH / 4.0f, TILE_HEIGHT / 4.0f}};
    compute_run(compute, &pass, wet.boxes, wet.count);
    compute_readback_start(tiles->readback, &(struct compute_box){0, 0, tiles->columns, tiles->rows}, 1);
    tiles->scanning = true;
}
