#include "sheet/ink/ink.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/ink.h"
#include "sheet/ink/fields.h"
#include "sheet/ink/grammar.h"
#include "sheet/ink/state.h"
#include "sheet/ink/wash.h"

_Static_assert((int)PICTURE_TILE == (int)TILE_WIDTH && PICTURE_TILE % TILE_HEIGHT == 0,
               "a picture's tile is a stack of ours");

static void ink_destroy(void *state)
{
    struct ink *ink = state;
    compute_readback_destroy(ink->picture);
    free(ink->shaded);
    history_destroy(&ink->history);
    medium_destroy(&ink->medium);
    free(ink);
}

static void *ink_create(struct compute *compute, const struct sheet_spec *spec, struct error *error)
{
    struct ink *ink = memory_new(1, sizeof *ink);
    medium_init(&ink->medium, compute, spec->width, spec->height, spec->seed);
    ink->batch.medium = &ink->medium;
    history_init(&ink->history, &ink->batch);
    ink->hands.history = &ink->history;
    ink->picture = compute_readback_create(ink->medium.fields[INK_IMAGE]);
    ink->shaded =
        memory_new(picture_tiles_along(spec->width) * picture_tiles_along(spec->height), sizeof *ink->shaded);
    if (!compute_failed(compute, error))
        return ink;
    ink_destroy(ink);
    return NULL;
}

// ---- Events

static struct ink_touch touch_of(const struct event *event)
{
    const double *values = event->values;
    return (struct ink_touch){.who = event->who,
                              .tick = event->tick,
                              .sample = {values[KEY_X], values[KEY_Y], values[KEY_PRESSURE], values[KEY_MS]},
                              .has_pressure = event_gives(event, KEY_PRESSURE),
                              .has_ms = event_gives(event, KEY_MS)};
}

static struct ink_choice choice_of(const struct event *event)
{
    const double *values = event->values;
    return (struct ink_choice){.tool = (enum ink_tool)values[KEY_TOOL],
                               .rgb =
                                   values[KEY_COLOR] == EVENT_WHITE ? INK_WHITE : (uint32_t)values[KEY_COLOR],
                               .size = values[KEY_SIZE],
                               .load = values[KEY_LOAD],
                               .water = values[KEY_WATER]};
}

// As far as a firm hand takes it.
static double ink_reach(const struct sheet_spec *spec, const struct event *down)
{
    const float FIRM = 0.7f;
    struct ink_stroke stroke;
    struct ink_choice choice = choice_of(down);
    struct ink_sample sample = {.pressure = fmaxf(touch_of(down).sample.pressure, FIRM)};
    return stroke_begin(&stroke, choice.tool, choice.size, spec->height, sample, false).to.radius +
           tools_fringe(choice.tool);
}

static void change_settings(struct ink_medium *medium, const struct event *event)
{
    struct ink_settings *settings = &medium->settings;
    float *dials[] = {[KEY_FLOW] = &settings->flow,
                      [KEY_BLEED] = &settings->bleed,
                      [KEY_DRY] = &settings->dry,
                      [KEY_CHROMA] = &settings->chroma};
    for (int key = 0; key < COUNT_OF(dials); key++)
        if (event_gives(event, key))
            *dials[key] = event->values[key];
    if (event_gives(event, KEY_PAPER) && event->values[KEY_PAPER] != settings->paper)
        medium_set_paper(medium, (enum ink_paper)event->values[KEY_PAPER]);
}

static void apply_to_sheet(struct ink *ink, const struct event *event)
{
    batch_flush(&ink->batch);
    if (event->op == INK_FIX) {
        medium_fix(&ink->medium);
        ink->history.shelf.fixes++;
    } else if (event->op == INK_CLEAR) {
        history_note_clear(&ink->history, event->who, event->tick);
        medium_clear(&ink->medium);
    } else if (event->op == INK_UNCLEAR) {
        history_unclear(&ink->history, event->tick);
    } else if (event->op == INK_SEAL) {
        history_seal(&ink->history);
    } else {
        change_settings(&ink->medium, event);
    }
}

static bool ink_apply(void *state, const struct event *event, struct error *error)
{
    (void)error; // whatever passes the grammar has a meaning
    struct ink *ink = state;
    ink->tick = event->tick;
    switch (event->op) {
    case INK_DOWN:
        hands_down(&ink->hands, touch_of(event), choice_of(event));
        break;
    case INK_MOVE:
        hands_move(&ink->hands, touch_of(event));
        break;
    case INK_UP:
        hands_up(&ink->hands, touch_of(event));
        break;
    case INK_CANCEL:
        hands_cancel(&ink->hands, event->who, event->tick);
        break;
    case INK_UNDO:
    case INK_REDO:
        hands_up(&ink->hands, (struct ink_touch){.who = event->who, .tick = event->tick});
        (event->op == INK_UNDO ? history_undo : history_redo)(&ink->history, event->who, event->tick);
        break;
    default:
        apply_to_sheet(ink, event);
    }
    return true;
}

