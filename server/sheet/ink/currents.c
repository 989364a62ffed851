#include "sheet/ink/currents.h"

#include "kernels/ink.h"
#include "sheet/ink/maths.h"

enum {
    JACOBI_PASSES = 18,
    DRAG_REACH = 9, // pixels: FARTHEST in currents.glsl, and one to interpolate
};

// At the middle setting of `flow`
static const float DECAY = 0.016f; // share of the velocity lost each step
static const float CONFINEMENT = 0.12f;

static void run_on_cells(struct ink_canvas *canvas, const struct compute_pass *passes, size_t count,
                         int rounds)
{
    struct region region = tiles_region(&canvas->tiles, TILES_STIRRED, INK_CELL, 0, 1);
    for (int round = 0; round < rounds && region.count > 0; round++)
        for (size_t i = 0; i < count; i++)
            compute_run(canvas->compute, &passes[i], region.boxes, region.count);
}

void currents_advance(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    float keep = 1 - DECAY * maths_setting_factor(canvas->settings.flow, 15, 0.15f);
    float confinement = CONFINEMENT * maths_setting_factor(canvas->settings.flow, 0.2f, 2.4f);
    const struct compute_pass passes[] = {
        {&ink_kernels.advect,
         {f[INK_U], f[INK_V], f[INK_DRIEST]},
         {f[INK_SPARE_U], f[INK_SPARE_V], f[INK_STIR], f[INK_POOL]},
         {keep}},
        {&ink_kernels.curl, {f[INK_SPARE_U], f[INK_SPARE_V]}, {f[INK_VORTICITY]}, {0}},
        {&ink_kernels.confine,
         {f[INK_SPARE_U], f[INK_SPARE_V], f[INK_VORTICITY], f[INK_POOL]},
         {f[INK_U], f[INK_V]},
         {confinement}},
    };
    run_on_cells(canvas, passes, 3, 1);
}

void currents_project(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    const struct compute_pass set_up_pressure = {
        &ink_kernels.set_up_pressure,
        {f[INK_U], f[INK_V], f[INK_WETTEST], f[INK_STIR], f[INK_POOL]},
        {f[INK_DIVERGENCE], f[INK_SIDES], f[INK_PRESSURE]},
        {0}};
    const struct compute_pass there_and_back[] = {
        {&ink_kernels.jacobi,
         {f[INK_PRESSURE], f[INK_DIVERGENCE], f[INK_SIDES]},
         {f[INK_SPARE_PRESSURE]},
         {0}},
        {&ink_kernels.jacobi,
         {f[INK_SPARE_PRESSURE], f[INK_DIVERGENCE], f[INK_SIDES]},
         {f[INK_PRESSURE]},
         {0}},
    };
    const struct compute_pass project = {
        &ink_kernels.project, {f[INK_PRESSURE], f[INK_POOL]}, {f[INK_U], f[INK_V]}, {0}};
    run_on_cells(canvas, &set_up_pressure, 1, 1);
    run_on_cells(canvas, there_and_back, 2, JACOBI_PASSES / 2);
    run_on_cells(canvas, &project, 1, 1);
}

void currents_drag(struct ink_canvas *canvas, bool slow_too)
{
    struct compute_field **f = canvas->fields;
    const struct compute_pass traces[] = {
        {&ink_kernels.trace, {f[INK_U], f[INK_V]}, {f[INK_BACK_X], f[INK_BACK_Y]}, {slow_too ? 1 : -1}},
        {&ink_kernels.find_moving, {f[INK_BACK_X], f[INK_BACK_Y]}, {f[INK_MOVING]}, {0}},
    };
    const struct compute_pass drag = {&ink_kernels.drag,
                                      {INK_WASH(f), f[INK_BACK_X], f[INK_BACK_Y], f[INK_MOVING]},
                                      {INK_SPARE_WASH(f)},
                                      {0}};
    run_on_cells(canvas, traces, 2, 1);
    canvas_run_via_spare(canvas, TILES_STIRRED, &drag, DRAG_REACH);
}
