#include "check.h"

#include <stdio.h>
#include <stdlib.h>

#include "waves/measure.h"

void check_expect(struct check_run *run, const char *what, double measured, double theory, double tolerance)
{
    bool right = fabs(measured - theory) <= tolerance;
    printf("; %s %.4g (%.4g +- %.2g)%s", what, measured, theory, tolerance, right ? "" : " WRONG");
    run->failures += !right;
}

void check_expect_share(struct check_run *run, const char *what, double measured, double theory, double share)
{
    check_expect(run, what, measured, theory, share * fabs(theory));
}

const float *check_read_field(struct check_run *run, const char *name)
{
    static struct sheet_field field;
    struct error error;
    free(field.values);
    if (!sheet_read_field(run->sheet, name, &field, &error))
        abort();
    return field.values;
}

double check_setting(struct check_run *run, const char *key)
{
    json_t *settings = sheet_describe(run->sheet);
    double value = json_number_value(json_object_get(settings, key));
    json_decref(settings);
    return value;
}

void check_step(struct check_run *run)
{
    sheet_advance(run->sheet, run->sheet->tick + 1);
}

void check_await_passing(struct check_run *run, float x)
{
    const struct object *traveller = &run->state->scene.objects[0];
    while (traveller->shown.x >= x)
        check_step(run);
    while (traveller->shown.x < x)
        check_step(run);
}

double check_wavelength(struct check_run *run, int row, int from, int to)
{
    const float *height = check_read_field(run, "height") + row * run->width;
    double *samples = memory_new((size_t)(to - from), sizeof *samples);
    for (int x = from; x < to; x++)
        samples[x - from] = height[x];
    double wavelength = 2 * M_PI / frequency_of(samples, to - from);
    free(samples);
    return wavelength;
}

// The places with one difference lie on a hyperbola.
double check_fringe(double difference, double spacing, double distance)
{
    double a = difference / 2;
    return a * sqrt(1 + distance * distance / (spacing * spacing / 4 - a * a));
}