static json_t *ink_describe(void *state)
{
    const struct ink *ink = state;
    const struct ink_settings *settings = &ink->medium.settings;
    const struct event_key *keys = INK_GRAMMAR.forms[INK_SET].keys;
    const double values[] = {[KEY_FLOW] = settings->flow,
                             [KEY_BLEED] = settings->bleed,
                             [KEY_DRY] = settings->dry,
                             [KEY_CHROMA] = settings->chroma,
                             [KEY_PAPER] = settings->paper};
    json_t *object = json_pack("{sb}", "cleared", history_can_unclear(&ink->history));
    for (int key = 0; key < COUNT_OF(values); key++) {
        double as_given = (int)(values[key] * 1000 + 0.5) / 1000.0; // before it became a float
        json_object_set_new(object, keys[key].name, event_key_json(&keys[key], as_given));
    }
    return object;
}

// ---- Steps

static void ink_step(void *state, uint32_t tick)
{
    struct ink *ink = state;
    hands_linger(&ink->hands, tick);
    shelf_send(&ink->history.shelf);
    wash_step(&ink->medium, tick);
    ink->tick = tick + 1;
}

static bool ink_at_rest(void *state)
{
    const struct ink *ink = state;
    return wash_at_rest(&ink->medium) && hands_at_rest(&ink->hands, ink->tick);
}

// ---- The picture

static void ink_take_damage(void *state, uint8_t *damaged)
{
    struct ink_tiles *tiles = &((struct ink *)state)->medium.tiles;
    for (int row = 0; row < tiles->rows; row++)
        for (int column = 0; column < tiles->columns; column++)
            if (tiles->life[TILES_STALE][row * tiles->columns + column])
                damaged[row * TILE_HEIGHT / PICTURE_TILE * tiles->columns + column] = 1;
    tiles_empty(tiles, TILES_STALE);
}

static void ink_shade(void *state, const uint8_t *tiles)
{
    struct ink *ink = state;
    struct ink_medium *medium = &ink->medium;
    struct region unshaded = tiles_take_unshaded(&medium->tiles, tiles, PICTURE_TILE / TILE_HEIGHT);
    size_t count = 0;
    for (int y = 0; y < medium->height; y += PICTURE_TILE)
        for (int x = 0; x < medium->width; x += PICTURE_TILE, tiles++) {
            if (*tiles && x > 0 && tiles[-1])
                ink->shaded[count - 1].x1 += PICTURE_TILE;
            else if (*tiles)
                ink->shaded[count++] = (struct compute_box){x, y, x + PICTURE_TILE, y + PICTURE_TILE};
        }
    struct compute_field **f = medium->fields;
    batch_flush(&ink->batch);
    compute_run(
        medium->compute,
        &(struct compute_pass){&ink_kernels.shade, {INK_LAYERS(f), f[INK_PAPER]}, {f[INK_IMAGE]}, {0}},
        unshaded.boxes, unshaded.count);
    compute_readback_start(ink->picture, ink->shaded, count);
}

static bool ink_collect(void *state, bool wait, struct picture *picture)
{
    struct ink *ink = state;
    struct compute_view view = {0};
    bool arrived = (wait ? compute_readback_wait : compute_readback_poll)(ink->picture, &view);
    *picture = (struct picture){view.words, ink->medium.width, ink->medium.height, (ptrdiff_t)view.stride};
    return arrived;
}

const struct sheet_kind INK_KIND = {
    .name = "ink",
    .model = 1,
    .grammar = &INK_GRAMMAR,
    .field_names = FIELDS_NAMES,
    .default_width = 1920,
    .default_height = 1080,
    .min_side = 16,
    .max_side = 4096,
    .traits = {.encoder = SHEET_ENCODER_CELLS,
               .cost_follows_damage = true,
               .shared_seed = 1, // sheets of one seed and size share their paper, which is slow to make
               .own_sheet_width = 1280, // fills a tablet, and thirty fit a laptop's memory
               .own_sheet_height = 720},
    .reach = ink_reach,
    .create = ink_create,
    .destroy = ink_destroy,
    .apply = ink_apply,
    .step = ink_step,
    .at_rest = ink_at_rest,
    .take_damage = ink_take_damage,
    .shade = ink_shade,
    .collect = ink_collect,
    .save_prepare = state_save_prepare,
    .save_begin = state_save_begin,
    .save_continue = state_save_continue,
    .load_part = state_load_part,
    .read_field = fields_read,
    .describe = ink_describe,
};
