#include "sheet/ink/tools.h"

#include "sheet/ink/maths.h"

// ---- Radius. protocol/ink.md gives these formulas to clients.

static float nib_radius(struct tool_pose pose)
{
    return (0.32f + 2.4f * pose.pressure) * (0.65f + 0.5f * pose.slowness);
}

// A light touch uses only the point.
static float taper(struct tool_pose pose)
{
    return fminf(0.06f + pose.pressure / 0.3f, 1);
}

static float brush_radius(struct tool_pose pose)
{
    return (15 + 65 * pose.pressure) * taper(pose) * (1 + 0.7f * pose.side);
}

static float pencil_radius(struct tool_pose pose)
{
    return (1.2f + 1.2f * pose.pressure) * (1 + 5 * pose.side);
}

static float eraser_radius(struct tool_pose pose)
{
    return 8 + 16 * pose.pressure;
}

static float flat_radius(struct tool_pose pose)
{
    return 30 + 10 * pose.pressure;
}

// Its size has only the power 0.3 of its usual effect, so that every rigger is fine.
static float rigger_radius(struct tool_pose pose)
{
    return (1.2f + 2.6f * pose.pressure) * maths_exp(-0.7f * maths_log(pose.size));
}

static float mask_radius(struct tool_pose pose)
{
    return (4 + 12 * pose.pressure) * taper(pose);
}

static float spray_radius(struct tool_pose pose)
{
    (void)pose;
    return 70;
}

// ---- Paint

static const float RIGGER_STRENGTH = 1.3f; // a narrow line must be deeper than a wash to look the same colour
static const float GRAPHITE = 0.5f;        // strength of a black pencil

static void fill_ink(struct paint_load *load, uint32_t rgb, float chroma)
{
    const struct ink_model *model = ink_model(load->model);
    float darkness = colour_darkness(rgb), cast = model->pen.blue_cast * chroma * darkness;
    load->paint =
        colour_scaled(colour_wash(rgb, 1), model->pen.strength + model->pen.black_reserve * darkness);
    load->paint.blue *= 1 + 0.45f * cast;
    load->paint.yellow *= 1 - cast;
    load->dense = rgb == INK_WHITE ? 0 : maths_lerp(0.6f, model->pen.black_dense, sqrtf(darkness));
}

// It never melts, so its black needs no blue cast.
static void fill_liner(struct paint_load *load, uint32_t rgb, float chroma)
{
    (void)chroma;
    fill_ink(load, rgb, 0);
}

static void fill_brush(struct paint_load *load, uint32_t rgb, float chroma)
{
    (void)chroma;
    load->paint = colour_wash(rgb, load->amount);
}

static void fill_rigger(struct paint_load *load, uint32_t rgb, float chroma)
{
    fill_brush(load, rgb, chroma);
    load->paint = colour_scaled(load->paint, RIGGER_STRENGTH);
}

static void fill_pencil(struct paint_load *load, uint32_t rgb, float chroma)
{
    (void)chroma;
    load->paint = colour_wash(rgb, maths_lerp(1, GRAPHITE, colour_darkness(rgb)));
    load->dense = 0.4f;
}

static void fill_none(struct paint_load *load, uint32_t rgb, float chroma)
{
    (void)load, (void)rgb, (void)chroma;
}

struct paint_load paint_load_after(const struct paint_load *load, float radius, float travelled)
{
    const float SHORTEST = 5; // widths, at a `run_out` of 1
    struct paint_load left = *load;
    left.spent = maths_unit(load->run_out * (travelled / (2 * radius)) / SHORTEST);
    left.water *= maths_unit(1.25f - 1.25f * left.spent);
    left.paint = colour_scaled(load->paint, (1 - 0.25f * left.spent) * maths_unit(5 - 5 * left.spent));
    return left;
}

// From 0 for a brush whose water bridges the paper's tooth to 1 for one that skips. A few holes in a shining
// wash would each dry with a dark rim, so the change is sudden.
static float skipping(const struct paint_load *load)
{
    return maths_unit((0.6f - load->water) * 10);
}

float paint_load_wetness(const struct paint_load *load)
{
    const float SKIPPING_WETNESS = 0.39f;
    float wetness = 0.3f + 0.7f * load->water * load->water;
    float share =
        ink_model(load->model)->brush.bridge * paint_load_share(load) * maths_unit(2 * skipping(load));
    return maths_lerp(wetness, fminf(wetness, SKIPPING_WETNESS), share);
}

// Clean water is for softening edges, which holes would spoil.
static float dryness_of(const struct paint_load *load)
{
    float dryness = 1 - load->water;
    float skips = maths_lerp(dryness * dryness, skipping(load), paint_load_share(load));
    return dryness * maths_lerp(1, skips, ink_model(load->model)->brush.bridge);
}

// ---- Contact

static const float LANDING_BRISKNESS = 0.45f; // that of a quick stroke

// The speed on a scale from 0 at rest towards 1.
static float briskness(const struct stroke_segment *segment)
{
    return segment->speed / (segment->speed + 900);
}

static float pen_contact(const struct paint_load *load, const struct stroke_segment *segment)
{
    (void)load;
    return 0.95f + 0.6f * segment->pressure - 0.4f * briskness(segment);
}

static float brush_contact(const struct paint_load *load, const struct stroke_segment *segment)
{
    float brisk = briskness(segment);
    // Speed is unknown as a brush lands, and a dry one must not start with a solid disc.
    if (segment->rest_ms == 0)
        brisk = fmaxf(brisk,
                      LANDING_BRISKNESS * maths_unit(1.5f - segment->travelled / (2 * segment->to.radius)));
    float skips = dryness_of(load) * (0.8f + 0.6f * brisk - 0.3f * segment->pressure);
    return 1 - maths_unit(skips) - 0.7f * maths_unit(4 * load->spent - 3);
}

static float liner_contact(const struct paint_load *load, const struct stroke_segment *segment)
{
    (void)load, (void)segment;
    return 1.4f;
}

static float pencil_contact(const struct paint_load *load, const struct stroke_segment *segment)
{
    (void)load;
    return (0.3f + 0.65f * segment->pressure) * (1 - 0.45f * segment->side);
}

static float pressure_contact(const struct paint_load *load, const struct stroke_segment *segment)
{
    (void)load;
    return segment->pressure;
}

// ---- The table

#define TOOL_ROW(name, radius, fill, contact, fringe, cover, effect, flags) \
    {radius, fill, contact, fringe, flags},
const struct ink_tool INK_TOOLS[INK_TOOL_COUNT] = {INK_TOOL_TABLE(TOOL_ROW)};

#define TOOL_NAME(name, ...) #name,
const char *const INK_TOOL_NAMES[] = {INK_TOOL_TABLE(TOOL_NAME) NULL};
