#include "history/replay_sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "history/tile_picture.h"

struct screen {
    struct sheet_kind kind;
    struct tile_picture *tiles_held;
    uint8_t *damaged;
    json_t *settings;
};

static void destroy(void *state)
{
    struct screen *screen = state;
    tile_picture_destroy(screen->tiles_held);
    json_decref(screen->settings);
    free(screen->damaged);
    free(screen);
}

static bool at_rest(void *state)
{
    (void)state;
    return true;
}

static void take_damage(void *state, uint8_t *tiles)
{
    struct screen *screen = state;
    for (int tile = 0; tile < screen->tiles_held->tile_count; tile++)
        tiles[tile] |= screen->damaged[tile];
    memset(screen->damaged, 0, screen->tiles_held->tile_count);
}

static void shade(void *state, const uint8_t *tiles)
{
    (void)state, (void)tiles;
}

static bool collect(void *state, bool wait, struct picture *picture)
{
    (void)wait;
    *picture = ((struct screen *)state)->tiles_held->picture;
    return true;
}

static json_t *describe(void *state)
{
    return json_deep_copy(((struct screen *)state)->settings);
}

struct sheet *replay_sheet_create(const struct sheet *like)
{
    const struct sheet_kind *kind = like->spec.kind;
    struct screen *screen = memory_new(1, sizeof *screen);
    screen->kind = (struct sheet_kind){.name = kind->name,
                                       .model = kind->model,
                                       .grammar = kind->grammar,
                                       .traits = kind->traits,
                                       .picture_scale = kind->picture_scale,
                                       .destroy = destroy,
                                       .at_rest = at_rest,
                                       .take_damage = take_damage,
                                       .shade = shade,
                                       .collect = collect,
                                       .describe = describe};
    screen->tiles_held = tile_picture_create(like->picture_width, like->picture_height);
    screen->damaged = memory_new(like->tile_count, 1);
    screen->settings = sheet_describe(like);

    struct sheet sheet = {.spec = like->spec,
                          .picture_width = like->picture_width,
                          .picture_height = like->picture_height,
                          .tile_count = like->tile_count,
                          .state = screen};
    sheet.spec.kind = &screen->kind;
    return memory_copy(&sheet, sizeof sheet);
}

void replay_sheet_show(struct sheet *sheet, const struct frame *frame)
{
    struct screen *screen = sheet->state;
    sheet->tick = frame->tick;
    const uint32_t *square = frame->pixels;
    for (int tile = 0; tile < frame->tile_count; tile++) {
        if (frame->shaded[tile]) {
            tile_picture_set(screen->tiles_held, tile, square, PICTURE_TILE);
            screen->damaged[tile] = 1;
            square += PICTURE_TILE * PICTURE_TILE;
        }
    }
}

bool replay_sheet_describe(struct sheet *sheet, json_t *settings)
{
    struct screen *screen = sheet->state;
    bool changed = !json_equal(settings, screen->settings);
    json_decref(screen->settings);
    screen->settings = settings;
    return changed;
}
