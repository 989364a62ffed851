#include "sheet/ink/dispersion.h"

#include <string.h>

#include "compute/box.h"
#include "kernels/ink.h"
#include "sheet/ink/maths.h"
#include "sheet/ink/stirring.h"

enum { HOP_PIXELS = 4 * INK_CELL }; // HOP in dispersion.glsl

static const float BROAD = 50;          // pixels; a brush of this radius agitates the water fully
static const float REACH = 1.7f;        // radii
static const float LEAST_REACH = 60;    // pixels
static const float LOADED_SHARE = 0.4f; // of the agitation by a clean brush

struct agitate_params {
    struct sweep sweep;
    float per_reach, strength;
};

// A current is left to draw paint out into eddies, which agitation would blur.
static float strength_of(const struct paint_load *load, const struct stroke_segment *segment, float flow)
{
    float travelled =
        segment->travelled + maths_length(segment->to.x - segment->from.x, segment->to.y - segment->from.y);
    if (!tool_has(load->tool, TOOL_STIRS) || segment->rest_ms > 0 || travelled < segment->to.radius)
        return 0;
    // The square makes paint spread by a distance in proportion to the brush.
    float breadth = maths_unit(segment->to.radius / BROAD);
    return breadth * breadth * (1 - stirring_at_flow(segment, flow)) *
           maths_lerp(1, LOADED_SHARE, paint_load_share(load));
}

void dispersion_agitate(struct stamp_batch *batch, const struct paint_load *load,
                        const struct stroke_segment *segment)
{
    float agitation = ink_model(load->model)->brush.agitation,
          reach = fmaxf(REACH * segment->to.radius, LEAST_REACH);
    struct compute_box box = box_intersection(segment_box(segment, reach - segment->to.radius),
                                              canvas_bounds(batch->canvas, INK_WATER));
    if (agitation == 0 || box_is_empty(box))
        return;
    struct agitate_params params = {sweep_of(segment->from, segment->to), 1 / reach,
                                    agitation * strength_of(load, segment, batch->canvas->settings.flow)};
    struct compute_stamp stamp = {.box = canvas_cells_of(box)};
    memcpy(stamp.params, &params, sizeof params);
    batch_add(batch, BATCH_AGITATIONS, &stamp);
}

void dispersion_step(struct ink_canvas *canvas)
{
    if (ink_model(canvas->settings.model)->brush.agitation == 0)
        return;
    struct compute_field **f = canvas->fields;
    const struct compute_pass find = {&ink_kernels.find_dispersion,
                                      {f[INK_DRIEST], f[INK_MARBLED], f[INK_VEINS]},
                                      {f[INK_AGITATION], f[INK_MINGLES], f[INK_MOVING]},
                                      {maths_setting_factor(canvas->settings.bleed, 0.02f, 3)}};
    const struct compute_pass pass = {
        &ink_kernels.disperse, {INK_WASH(f), f[INK_MINGLES]}, {INK_SPARE_WASH(f)}, {0}};
    canvas_run(canvas, TILES_WET, INK_CELL, &find);
    canvas_run_via_spare(canvas, TILES_WET, &pass, HOP_PIXELS);
}
