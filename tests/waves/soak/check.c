#include "check.h"

#include <stdio.h>
#include <stdlib.h>

#include "waves/measure.h"

void exam_expect(struct sitting *sitting, const char *what, double measured, double theory, double tolerance)
{
    bool right = fabs(measured - theory) <= tolerance;
    printf("; %s %.4g (%.4g +- %.2g)%s", what, measured, theory, tolerance, right ? "" : " WRONG");
    sitting->failures += !right;
}

void exam_expect_share(struct sitting *sitting, const char *what, double measured, double theory,
                       double share)
{
    exam_expect(sitting, what, measured, theory, share * fabs(theory));
}

const float *exam_field(struct sitting *sitting, const char *name)
{
    static struct sheet_field field;
    struct error error;
    free(field.values);
    if (!sheet_read_field(sitting->sheet, name, &field, &error))
        abort();
    return field.values;
}

void exam_step(struct sitting *sitting)
{
    sheet_advance(sitting->sheet, sitting->sheet->tick + 1);
}

void exam_await_passing(struct sitting *sitting, float x)
{
    const struct object *traveller = &sitting->state->scene.objects[0];
    while (traveller->shown.x >= x)
        exam_step(sitting);
    while (traveller->shown.x < x)
        exam_step(sitting);
}

double exam_wavelength(struct sitting *sitting, int row, int from, int to)
{
    const float *height = exam_field(sitting, "height") + row * sitting->width;
    double *samples = memory_new((size_t)(to - from), sizeof *samples);
    for (int x = from; x < to; x++)
        samples[x - from] = height[x];
    double wavelength = 2 * M_PI / frequency_of(samples, to - from);
    free(samples);
    return wavelength;
}

// The places with one difference lie on a hyperbola.
double exam_fringe(double difference, double spacing, double distance)
{
    double a = difference / 2;
    return a * sqrt(1 + distance * distance / (spacing * spacing / 4 - a * a));
}
