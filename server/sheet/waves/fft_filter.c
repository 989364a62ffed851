#include "sheet/waves/fft_filter.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/wave.h"

// Kernels transform only columns, so the field is turned over half way, and its spectrum lies on its side.
struct spectrum {
    struct compute *compute;
    int width, height;
    int twiddle_count;              // the longer side
    struct compute_field *twiddles; // real parts in row 0, imaginary parts in row 1
    struct complex_field turned, factors;
};

struct complex_field complex_field_create(struct compute *compute, int width, int height)
{
    return (struct complex_field){compute_field_create(compute, width, height),
                                  compute_field_create(compute, width, height)};
}

void complex_field_destroy(struct complex_field field)
{
    compute_field_destroy(field.re);
    compute_field_destroy(field.im);
}

static struct compute_field *create_twiddles(struct compute *compute, int count)
{
    float *table = memory_new(2 * (size_t)count, sizeof *table);
    for (int i = 0; i < count; i++) {
        struct phasor twiddle = series_phasor(-(double)i / count);
        table[i] = (float)twiddle.re;
        table[count + i] = (float)twiddle.im;
    }
    struct compute_field *field = compute_field_create(compute, count, 2);
    compute_upload(field, (struct compute_box){0, 0, count, 2}, table, (size_t)count);
    free(table);
    return field;
}

struct spectrum *spectrum_create(struct compute *compute, int width, int height)
{
    struct spectrum *spectrum = memory_new(1, sizeof *spectrum);
    *spectrum = (struct spectrum){compute, width, height, .twiddle_count = width > height ? width : height};
    spectrum->twiddles = create_twiddles(compute, spectrum->twiddle_count);
    spectrum->turned = complex_field_create(compute, spectrum->height, spectrum->width);
    spectrum->factors = complex_field_create(compute, spectrum->height, spectrum->width);
    return spectrum;
}

void spectrum_destroy(struct spectrum *spectrum)
{
    if (!spectrum)
        return;
    compute_field_destroy(spectrum->twiddles);
    complex_field_destroy(spectrum->turned);
    complex_field_destroy(spectrum->factors);
    free(spectrum);
}

// How many waves, 0 to length / 2, the mode at this place of a transform has across the field.
static int waves_at(int place, int length)
{
    int reversed = 0;
    for (int bit = 1; bit < length; bit *= 2)
        reversed = 2 * reversed + ((place & bit) != 0);
    return reversed <= length / 2 ? reversed : length - reversed;
}

void spectrum_tune(struct spectrum *spectrum, spectrum_factor *factor, const void *context)
{
    size_t length = (size_t)spectrum->height;
    struct phasor *by_waves = memory_new(length / 2 + 1, sizeof *by_waves);
    float *row = memory_new(2 * length, sizeof *row);
    double scale = 1 / ((double)spectrum->width * spectrum->height); // the transforms leave this out
    for (int y = 0; y < spectrum->width; y++) {
        double kx = TURN_RADIANS * waves_at(y, spectrum->width) / spectrum->width;
        for (int waves = 0; waves <= spectrum->height / 2; waves++) {
            double ky = TURN_RADIANS * waves / spectrum->height;
            by_waves[waves] = factor(context, sqrt(kx * kx + ky * ky));
        }
        for (size_t x = 0; x < length; x++) {
            struct phasor value = by_waves[waves_at((int)x, spectrum->height)];
            row[x] = (float)(value.re * scale);
            row[length + x] = (float)(value.im * scale);
        }
        struct compute_box box = {0, y, spectrum->height, y + 1};
        compute_upload(spectrum->factors.re, box, row, length);
        compute_upload(spectrum->factors.im, box, row + length, length);
    }
    free(by_waves);
    free(row);
}

static void run_on_rows(const struct spectrum *spectrum, const struct compute_pass *pass, int rows)
{
    compute_run(spectrum->compute, pass, &(struct compute_box){0, 0, COMPUTE_MAX_SIDE, rows}, 1);
}

static void run_stage(const struct spectrum *spectrum, const struct compute_kernel *kernel,
                      struct complex_field field, int butterflies, int gap)
{
    int pace = spectrum->twiddle_count / (4 * gap);
    run_on_rows(
        spectrum,
        &(struct compute_pass){kernel, {spectrum->twiddles}, {field.re, field.im}, {(float)gap, (float)pace}},
        butterflies);
}

static bool is_power_of_four(int length)
{
    return (length & 0x55555555) != 0;
}

// These leave out the stage that joins pairs, which a length needs if it is no power of four.
static void transform_columns(const struct spectrum *spectrum, struct complex_field field, int length)
{
    int span = length;
    for (; span >= 16; span /= 16)
        run_stage(spectrum, &wave_kernels.forward_twice, field, length / 16, span / 16);
    if (span >= 4)
        run_stage(spectrum, &wave_kernels.forward, field, length / 4, span / 4);
}

static void restore_columns(const struct spectrum *spectrum, struct complex_field field, int length)
{
    int span = length;
    while (span >= 16)
        span /= 16;
    if (span >= 4)
        run_stage(spectrum, &wave_kernels.backward, field, length / 4, span / 4);
    for (; span < length; span *= 16)
        run_stage(spectrum, &wave_kernels.backward_twice, field, length / 16, span);
}

static void join_pairs(const struct spectrum *spectrum, struct complex_field field, int length)
{
    if (!is_power_of_four(length))
        run_on_rows(spectrum, &(struct compute_pass){&wave_kernels.pair, {0}, {field.re, field.im}, {0}},
                    length / 2);
}

static void apply_factors(const struct spectrum *spectrum)
{
    bool in_pairs = !is_power_of_four(spectrum->width);
    struct compute_pass pass = {.kernel = in_pairs ? &wave_kernels.multiply_pairs : &wave_kernels.multiply,
                                .sources = {spectrum->factors.re, spectrum->factors.im},
                                .targets = {spectrum->turned.re, spectrum->turned.im}};
    run_on_rows(spectrum, &pass, in_pairs ? spectrum->width / 2 : spectrum->width);
}

static void turn_over(struct compute *compute, struct complex_field from, struct complex_field to)
{
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.turn_over, {from.re}, {to.re}, {0}});
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.turn_over, {from.im}, {to.im}, {0}});
}

void spectrum_apply(struct spectrum *spectrum, struct complex_field field)
{
    struct complex_field turned = spectrum->turned;
    transform_columns(spectrum, field, spectrum->height);
    join_pairs(spectrum, field, spectrum->height);
    turn_over(spectrum->compute, field, turned);
    transform_columns(spectrum, turned, spectrum->width);
    apply_factors(spectrum);
    restore_columns(spectrum, turned, spectrum->width);
    turn_over(spectrum->compute, turned, field);
    join_pairs(spectrum, field, spectrum->height);
    restore_columns(spectrum, field, spectrum->height);
}
