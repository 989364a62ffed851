#include "sheet/ink/ink.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/ink.h"
#include "sheet/ink/field_export.h"
#include "sheet/ink/grammar.h"
#include "sheet/ink/save.h"
#include "sheet/ink/wash.h"

_Static_assert((int)PICTURE_TILE == (int)TILE_WIDTH && PICTURE_TILE % TILE_HEIGHT == 0,
               "a picture's tile is a stack of ours");

static void ink_destroy(void *state)
{
    struct ink *ink = state;
    compute_readback_destroy(ink->picture);
    free(ink->shaded);
    brush_readings_destroy(&ink->brush_readings);
    reservoirs_destroy(&ink->reservoirs);
    undo_destroy(&ink->undo);
    canvas_destroy(&ink->canvas);
    free(ink);
}

static void *ink_create(struct compute *compute, const struct sheet_spec *spec, struct error *error)
{
    struct ink *ink = memory_new(1, sizeof *ink);
    canvas_init(&ink->canvas, compute, spec->width, spec->height, spec->seed,
                spec->model > 1 ? spec->model : 1);
    ink->batch.canvas = &ink->canvas;
    undo_init(&ink->undo, &ink->batch);
    reservoirs_init(&ink->reservoirs, &ink->batch);
    brush_readings_init(&ink->brush_readings, &ink->reservoirs);
    ink->strokes.undo = &ink->undo;
    ink->strokes.reservoirs = &ink->reservoirs;
    ink->strokes.masks = &ink->masks;
    ink->picture = compute_readback_create(ink->canvas.fields[INK_IMAGE]);
    ink->shaded =
        memory_new(picture_tiles_along(spec->width) * picture_tiles_along(spec->height), sizeof *ink->shaded);
    if (!compute_failed(compute, error))
        return ink;
    ink_destroy(ink);
    return NULL;
}

// ---- Events

static struct pointer_event pointer_event_of(const struct event *event)
{
    const double *values = event->values;
    return (struct pointer_event){.who = event->who,
                                  .tick = event->tick,
                                  .sample = {values[KEY_X], values[KEY_Y], values[KEY_PRESSURE],
                                             values[KEY_MS], values[KEY_LEAN_X], values[KEY_LEAN_Y]},
                                  .has_lean =
                                      event_gives(event, KEY_LEAN_X) || event_gives(event, KEY_LEAN_Y),
                                  .has_pressure = event_gives(event, KEY_PRESSURE),
                                  .has_ms = event_gives(event, KEY_MS)};
}

static struct tool_settings tool_settings_of(const struct event *event)
{
    const double *values = event->values;
    return (struct tool_settings){.tool = (int32_t)values[KEY_TOOL],
                                  .rgb = values[KEY_COLOR] == EVENT_WHITE ? INK_WHITE
                                                                          : (uint32_t)values[KEY_COLOR],
                                  .size = values[KEY_SIZE],
                                  .load = values[KEY_LOAD],
                                  .water = values[KEY_WATER],
                                  .run_out = values[KEY_RUN_OUT]};
}

// The radius at a firm pressure.
static double ink_reach(const struct sheet_spec *spec, const struct event *down)
{
    const float FIRM = 0.7f;
    if (down->op != INK_DOWN)
        return 0;
    struct stroke_path path;
    struct tool_settings settings = tool_settings_of(down);
    struct ink_sample sample = {.pressure = fmaxf(pointer_event_of(down).sample.pressure, FIRM)};
    return stroke_path_begin(&path, settings.tool, settings.size, spec->height, sample, false).to.radius +
           INK_TOOLS[settings.tool].fringe;
}

