#include "sheet/ink/open_strokes.h"

#include <string.h>

#include "compute/box.h"
#include "sheet/ink/maths.h"
#include "sheet/ink/tool_stamps.h"

enum {
    POOL_FROM_TICKS = 15,
    POOL_UNTIL_TICKS = 165,
    // A stroke that a pinch or a palm started is cancelled soon after. So at first a brush also saves the wet
    // paint that it may push.
    EARLY_TICKS = 36,
    EARLY_MARGIN = 48, // pixels
};

static const float TICK_MS = 1000.0f / 60;

static struct open_stroke *find_stroke(struct open_strokes *strokes, uint32_t who)
{
    for (uint32_t i = 0; i < strokes->count; i++)
        if (strokes->all[i].id.who == who)
            return &strokes->all[i];
    return NULL;
}

static void forget(struct open_strokes *strokes, struct open_stroke *stroke)
{
    struct open_stroke *last = &strokes->all[--strokes->count];
    memmove(stroke, stroke + 1, (size_t)(last - stroke) * sizeof *stroke);
}

static struct ink_tasks *tasks_of(const struct open_strokes *strokes)
{
    return staging_tasks(&strokes->undo->staging);
}

// A stroke keeps its address until a task ends it, and that comes after the tasks of its segments.
struct segment_task {
    struct open_strokes *strokes;
    struct open_stroke *stroke;
    struct stroke_segment segment;
    struct paint_load load;
    uint32_t tick;
    enum entry_list list; // that is being saved
    int saved_rows;       // of blocks
};

// The rest of an event, which must wait until the tasks of a stroke's end have run.
struct event_task {
    struct open_strokes *strokes;
    struct pointer_event pointer;
    struct tool_settings settings;
};

static float distance_to(const struct stroke_segment *segment, float x, float y)
{
    float dx = segment->to.x - segment->from.x;
    float dy = segment->to.y - segment->from.y;
    x -= segment->from.x;
    y -= segment->from.y;
    float along = maths_unit((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6f));
    return maths_length(x - along * dx, y - along * dy);
}

// Saves the blocks that have a pixel within `margin` of a segment. False if it must go on in a later slice.
static bool save_near(struct segment_task *task, float margin)
{
    struct ink_undo *undo = task->strokes->undo;
    struct undo_entry *entry = undo_open_entry(undo, task->stroke->id.who);
    const struct stroke_segment *segment = &task->segment;
    const float TO_CENTRE = 0.71f * (BLOCK_SIDE - 1); // of a block, from that of its farthest pixel
    float reach = fmaxf(segment->from.radius, segment->to.radius) + margin + TO_CENTRE;
    struct compute_box box = box_intersection(segment_mark_box(segment, margin),
                                              canvas_bounds(undo->staging.batch->canvas, INK_WATER));
    if (box_is_empty(box))
        return true;
    // A mark that is `edge_only` changes no block within this radius of its start, or this far behind it.
    struct sweep sweep = sweep_of(segment->from, segment->to);
    float core = segment->edge_only ? sweep.radius - 2 * BLOCK_SIDE : 0;
    float behind = segment->edge_only ? -fabsf(sweep.lean) * sweep.radius - BLOCK_SIDE : -INFINITY;
    for (int row = box.y0 / BLOCK_SIDE + task->saved_rows; row * BLOCK_SIDE < box.y1;
         row++, task->saved_rows++) {
        if (!staging_may_save(&undo->staging))
            return false;
        for (int column = box.x0 / BLOCK_SIDE; column * BLOCK_SIDE < box.x1; column++) {
            float x = ((float)column + 0.5f) * BLOCK_SIDE, y = ((float)row + 0.5f) * BLOCK_SIDE;
            float dx = x - segment->from.x, dy = y - segment->from.y;
            if (dx * dx + dy * dy >= core * core && dx * sweep.dir_x + dy * sweep.dir_y >= behind &&
                distance_to(segment, x, y) <= reach)
                undo_save_block(undo, entry, task->list, (uint32_t)(row * undo->staging.columns + column),
                                task->tick);
        }
    }
    return true;
}

