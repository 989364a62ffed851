#include "sheet/ink/tool_stamps.h"

#include <string.h>

#include "compute/box.h"
#include "sheet/ink/dispersion.h"
#include "sheet/ink/maths.h"
#include "sheet/ink/stirring.h"

static const float TICK_MS = 1000.0f / 60;
static const float TRICKLE = 0.004f; // brush-loads a millisecond from a resting brush

// At the middle setting of `flow`
static const float PUSH = 0.9f;        // the water's speed under a brush, as a share of the brush's
static const float GRAB = 0.5f;        // how fast it takes that speed up, each tick
static const float SWAY = 0.7f;        // sideways part of a brisk push. It alternates, and so sheds eddies
static const float SWAY_LENGTH = 6.5f; // in radii
static const float TWIRL = 0.7f;       // pixels a tick at the edge of a resting brush
static const float TOP_SPEED = 4;      // as in currents.glsl

static const float CHARGE = 1.2f;    // `charge`, until a stroke turns back to mix
static const float MASS_TONE = 0.9f; // `deepens` at a full load

struct mark_params {
    struct sweep sweep;
    float tool, stroke;
    struct ink_paint paint;
    float contact;  // 1 or more if it reaches into the paper's deepest pits
    float dense;    // as in struct paint_load
    float bristles; // the phase of a dry brush's streaks
    float wetness;  // the water that it lays
    float passes;   // how much of its own width it has rubbed over. Below 0, only its leading edge counts
    float rests;    // the water that it lets down by lingering
    float chroma;   // how much of the warm dyes of black the paper keeps back
    float soluble, lift, loosens;
    float charge;  // the doses to which it tops up its colour within another that is wet; 0 treats them alike
    float deepens; // the black that it adds to a neutral mixture, as a share of what that lacks
    float bridge, paint_first, grit_lifts; // these, and the three from `soluble`, are as in struct ink_model
    float edge_along, edge_across;         // a flat brush's edge, relative to the sweep
    float seed;                            // of the pattern of a spatter, or of salt
};

struct push_params {
    struct sweep sweep;
    float to_u, to_v, twirl, grab, fresh, reach;
};

// Even a pale colour must spare an outline.
static float tint_of(const struct paint_load *load)
{
    return maths_unit(3 * paint_load_share(load));
}

void tool_plan_stamp(float *unrubbed, const struct paint_load *load, struct stroke_segment *segment)
{
    const float BROAD = 30; // pixels of radius
    struct sweep sweep = sweep_of(segment->from, segment->to);
    bool is_plain = !tool_has(load->tool, TOOL_EDGED) && tint_of(load) == 1 && segment->rest_ms == 0 &&
                    INK_TOOLS[load->tool].contact(load, segment) >= 1;
    segment->edge_only = is_plain && sweep.length > 0 && sweep.radius >= BROAD && segment->travelled > 0 &&
                         *unrubbed + sweep.length < ink_model(load->model)->brush.rub_spacing * sweep.radius;
    segment->unrubbed = *unrubbed;
    *unrubbed = segment->edge_only ? *unrubbed + sweep.length : 0;
}

static struct compute_box mark(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                               const struct stroke_segment *segment)
{
    struct ink_canvas *canvas = batch->canvas;
    const struct ink_tool *tool = &INK_TOOLS[load->tool];
    const struct ink_model *model = ink_model(load->model);
    struct sweep sweep = sweep_of(segment->from, segment->to);
    float thick = load->amount * load->amount;
    float tinted = tint_of(load);
    struct mark_params params = {
        .sweep = sweep,
        .tool = (float)load->tool,
        .stroke = (float)stroke,
        .paint = colour_scaled(load->paint, INK_COUNTS),
        .contact = tool->contact(load, segment),
        .dense = load->dense,
        .bristles = load->noise,
        .wetness = paint_load_wetness(load),
        .passes =
            segment->edge_only ? -1 : fminf((sweep.length + segment->unrubbed) / (2 * segment->to.radius), 1),
        .rests = fminf(TRICKLE * segment->rest_ms, 0.5f) * load->water,
        .chroma = canvas->settings.chroma * model->wash.dye_held,
        .soluble = model->pen.soluble,
        .lift = maths_lerp(model->brush.clean_lift, model->brush.loaded_lift, tinted),
        .loosens = model->brush.loosens,
        .charge = model->brush.charge * maths_lerp(CHARGE, 1, segment->mixing),
        .deepens = MASS_TONE * thick * thick,
        .bridge = model->brush.bridge,
        .paint_first = model->sponge.paint_first,
        .grit_lifts = model->wash.grit_lifts,
        .edge_along = segment->edge_x * sweep.dir_x + segment->edge_y * sweep.dir_y,
        .edge_across = segment->edge_x * sweep.dir_y - segment->edge_y * sweep.dir_x,
        .seed = floorf(load->noise * 65536) * 16};
    struct compute_stamp stamp = {
        .box = box_intersection(segment_mark_box(segment, tool->fringe), canvas_bounds(canvas, INK_WATER))};
    if (box_is_empty(stamp.box))
        return stamp.box;
    memcpy(stamp.params, &params, sizeof params);
    batch_mark(batch, stroke, &stamp);
    canvas_mark_changed(canvas, stamp.box);
    if (tool_has(load->tool, TOOL_SALTS))
        canvas->settings.salt_ticks = INK_SALT_TICKS;
    return stamp.box;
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
    float stirring = fmaxf(stirring_at_flow(segment, flow), ink_model(load->model)->brush.straight_push);
    if (stirring == 0)
        return;
    float radius = fmaxf(segment->to.radius, 10);
    float reach = radius + fminf(0.6f * radius + 30, 55) * maths_setting_factor(flow, 0.3f, 1.6f);
    struct sweep sweep = sweep_of((struct ink_disc){segment->from.x, segment->from.y, radius},
                                  (struct ink_disc){segment->to.x, segment->to.y, radius});

    float pace = segment->speed * TICK_MS / 1000;
    // A brush with colour pushes less, so that its paint stays about where it is put. A brush with only water
    // is used to stir.
    float loaded = paint_load_share(load);
    float strength =
        stirring * maths_setting_factor(flow, 0.04f, 1.5f) * load->water * maths_lerp(1, 0.3f, loaded);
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
        .fresh = maths_lerp(ink_model(load->model)->brush.fresh_push, 0.15f, loaded),
        .reach = reach};

    struct compute_box box =
        box_intersection(segment_box(segment, reach - segment->to.radius), canvas_bounds(canvas, INK_WATER));
    if (box_is_empty(box))
        return;
    struct compute_stamp stamp = {.box = canvas_cells_of(box)};
    memcpy(stamp.params, &params, sizeof params);
    batch_add(batch, BATCH_PUSHES, &stamp);
    tiles_add(
        &canvas->tiles, TILES_STIRRED,
        (struct compute_box){box.x0 - INK_CELL, box.y0 - INK_CELL, box.x1 + INK_CELL, box.y1 + INK_CELL});
}

struct compute_box tool_stamp(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                              const struct stroke_segment *segment)
{
    struct compute_box box = mark(batch, stroke, load, segment);
    if (tool_has(load->tool, TOOL_STIRS) && segment->ms > 0)
        push(batch, load, segment);
    if (tool_has(load->tool, TOOL_AGITATES) && !segment->edge_only)
        dispersion_agitate(batch, load, segment);
    return box;
}