static void change_settings(struct ink_canvas *canvas, const struct event *event)
{
    struct ink_settings *settings = &canvas->settings;
    float *sliders[] = {
        [KEY_FLOW] = &settings->flow,     [KEY_BLEED] = &settings->bleed,   [KEY_DRY] = &settings->dry,
        [KEY_CHROMA] = &settings->chroma, [KEY_TILT_X] = &settings->tilt_x, [KEY_TILT_Y] = &settings->tilt_y};
    for (int key = 0; key < COUNT_OF(sliders); key++)
        if (sliders[key] && event_gives(event, key))
            *sliders[key] = event->values[key];
    if (event_gives(event, KEY_PAPER) && event->values[KEY_PAPER] != settings->paper)
        canvas_set_paper(canvas, (enum ink_paper)event->values[KEY_PAPER]);
    if (event_gives(event, KEY_MODEL))
        settings->model = (int32_t)event->values[KEY_MODEL];
    tiles_allow_spreading(&canvas->tiles, canvas_is_tilted(canvas));
}

static void apply_to_sheet(struct ink *ink, const struct event *event)
{
    batch_flush(&ink->batch);
    if (event->op == INK_FIX) {
        canvas_fix(&ink->canvas);
        ink->undo.staging.fixes++;
    } else if (event->op == INK_CLEAR) {
        undo_before_clear(&ink->undo, event->who, event->tick);
        canvas_clear(&ink->canvas);
    } else if (event->op == INK_UNCLEAR) {
        undo_unclear(&ink->undo, event->tick);
    } else if (event->op == INK_SEAL) {
        undo_seal(&ink->undo);
    } else {
        change_settings(&ink->canvas, event);
    }
}

static bool apply_drawing_tile(struct ink *ink, const struct event *event, struct error *error)
{
    struct drawing_tile tile;
    if (!drawing_tile_read(&tile, (int)event->values[KEY_LEFT], (int)event->values[KEY_TOP], event->text,
                           error))
        return false;
    open_strokes_add_tile(&ink->strokes, event->who, &tile, event->tick);
    return true;
}

struct history_task {
    struct ink_undo *undo;
    void (*step)(struct ink_undo *undo, uint32_t who, uint32_t tick);
    uint32_t who, tick;
};

static bool undo_or_redo(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct history_task *task = arguments;
    task->step(task->undo, task->who, task->tick);
    return true;
}

static bool ink_apply(void *state, const struct event *event, struct error *error)
{
    struct ink *ink = state;
    struct ink_tasks *tasks = &ink->canvas.tasks;
    tasks_finish(tasks);
    tasks_run_slice(tasks);
    ink->tick = event->tick;
    switch (event->op) {
    case INK_DRAWING:
        open_strokes_begin_drawing(&ink->strokes, event->who, event->tick);
        break;
    case INK_DRAWING_TILE:
        return apply_drawing_tile(ink, event, error);
    case INK_DOWN:
        open_strokes_down(&ink->strokes, pointer_event_of(event), tool_settings_of(event));
        break;
    case INK_MOVE:
        open_strokes_move(&ink->strokes, pointer_event_of(event));
        break;
    case INK_UP:
        open_strokes_up(&ink->strokes, pointer_event_of(event));
        break;
    case INK_CANCEL:
        open_strokes_cancel(&ink->strokes, event->who, event->tick);
        break;
    case INK_UNDO:
    case INK_REDO:
        open_strokes_up(&ink->strokes, (struct pointer_event){.who = event->who, .tick = event->tick});
        TASKS_ADD(tasks, undo_or_redo, struct history_task, &ink->undo,
                  event->op == INK_UNDO ? undo_step_back : undo_step_forward, event->who, event->tick);
        break;
    case INK_UNMASK:
    case INK_UNMASK_ALL:
        open_strokes_unmask(&ink->strokes, event->who, event->op == INK_UNMASK_ALL, event->tick);
        break;
    default:
        apply_to_sheet(ink, event);
    }
    return true;
}

// A task stops with budget to spare only for the GPU.
static enum sheet_work ink_work_left(void *state)
{
    const struct ink_tasks *tasks = &((struct ink *)state)->canvas.tasks;
    if (!tasks_are_pending(tasks))
        return SHEET_WORK_DONE;
    return tasks->budget > 0 ? SHEET_WORK_AWAITS_GPU : SHEET_WORK_READY;
}

static void ink_continue_work(void *state)
{
    tasks_run_slice(&((struct ink *)state)->canvas.tasks);
}