static bool save_for_undo(struct segment_task *task)
{
    if (task->list == LIST_AROUND) {
        if (!save_near(task, EARLY_MARGIN))
            return false;
        task->list = LIST_UNDER;
        task->saved_rows = 0;
    }
    return save_near(task, INK_TOOLS[task->load.tool].fringe);
}

static bool save_and_stamp(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    struct segment_task *task = arguments;
    struct open_strokes *strokes = task->strokes;
    struct open_stroke *stroke = task->stroke;
    const struct paint_load *load = &task->load;
    if (!save_for_undo(task))
        return false;
    struct compute_box box =
        tool_stamp(strokes->undo->staging.batch, stroke->id.serial, load, &task->segment);
    if (tool_has(load->tool, TOOL_STIRS))
        reservoirs_follow(strokes->reservoirs, &stroke->reservoir, stroke->id.serial, load, &task->segment);
    if (tool_has(load->tool, TOOL_MASKS) && !box_is_empty(box))
        masks_note(strokes->masks, stroke->id, box);
    return true;
}

static void stamp_segment(struct open_strokes *strokes, struct open_stroke *stroke,
                          struct stroke_segment segment, bool ending, uint32_t tick)
{
    struct paint_load load =
        paint_load_after(&stroke->load, stroke_path_usual_radius(&stroke->path), segment.travelled);
    if (tool_has(load.tool, TOOL_STIRS)) {
        stirring_follow(&stroke->stirring, &load, &segment, stroke->path.unit);
        tool_plan_stamp(&stroke->unrubbed, &load, &segment);
    }
    if (tool_has(load.tool, TOOL_EDGED) &&
        !flat_edge_follow(&stroke->edge, stroke->path.last, &stroke->stirring, ending, &segment))
        return;
    bool early = tool_has(load.tool, TOOL_STIRS) && tick - stroke->first_tick < EARLY_TICKS &&
                 segment.travelled < ink_model(load.model)->brush.early_reach;
    TASKS_ADD(tasks_of(strokes), save_and_stamp, struct segment_task, strokes, stroke, segment, load, tick,
              .list = early ? LIST_AROUND : LIST_UNDER);
}

static void draw_segment(struct open_strokes *strokes, struct open_stroke *stroke,
                         struct stroke_segment segment, uint32_t tick)
{
    int pieces = tool_has(stroke->load.tool, TOOL_EDGED)
                     ? flat_edge_pieces(&stroke->edge, stroke->path.last, &segment)
                     : 1;
    for (int i = 0; i < pieces; i++)
        stamp_segment(strokes, stroke, segment_piece(segment, i, pieces), false, tick);
}

static bool commit(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct event_task *task = arguments;
    undo_commit_stroke(task->strokes->undo, task->pointer.who, task->pointer.tick);
    forget(task->strokes, find_stroke(task->strokes, task->pointer.who));
    return true;
}

static void finish(struct open_strokes *strokes, struct open_stroke *stroke, uint32_t tick)
{
    // No second sample will confirm the pressure of a tap, or give a flat brush its angle.
    bool lacks_angle = tool_has(stroke->load.tool, TOOL_EDGED) && stroke->edge.x == 0 && stroke->edge.y == 0;
    if (stroke->path.speed < 0 || lacks_angle)
        stamp_segment(strokes, stroke, stroke_path_rest(&stroke->path, 0, 0), true, tick);
    TASKS_ADD(tasks_of(strokes), commit, struct event_task, strokes,
              .pointer = {stroke->id.who, .tick = tick});
}

// From 0 to 1.
static float noise_of(uint32_t seed, uint32_t who, uint32_t tick)
{
    uint32_t n = seed * 0x9e3779b1U + who * 0x85ebca77U + tick * 0xc2b2ae3dU;
    n = (n ^ n >> 15) * 0x2c1b3c6dU;
    return (float)(n >> 16) / 65536;
}

static struct stroke_id next_id(struct open_strokes *strokes, uint32_t who)
{
    strokes->last_serial = strokes->last_serial % (STROKE_SERIAL_LIMIT - 1) + 1;
    return (struct stroke_id){who, strokes->last_serial};
}

