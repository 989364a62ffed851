#include "measure.h"

#include <stdlib.h>

#include "base/memory.h"

int start_compute(void **state)
{
    struct error error;
    *state = compute_create(&(struct compute_options){.threads = 1}, &error);
    return *state ? 0 : -1;
}

int stop_compute(void **state)
{
    compute_destroy(*state);
    return 0;
}

void check_near(const char *what, double measured, double expected, double tolerance)
{
    print_message("%s: %.7g, expected %.7g within %.2g\n", what, measured, expected, tolerance);
    assert_true(fabs(measured - expected) <= tolerance);
}

void check_share(const char *what, double measured, double expected, double share)
{
    check_near(what, measured, expected, share * fabs(expected));
}

static float *allocate_for(struct compute_box box)
{
    return memory_new((size_t)(box.x1 - box.x0) * (size_t)(box.y1 - box.y0), sizeof(float));
}

float *fetch(struct compute_field *field, struct compute_box box)
{
    float *values = allocate_for(box);
    compute_download(field, box, values, (size_t)(box.x1 - box.x0));
    return values;
}

double fetch_cell(struct compute_field *field, int x, int y)
{
    float value;
    compute_download(field, (struct compute_box){x, y, x + 1, y + 1}, &value, 1);
    return value;
}

void fill_with(struct compute_field *field, struct compute_box box, shape_function *shape,
               const double *settings)
{
    int width = box.x1 - box.x0;
    float *values = allocate_for(box);
    for (int y = 0; y < box.y1 - box.y0; y++)
        for (int x = 0; x < width; x++)
            values[y * width + x] = (float)shape(x, y, settings);
    compute_upload(field, box, values, (size_t)width);
    free(values);
}

double next_minimum(const double *samples, int from, int count)
{
    for (int i = from + 1; i < count - 1; i++) {
        double before = samples[i - 1] - samples[i];
        double after = samples[i + 1] - samples[i];
        if (before > 0 && after >= 0)
            return i + (before - after) / (2 * (before + after));
    }
    return NAN;
}

double frequency_of(const double *samples, int count)
{
    double first = 0;
    double last = 0;
    int crossings = 0;
    for (int i = 1; i < count; i++) {
        if ((samples[i - 1] < 0) == (samples[i] < 0))
            continue;
        last = i - samples[i] / (samples[i] - samples[i - 1]);
        if (crossings++ == 0)
            first = last;
    }
    return M_PI * (crossings - 1) / (last - first);
}