static bool ink_upgrade(void *state, const struct event *event, struct event *upgrade)
{
    if (event->op != INK_DOWN || ((struct ink *)state)->canvas.settings.model == INK_NEWEST_MODEL)
        return false;
    event_init(&INK_GRAMMAR, "set", upgrade);
    upgrade->who = event->who;
    upgrade->values[KEY_MODEL] = INK_NEWEST_MODEL;
    upgrade->given = 1U << KEY_MODEL;
    return true;
}

static json_t *ink_describe(void *state)
{
    const struct ink *ink = state;
    const struct ink_settings *settings = &ink->canvas.settings;
    const struct event_key *keys = INK_GRAMMAR.forms[INK_SET].keys;
    const double values[] = {
        [KEY_FLOW] = settings->flow,     [KEY_BLEED] = settings->bleed,  [KEY_DRY] = settings->dry,
        [KEY_CHROMA] = settings->chroma, [KEY_PAPER] = settings->paper,  [KEY_MODEL] = settings->model,
        [KEY_TILT_X] = settings->tilt_x, [KEY_TILT_Y] = settings->tilt_y};
    json_t *object =
        json_pack("{sb sb}", "cleared", undo_can_unclear(&ink->undo), "masked", ink->masks.count > 0);
    for (int key = 0; key < COUNT_OF(values); key++) {
        double as_given = floor(values[key] * 1000 + 0.5) / 1000; // before it became a float
        json_object_set_new(object, keys[key].name, event_key_json(&keys[key], as_given));
    }
    return object;
}

// Of all that is described, a stroke can change only `masked`.
static int ink_description_version(void *state)
{
    return ((struct ink *)state)->masks.count > 0;
}

static bool ink_read_brushes(void *state, struct buffer *brushes)
{
    struct ink *ink = state;
    return brush_readings_take(&ink->brush_readings, &ink->strokes, brushes);
}

// ---- Steps

static bool run_step_part(struct ink *ink, uint32_t tick)
{
    int part = ink->step_part++;
    if (part > 0)
        return wash_step_part(&ink->canvas, tick, part - 1);
    tasks_finish(&ink->canvas.tasks);
    open_strokes_step(&ink->strokes, tick);
    reservoirs_run(&ink->reservoirs);
    staging_send(&ink->undo.staging);
    return false;
}

// A smaller sheet's step is never long enough to be worth interrupting.
static bool ink_step_part(void *state, uint32_t tick)
{
    enum { MAX_UNINTERRUPTED_PIXELS = 1920 * 1200 };
    struct ink *ink = state;
    while (!run_step_part(ink, tick))
        if (ink->canvas.width * ink->canvas.height > MAX_UNINTERRUPTED_PIXELS)
            return false;
    ink->step_part = 0;
    ink->tick = tick + 1;
    return true;
}

static bool ink_at_rest(void *state)
{
    const struct ink *ink = state;
    return !tasks_are_pending(&ink->canvas.tasks) && wash_at_rest(&ink->canvas) &&
           ink->reservoirs.count == 0 && open_strokes_at_rest(&ink->strokes, ink->tick);
}

// ---- The picture

static void ink_take_damage(void *state, uint8_t *damaged)
{
    struct active_tiles *tiles = &((struct ink *)state)->canvas.tiles;
    for (int row = 0; row < tiles->rows; row++)
        for (int column = 0; column < tiles->columns; column++)
            if (tiles->countdown[TILES_STALE][row * tiles->columns + column])
                damaged[row * TILE_HEIGHT / PICTURE_TILE * tiles->columns + column] = 1;
    tiles_empty(tiles, TILES_STALE);
}