static int32_t free_slot(const struct open_strokes *strokes)
{
    bool taken[RESERVOIR_SLOTS] = {0};
    for (uint32_t i = 0; i < strokes->count; i++)
        taken[strokes->all[i].reservoir.slot] = true;
    int32_t slot = 0;
    while (taken[slot])
        slot++;
    return slot;
}

// Ends the painter's last stroke, or else the oldest if there is no room for another.
static void make_room(struct open_strokes *strokes, uint32_t who, uint32_t tick)
{
    struct open_stroke *stroke = find_stroke(strokes, who);
    if (stroke || strokes->count == MAX_OPEN_STROKES)
        finish(strokes, stroke ? stroke : strokes->all, tick);
}

static bool begin_stroke(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct event_task *task = arguments;
    struct open_strokes *strokes = task->strokes;
    struct pointer_event pointer = task->pointer;
    struct tool_settings settings = task->settings;
    const struct ink_canvas *canvas = strokes->undo->staging.batch->canvas;
    float noise = noise_of(canvas->seed, pointer.who, pointer.tick);
    int32_t slot = ink_model(canvas->settings.model)->brush.exchange > 0 ? free_slot(strokes) : 0;
    struct open_stroke *stroke = &strokes->all[strokes->count++];
    *stroke = (struct open_stroke){.id = next_id(strokes, pointer.who),
                                   .first_tick = pointer.tick,
                                   .last_tick = pointer.tick,
                                   .timed = pointer.has_ms,
                                   .load = {.tool = settings.tool,
                                            .model = canvas->settings.model,
                                            .amount = settings.load,
                                            .water = settings.water,
                                            .run_out = settings.run_out,
                                            .noise = noise},
                                   .reservoir = {.slot = slot}};
    INK_TOOLS[settings.tool].fill(&stroke->load, settings.rgb, canvas->settings.chroma);
    undo_begin_stroke(strokes->undo, stroke->id, pointer.tick);
    struct stroke_segment dot = stroke_path_begin(&stroke->path, settings.tool, settings.size, canvas->height,
                                                  pointer.sample, pointer.has_ms);
    draw_segment(strokes, stroke, dot, pointer.tick);
    return true;
}

void open_strokes_down(struct open_strokes *strokes, struct pointer_event pointer,
                       struct tool_settings settings)
{
    make_room(strokes, pointer.who, pointer.tick);
    TASKS_ADD(tasks_of(strokes), begin_stroke, struct event_task, strokes, pointer, .settings = settings);
}

static void extend(struct open_strokes *strokes, struct open_stroke *stroke, struct pointer_event pointer,
                   struct ink_sample sample)
{
    if (!pointer.has_ms)
        sample.ms = (float)(pointer.tick - stroke->first_tick) * TICK_MS;
    stroke->timed |= pointer.has_ms;
    bool has_pooled = !stroke->timed && pointer.tick - stroke->last_tick > POOL_FROM_TICKS;
    stroke->last_tick = pointer.tick;

    struct stroke_segment segments[PATH_MAX_SEGMENTS];
    size_t count = stroke_path_extend(&stroke->path, sample, segments);
    for (size_t i = 0; i < count; i++) {
        if (has_pooled)
            segments[i].rest_ms = 0;
        draw_segment(strokes, stroke, segments[i], pointer.tick);
    }
}

void open_strokes_move(struct open_strokes *strokes, struct pointer_event pointer)
{
    struct open_stroke *stroke = find_stroke(strokes, pointer.who);
    if (!stroke || stroke->is_drawing)
        return;
    struct ink_sample sample = pointer.sample;
    if (!pointer.has_pressure)
        sample.pressure = stroke->path.last.pressure;
    if (!pointer.has_lean) {
        sample.lean_x = stroke->path.last.lean_x;
        sample.lean_y = stroke->path.last.lean_y;
    }
    extend(strokes, stroke, pointer, sample);
}

