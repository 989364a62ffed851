#include "sheet/waves/ripple/source.h"

#include <math.h>

#include "compute/box.h"
#include "kernels/ripple.h"
#include "sheet/waves/exact_math.h"
#include "sheet/waves/scene.h"

static const double BLUR_WAVELENGTHS = 0.1; // any sharper, and a moving source makes grid-scale noise
static const double REACH_SIGMAS = 5;       // where the kernel cuts its Gaussian off

// From -1 to 1.
static double signal_of(const struct object *source, double travelled)
{
    double cycles = travelled / source->wavelength;
    double wave = exact_phasor(cycles + source->phase / 360.0).im;
    double fade_in = (1 - exact_phasor(source->age / 2.0).re) / 2;
    if (source->rest == 0)
        return fade_in * wave;
    double period = source->cycles + source->rest;
    double into_pulse = cycles - period * floor(cycles / period);
    return into_pulse < source->cycles ? wave * exact_phasor(into_pulse / source->cycles / 2).im : 0;
}

// The peak of the Gaussian, per step, for waves of unit amplitude: everywhere from a line, and one wavelength
// away from a point. A line that pumps S makes waves of S / 2c; a point, of S sqrt(wavelength / r) / (2 c
// wavelength). Blurring weakens both by e^-(k sigma)^2 / 2.
static double strength_of(const struct object *source, double speed, double sigma)
{
    double k_sigma = TURN_RADIANS * sigma / source->wavelength;
    double line = 2 * speed / (sqrt(TURN_RADIANS) * sigma) / exact_decay(k_sigma * k_sigma / 2);
    return source->shape == SHAPE_LINE ? line : line * source->wavelength / (sqrt(TURN_RADIANS) * sigma);
}

static struct compute_stamp stamp_of(const struct object *source, double speed, double travelled)
{
    double sigma = BLUR_WAVELENGTHS * source->wavelength > 1 ? BLUR_WAVELENGTHS * source->wavelength : 1;
    double amount = source->amplitude * strength_of(source, speed, sigma) * signal_of(source, travelled);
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
    for (struct object *source = objects; source < objects + count; source++) {
        if (source->type != OBJECT_SOURCE)
            continue;
        scene_move_object(source, source->speed * settings->speed, 1.0F / (float)steps_left, solver->width,
                          solver->height);
        float age = source->age + settings->speed / source->wavelength;
        source->age = age < 1 ? age : 1;
        struct compute_stamp *stamp = &stamps[stamp_count++];
        *stamp = stamp_of(source, settings->speed, travelled);
        if (settings->edge != EDGE_ABSORBING)
            stamp->box = box_intersection(stamp->box, ripple_solver_sheet_box(solver));
    }
    compute_stamp(solver->compute,
                  &(struct compute_pass){&ripple_kernels.emit, {solver->medium}, {solver->surface}, {0}},
                  stamps, stamp_count);
}
