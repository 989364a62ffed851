#include "sheet/ink/tool_stamps.h"

#include <string.h>

#include "compute/box.h"
#include "sheet/ink/maths.h"

static const float TICK_MS = 1000.0f / 60;
static const float TRICKLE = 0.004f; // brush-loads a millisecond from a resting brush

// At the middle setting of `flow`
static const float PUSH = 0.9f;        // the water's speed under a brush, as a share of the brush's
static const float GRAB = 0.5f;        // how fast it takes that speed up, each tick
static const float SWAY = 0.7f;        // sideways part of a brisk push. It alternates, and so sheds eddies
static const float SWAY_LENGTH = 6.5f; // in radii
static const float TWIRL = 0.7f;       // pixels a tick at the edge of a resting brush
static const float TOP_SPEED = 4;      // as in currents.glsl

// SWEEP in tools.glsl
struct sweep {
    float x, y, dir_x, dir_y, length, radius, flare, lean;
};

struct mark_params {
    struct sweep sweep;
    float tool, stroke;
    struct ink_paint paint;
    float contact, dense, bristles, wetness, passes, rests, chroma;
};

struct push_params {
    struct sweep sweep;
    float to_u, to_v, twirl, grab, fresh, reach;
};

static struct sweep sweep_of(struct ink_disc from, struct ink_disc to)
{
    float length = maths_length(to.x - from.x, to.y - from.y);
    float dir_x = length > 0 ? (to.x - from.x) / length : 1;
    float dir_y = length > 0 ? (to.y - from.y) / length : 0;
    float growth = to.radius - from.radius;
    if (fabsf(growth) >= 0.99f * length) { // one disc holds the other
        struct ink_disc larger = growth >= 0 ? to : from;
        return (struct sweep){larger.x, larger.y, dir_x, dir_y, 0, larger.radius, 0, 0};
    }
    float flare = growth / length;
    return (struct sweep){from.x, from.y,      dir_x, dir_y,
                          length, from.radius, flare, flare / sqrtf(1 - flare * flare)};
}

static void mark(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                 const struct stroke_segment *segment)
{
    struct ink_canvas *canvas = batch->canvas;
    const struct ink_tool *tool = &INK_TOOLS[load->tool];
    struct sweep sweep = sweep_of(segment->from, segment->to);
    struct mark_params params = {.sweep = sweep,
                                 .tool = (float)load->tool,
                                 .stroke = (float)stroke,
                                 .paint = colour_scaled(load->paint, INK_COUNTS),
                                 .contact = tool->contact(load, segment),
                                 .dense = load->dense,
                                 .bristles = load->noise,
                                 .wetness = 0.3f + 0.7f * load->water * load->water,
                                 .passes = fminf(sweep.length / (2 * segment->to.radius), 1),
                                 .rests = fminf(TRICKLE * segment->rest_ms, 0.5f) * load->water,
                                 .chroma = canvas->settings.chroma};
    struct compute_stamp stamp = {
        .box = box_intersection(segment_box(segment, tool->fringe), canvas_bounds(canvas, INK_WATER))};
    if (box_is_empty(stamp.box))
        return;
    memcpy(stamp.params, &params, sizeof params);
    batch_mark(batch, stroke, &stamp);
    canvas_mark_changed(canvas, stamp.box);
}

static float zigzag(float turns)
{
    return 4 * fabsf(turns - floorf(turns) - 0.5f) - 1;
}

static void push(struct stamp_batch *batch, const struct paint_load *load,
                 const struct stroke_segment *segment)
{
    struct ink_canvas *canvas = batch->canvas;
    float flow = canvas->settings.flow;
    float radius = fmaxf(segment->to.radius, 10);
    float reach = radius + fminf(0.6f * radius + 30, 55) * maths_setting_factor(flow, 0.3f, 1.6f);
    struct sweep sweep = sweep_of((struct ink_disc){segment->from.x, segment->from.y, radius},
                                  (struct ink_disc){segment->to.x, segment->to.y, radius});

    float pace = segment->speed * TICK_MS / 1000;
    // A brush with colour pushes less, so that its paint stays about where it is put. A brush with only water
    // is used to stir.
    float loaded = maths_unit(8 * load->amount);
    float strength = maths_setting_factor(flow, 0.04f, 1.5f) * load->water * maths_lerp(1, 0.3f, loaded);
    float speed = sweep.length > 0 ? strength * fminf(PUSH * pace, TOP_SPEED) *
                                         maths_clamp(segment->to.radius / 20, 0.4f, 1)
                                   : 0;
    float turns = segment->travelled / (SWAY_LENGTH * radius) + load->noise;
    float sway = SWAY * maths_setting_factor(flow, 1, 1.5f) * maths_unit(pace / 2 - 1) *
                 zigzag(turns + 0.2f * zigzag(0.37f * turns)); // eddies at uneven intervals
    float grip = GRAB * fminf(segment->ms / TICK_MS, 2 * radius / (pace + 0.1f));
    struct push_params params = {
        .sweep = sweep,
        .to_u = speed * (sweep.dir_x + sway * sweep.dir_y),
        .to_v = speed * (sweep.dir_y - sway * sweep.dir_x),
        .twirl = segment->rest_ms > 0 ? strength * (load->noise < 0.5f ? TWIRL : -TWIRL) / radius : 0,
        .grab = grip / (1 + grip),
        // A brush that pushed its own water along would leave a stroke, or the shade from a line, pale at the
        // start.
        .fresh = maths_lerp(0.45f, 0.15f, loaded),
        .reach = reach};

    struct compute_box box =
        box_intersection(segment_box(segment, reach - segment->to.radius), canvas_bounds(canvas, INK_WATER));
    if (box_is_empty(box))
        return;
    struct compute_stamp stamp = {.box = canvas_cells_of(box)};
    memcpy(stamp.params, &params, sizeof params);
    batch_push(batch, &stamp);
    tiles_add(
        &canvas->tiles, TILES_STIRRED,
        (struct compute_box){box.x0 - INK_CELL, box.y0 - INK_CELL, box.x1 + INK_CELL, box.y1 + INK_CELL});
}

void tool_stamp(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                const struct stroke_segment *segment)
{
    mark(batch, stroke, load, segment);
    if (INK_TOOLS[load->tool].stirs && segment->ms > 0)
        push(batch, load, segment);
}
