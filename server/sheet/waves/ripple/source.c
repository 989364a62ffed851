#include "sheet/waves/ripple/source.h"

#include <math.h>

#include "compute/box.h"
#include "kernels/ripple.h"
#include "sheet/waves/exact_math.h"
#include "sheet/waves/scene.h"
#include "sheet/waves/source_signal.h"

static const double BLUR_WAVELENGTHS = 0.1; // any sharper, and a moving source makes grid-scale noise
static const double REACH_SIGMAS = 5;       // where the kernel cuts its Gaussian off

// The peak of the Gaussian, per step, for waves of unit amplitude: everywhere from a line, and one wavelength
// away from a point. A line that pumps S makes waves of S / 2c; a point, of S sqrt(wavelength / r) / (2 c
// wavelength). Blurring weakens both by e^-(k sigma)^2 / 2.
static double strength_of(const struct object *source, double speed, double wavelength, double sigma)
{
    double k_sigma = TURN_RADIANS * sigma / wavelength;
    double line = 2 * speed / (sqrt(TURN_RADIANS) * sigma) / exact_decay(k_sigma * k_sigma / 2);
    return source->shape == SHAPE_LINE ? line : line * wavelength / (sqrt(TURN_RADIANS) * sigma);
}

static struct compute_stamp stamp_of(const struct object *source, float speed, double signal)
{
    double wavelength = source_wavelength(source, speed);
    double sigma = BLUR_WAVELENGTHS * wavelength > 1 ? BLUR_WAVELENGTHS * wavelength : 1;
    double amount = source->amplitude * strength_of(source, speed, wavelength, sigma) * signal;
    struct phasor axis = exact_phasor(source->angle / 360.0);
    float half_length = source->shape == SHAPE_LINE ? source->length / 2 : 0;
    float tapered = source->taper * half_length;
    float x = EDGE_BORDER + source->shown.x;
    float y = EDGE_BORDER + source->shown.y;
    int dx = (int)(half_length * fabs(axis.re) + REACH_SIGMAS * sigma) + 2;
    int dy = (int)(half_length * fabs(axis.im) + REACH_SIGMAS * sigma) + 2;
    return (struct compute_stamp){{(int)x - dx, (int)y - dy, (int)x + dx, (int)y + dy},
                                  {x, y, (float)axis.re, (float)axis.im, half_length,
                                   (float)(0.5 / (sigma * sigma)), (float)amount,
                                   tapered >= 1 ? 1 / tapered : 0}};
}

void source_step_all(struct ripple_solver *solver, const struct ripple_settings *settings,
                     struct object *objects, size_t count, double travelled, int steps_left)
{
    struct compute_stamp stamps[SCENE_MAX_OBJECTS];
    size_t stamp_count = 0;
    source_signal_align(objects, count);
    for (struct object *source = objects; source < objects + count; source++) {
        if (source->type != OBJECT_SOURCE)
            continue;
        scene_move_object(source, source->speed * settings->speed, 1.0F / (float)steps_left, solver->width,
                          solver->height);
        double signal = source_signal_step(source, settings->speed, travelled);
        if (signal == 0 && source->muted == 1)
            continue;
        struct compute_stamp *stamp = &stamps[stamp_count++];
        *stamp = stamp_of(source, settings->speed, signal);
        if (settings->edge != EDGE_ABSORBING)
            stamp->box = box_intersection(stamp->box, ripple_solver_sheet_box(solver));
    }
    compute_stamp(solver->compute,
                  &(struct compute_pass){&ripple_kernels.emit, {solver->medium}, {solver->surface}, {0}},
                  stamps, stamp_count);
}