static void ink_shade(void *state, const uint8_t *tiles)
{
    struct ink *ink = state;
    struct ink_canvas *canvas = &ink->canvas;
    tasks_finish(&canvas->tasks);
    struct region unshaded = tiles_take_unshaded(&canvas->tiles, tiles, PICTURE_TILE / TILE_HEIGHT);
    size_t count = 0;
    for (int y = 0; y < canvas->height; y += PICTURE_TILE)
        for (int x = 0; x < canvas->width; x += PICTURE_TILE, tiles++) {
            if (*tiles && x > 0 && tiles[-1])
                ink->shaded[count - 1].x1 += PICTURE_TILE;
            else if (*tiles)
                ink->shaded[count++] = (struct compute_box){x, y, x + PICTURE_TILE, y + PICTURE_TILE};
        }
    struct compute_field **f = canvas->fields;
    batch_flush(&ink->batch);
    compute_run(canvas->compute,
                &(struct compute_pass){&ink_kernels.shade,
                                       {INK_LAYERS(f), f[INK_PAPER], f[INK_MARKS]},
                                       {f[INK_IMAGE]},
                                       {ink->masks.count > 0}},
                unshaded.boxes, unshaded.count);
    compute_readback_start(ink->picture, ink->shaded, count);
}

static bool ink_collect(void *state, bool wait, struct picture *picture)
{
    struct ink *ink = state;
    struct compute_view view = {0};
    bool arrived = (wait ? compute_readback_wait : compute_readback_poll)(ink->picture, &view);
    staging_poll(&ink->undo.staging); // a sheet that has just been cleared takes no more steps
    *picture = (struct picture){view.words, ink->canvas.width, ink->canvas.height, (ptrdiff_t)view.stride};
    return arrived;
}

// The field lasts only for this call, so a sheet pays nothing for it otherwise.
static bool ink_shade_paint(void *state, enum background background, uint32_t *pixels)
{
    struct ink *ink = state;
    struct ink_canvas *canvas = &ink->canvas;
    struct compute_field **f = canvas->fields;
    struct compute_field *image = compute_field_create(canvas->compute, canvas->width, canvas->height);
    tasks_finish(&canvas->tasks);
    batch_flush(&ink->batch);
    compute_run_all(canvas->compute,
                    &(struct compute_pass){&ink_kernels.shade_paint,
                                           {f[INK_LOOSE_BR], f[INK_LOOSE_YB], f[INK_DRIED_BR],
                                            f[INK_DRIED_YB], f[INK_FAST_BR], f[INK_FAST_YB], f[INK_PAPER]},
                                           {image},
                                           {background == BACKGROUND_TRANSPARENT}});
    compute_download(image, canvas_bounds(canvas, INK_IMAGE), pixels, canvas->width);
    compute_field_destroy(image);
    return !compute_failed(canvas->compute, &(struct error){0});
}

const struct sheet_kind INK_KIND = {
    .name = "ink",
    .model = INK_NEWEST_MODEL,
    .older_models = INK_NEWEST_MODEL - 1,
    .grammar = &INK_GRAMMAR,
    .field_names = INK_EXPORTED_FIELDS,
    .default_width = 1920,
    .default_height = 1080,
    .min_side = 16,
    .max_side = 4096,
    .bytes_per_cell = 40,
    .traits = {.encoder = SHEET_ENCODER_CELLS,
               .cost_follows_damage = true,
               .shared_seed = 1, // sheets of one seed and size share their paper, which is slow to make
               .own_sheet_width = 1280, // fills a tablet, and thirty fit a laptop's memory
               .own_sheet_height = 720},
    .reach = ink_reach,
    .upgrade = ink_upgrade,
    .create = ink_create,
    .destroy = ink_destroy,
    .work_left = ink_work_left,
    .continue_work = ink_continue_work,
    .apply = ink_apply,
    .step_part = ink_step_part,
    .at_rest = ink_at_rest,
    .take_damage = ink_take_damage,
    .shade = ink_shade,
    .collect = ink_collect,
    .shade_paint = ink_shade_paint,
    .save_prepare = ink_save_prepare,
    .save_begin = ink_save_begin,
    .save_continue = ink_save_continue,
    .load_part = ink_load_part,
    .share_part = ink_share_part,
    .read_field = ink_export_field,
    .describe = ink_describe,
    .description_version = ink_description_version,
    .read_brushes = ink_read_brushes,
};