void open_strokes_up(struct open_strokes *strokes, struct pointer_event pointer)
{
    struct open_stroke *stroke = find_stroke(strokes, pointer.who);
    if (!stroke)
        return;
    if (pointer.has_ms && !stroke->is_drawing) {
        struct ink_sample sample = stroke->path.last;
        struct stroke_segment segment =
            stroke_path_rest(&stroke->path, pointer.sample.ms - stroke->path.rest_since_ms,
                             fmaxf(pointer.sample.ms - sample.ms, 0));
        if (segment.rest_ms > 0)
            draw_segment(strokes, stroke, segment, pointer.tick);
    }
    finish(strokes, stroke, pointer.tick);
}

void open_strokes_cancel(struct open_strokes *strokes, uint32_t who, uint32_t tick)
{
    struct open_stroke *stroke = find_stroke(strokes, who);
    if (!stroke)
        return;
    undo_cancel_stroke(
        strokes->undo, who,
        tool_has(stroke->load.tool, TOOL_STIRS) && tick - stroke->first_tick <= 2 * EARLY_TICKS, tick);
    forget(strokes, stroke);
}

void open_strokes_unmask(struct open_strokes *strokes, uint32_t who, bool everyones, uint32_t tick)
{
    make_room(strokes, who, tick);
    masks_rub_off(strokes->masks, strokes->undo, next_id(strokes, who), everyones, tick);
}

// A drawing is a step to undo even if it stays empty, as the painter's page assumes.
static bool save_first_block(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct event_task *task = arguments;
    struct ink_undo *undo = task->strokes->undo;
    undo_save_block(undo, undo_open_entry(undo, task->pointer.who), LIST_UNDER, 0, task->pointer.tick);
    return true;
}

static bool begin_drawing(struct ink_tasks *tasks, void *arguments)
{
    struct event_task *task = arguments;
    struct open_strokes *strokes = task->strokes;
    uint32_t who = task->pointer.who, tick = task->pointer.tick;
    const struct ink_settings *settings = &strokes->undo->staging.batch->canvas->settings;
    struct open_stroke *stroke = &strokes->all[strokes->count++];
    *stroke = (struct open_stroke){.id = next_id(strokes, who),
                                   .first_tick = tick,
                                   .last_tick = tick,
                                   .is_drawing = true,
                                   .load = {.tool = INK_TOOL_liner, .model = settings->model},
                                   .path = {.tool = INK_TOOL_liner, .scale = 1, .unit = 1}};
    INK_TOOLS[INK_TOOL_liner].fill(&stroke->load, 0x000000, settings->chroma);
    undo_begin_stroke(strokes->undo, stroke->id, tick);
    tasks_add(tasks, save_first_block, task, sizeof *task);
    return true;
}

void open_strokes_begin_drawing(struct open_strokes *strokes, uint32_t who, uint32_t tick)
{
    make_room(strokes, who, tick);
    TASKS_ADD(tasks_of(strokes), begin_drawing, struct event_task, strokes, .pointer = {who, .tick = tick});
}

void open_strokes_add_tile(struct open_strokes *strokes, uint32_t who, const struct drawing_tile *tile,
                           uint32_t tick)
{
    const struct open_stroke *stroke = find_stroke(strokes, who);
    if (stroke && stroke->is_drawing)
        drawing_tile_lay(tile, strokes->undo, stroke->id, &stroke->load, tick);
}

static bool may_pool(const struct open_stroke *stroke, uint32_t tick)
{
    return !stroke->timed && !stroke->is_drawing && tick - stroke->last_tick <= POOL_UNTIL_TICKS;
}

void open_strokes_step(struct open_strokes *strokes, uint32_t tick)
{
    for (struct open_stroke *stroke = strokes->all; stroke < strokes->all + strokes->count; stroke++)
        if (may_pool(stroke, tick) && tick - stroke->last_tick > POOL_FROM_TICKS)
            draw_segment(
                strokes, stroke,
                stroke_path_rest(&stroke->path, (float)(tick - stroke->last_tick) * TICK_MS, TICK_MS), tick);
}

bool open_strokes_at_rest(const struct open_strokes *strokes, uint32_t tick)
{
    for (uint32_t i = 0; i < strokes->count; i++)
        if (may_pool(&strokes->all[i], tick))
            return false;
    return true;
}
