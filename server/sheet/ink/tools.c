#include "sheet/ink/tools.h"

#include <string.h>

#include "compute/box.h"
#include "sheet/ink/maths.h"

static const float TICK_MS = 1000.0f / 60;
static const float PEN_STRENGTH =
    2.1f; // a line is narrow, and must be deeper than a wash to look the same colour
static const float BLACK_RESERVE = 3.9f; // black holds this much more again, for water to draw out
static const float GRAPHITE = 0.5f;      // strength of a black pencil
static const float TRICKLE = 0.004f;     // brush-loads a millisecond from a resting brush

static const float LANDING_SPEED_SHARE = 0.45f; // that of a brisk stroke

// At the middle setting of `flow`
static const float PUSH = 0.9f; // the water's speed under a brush, as a share of the brush's
static const float GRAB = 0.5f; // how fast it takes that speed up, each tick
static const float SWAY =
    0.7f; // sideways part of a brisk push; it changes side as the brush travels and so sheds eddies
static const float SWAY_LENGTH = 6.5f; // in radii
static const float TWIRL = 0.7f;       // pixels a tick at the edge of a resting brush
static const float TOP_SPEED = 4;      // as in flow.glsl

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

static struct ink_paint scaled(struct ink_paint paint, float factor)
{
    return (struct ink_paint){factor * paint.blue, factor * paint.rose, factor * paint.yellow,
                              factor * paint.body};
}

struct paint_load tools_load(enum ink_tool tool, uint32_t rgb, float amount, float water, float noise)
{
    struct paint_load load = {.tool = tool, .amount = amount, .water = water, .noise = noise};
    float darkness = colour_darkness(rgb);
    if (tool == INK_BRUSH) {
        load.paint = colour_wash(rgb, amount);
    } else if (tool == INK_PENCIL) {
        load.paint = colour_wash(rgb, maths_lerp(1, GRAPHITE, darkness));
        load.dense = 0.4f;
    } else if (tool == INK_PEN || tool == INK_LINER) {
        load.paint = scaled(colour_wash(rgb, 1), PEN_STRENGTH + BLACK_RESERVE * darkness);
        load.dense = rgb == INK_WHITE ? 0 : maths_lerp(0.6f, 1, sqrtf(darkness));
    }
    return load;
}

float tools_fringe(enum ink_tool tool)
{
    return tool == INK_BRUSH ? 4 : 1;
}

struct compute_box tools_box(const struct stroke_segment *segment, float margin)
{
    float reach = fmaxf(segment->from.radius, segment->to.radius) + margin;
    return (struct compute_box){(int32_t)floorf(fminf(segment->from.x, segment->to.x) - reach),
                                (int32_t)floorf(fminf(segment->from.y, segment->to.y) - reach),
                                (int32_t)floorf(fmaxf(segment->from.x, segment->to.x) + reach) + 1,
                                (int32_t)floorf(fmaxf(segment->from.y, segment->to.y) + reach) + 1};
}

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

// How deep into the paper's tooth the tool reaches.
static float contact_of(const struct paint_load *load, const struct stroke_segment *segment)
{
    float speed_share = segment->speed / (segment->speed + 900);
    switch (load->tool) {
    case INK_PEN:
        return 0.95f + 0.6f * segment->pressure - 0.4f * speed_share;
    case INK_LINER:
        return 1.4f;
    case INK_PENCIL:
        return 0.3f + 0.65f * segment->pressure;
    case INK_BRUSH:
        // Speed is unknown as a brush lands, and a dry one must not start with a solid disc.
        if (segment->rest_ms == 0)
            speed_share =
                fmaxf(speed_share,
                      LANDING_SPEED_SHARE * maths_unit(1.5f - segment->travelled / (2 * segment->to.radius)));
        return 1 - maths_unit((1 - load->water) * (0.8f + 0.6f * speed_share - 0.3f * segment->pressure));
    default:
        return segment->pressure;
    }
}

static void mark(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                 const struct stroke_segment *segment)
{
    struct ink_canvas *canvas = batch->canvas;
    struct sweep sweep = sweep_of(segment->from, segment->to);
    struct mark_params params = {.sweep = sweep,
                                 .tool = (float)load->tool,
                                 .stroke = (float)stroke,
                                 .paint = scaled(load->paint, INK_COUNTS),
                                 .contact = contact_of(load, segment),
                                 .dense = load->dense,
                                 .bristles = load->noise,
                                 .wetness = 0.3f + 0.7f * load->water * load->water,
                                 .passes = fminf(sweep.length / (2 * segment->to.radius), 1),
                                 .rests = fminf(TRICKLE * segment->rest_ms, 0.5f) * load->water,
                                 .chroma = canvas->settings.chroma};
    struct compute_stamp stamp = {.box = box_intersection(tools_box(segment, tools_fringe(load->tool)),
                                                          canvas_bounds(canvas, INK_WATER))};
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
    // A painter with colour on the brush means it to stay about where it is put; one with water means to
    // stir.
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
        box_intersection(tools_box(segment, reach - segment->to.radius), canvas_bounds(canvas, INK_WATER));
    if (box_is_empty(box))
        return;
    struct compute_stamp stamp = {.box = canvas_cells_of(box)};
    memcpy(stamp.params, &params, sizeof params);
    batch_push(batch, &stamp);
    tiles_add(
        &canvas->tiles, TILES_STIRRED,
        (struct compute_box){box.x0 - INK_CELL, box.y0 - INK_CELL, box.x1 + INK_CELL, box.y1 + INK_CELL});
}

void tools_apply(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                 const struct stroke_segment *segment)
{
    mark(batch, stroke, load, segment);
    if (load->tool == INK_BRUSH && segment->ms > 0)
        push(batch, load, segment);
}
