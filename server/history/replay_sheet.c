#include "history/replay_sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "history/tile_picture.h"

struct replay_state {
    struct sheet_kind kind;
    struct tile_picture *pixels;
    uint8_t *damaged;
    json_t *settings;
};

static void destroy(void *state)
{
    struct replay_state *replay = state;
    tile_picture_destroy(replay->pixels);
    json_decref(replay->settings);
    free(replay->damaged);
    free(replay);
}

static bool at_rest(void *state)
{
    (void)state;
    return true;
}

static void take_damage(void *state, uint8_t *tiles)
{
    struct replay_state *replay = state;
    for (int tile = 0; tile < replay->pixels->tile_count; tile++)
        tiles[tile] |= replay->damaged[tile];
    memset(replay->damaged, 0, replay->pixels->tile_count);
}

static void shade(void *state, const uint8_t *tiles)
{
    (void)state, (void)tiles;
}

static bool collect(void *state, bool wait, struct picture *picture)
{
    (void)wait;
    *picture = ((struct replay_state *)state)->pixels->picture;
    return true;
}

static json_t *describe(void *state)
{
    return json_deep_copy(((struct replay_state *)state)->settings);
}

struct sheet *replay_sheet_create(const struct sheet *like)
{
    const struct sheet_kind *kind = like->spec.kind;
    struct replay_state *replay = memory_new(1, sizeof *replay);
    replay->kind = (struct sheet_kind){.name = kind->name,
                                       .model = kind->model,
                                       .older_models = kind->older_models,
                                       .grammar = kind->grammar,
                                       .traits = kind->traits,
                                       .picture_scale = kind->picture_scale,
                                       .destroy = destroy,
                                       .at_rest = at_rest,
                                       .take_damage = take_damage,
                                       .shade = shade,
                                       .collect = collect,
                                       .describe = describe};
    replay->pixels = tile_picture_create(like->picture_width, like->picture_height);
    replay->damaged = memory_new(like->tile_count, 1);
    replay->settings = sheet_describe(like);

    struct sheet sheet = {.spec = like->spec,
                          .picture_width = like->picture_width,
                          .picture_height = like->picture_height,
                          .tile_count = like->tile_count,
                          .state = replay};
    sheet.spec.kind = &replay->kind;
    return memory_copy(&sheet, sizeof sheet);
}

void replay_sheet_show(struct sheet *sheet, const struct frame *frame)
{
    struct replay_state *replay = sheet->state;
    sheet->tick = frame->tick;
    const uint32_t *square = frame->pixels;
    for (int tile = 0; tile < frame->tile_count; tile++) {
        if (frame->shaded[tile]) {
            tile_picture_set(replay->pixels, tile, square, PICTURE_TILE);
            replay->damaged[tile] = 1;
            square += PICTURE_TILE * PICTURE_TILE;
        }
    }
}

bool replay_sheet_set_settings(struct sheet *sheet, json_t *settings)
{
    struct replay_state *replay = sheet->state;
    bool changed = !json_equal(settings, replay->settings);
    json_decref(replay->settings);
    replay->settings = settings;
    return changed;
}
