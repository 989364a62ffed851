#include "sheet/waves/fft_filter.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/wave.h"

// Kernels transform only columns, so the field is transposed half way, and so are the factors.
struct fft_filter {
    struct compute *compute;
    int width, height;
    int twiddle_count;              // the longer side
    struct compute_field *twiddles; // real parts in row 0, imaginary parts in row 1
    struct complex_field transposed, factors;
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
        struct phasor twiddle = exact_phasor(-(double)i / count);
        table[i] = (float)twiddle.re;
        table[count + i] = (float)twiddle.im;
    }
    struct compute_field *field = compute_field_create(compute, count, 2);
    compute_upload(field, (struct compute_box){0, 0, count, 2}, table, (size_t)count);
    free(table);
    return field;
}

struct fft_filter *fft_filter_create(struct compute *compute, int width, int height)
{
    struct fft_filter *filter = memory_new(1, sizeof *filter);
    *filter = (struct fft_filter){compute, width, height, .twiddle_count = width > height ? width : height};
    filter->twiddles = create_twiddles(compute, filter->twiddle_count);
    filter->transposed = complex_field_create(compute, filter->height, filter->width);
    filter->factors = complex_field_create(compute, filter->height, filter->width);
    return filter;
}

void fft_filter_destroy(struct fft_filter *filter)
{
    if (!filter)
        return;
    compute_field_destroy(filter->twiddles);
    complex_field_destroy(filter->transposed);
    complex_field_destroy(filter->factors);
    free(filter);
}

// How many waves, 0 to length / 2, the mode at this place of a transform has across the field.
static int mode_number(int place, int length)
{
    int reversed = 0;
    for (int bit = 1; bit < length; bit *= 2)
        reversed = 2 * reversed + ((place & bit) != 0);
    return reversed <= length / 2 ? reversed : length - reversed;
}

void fft_filter_set_factors(struct fft_filter *filter, fft_filter_factor *factor, const void *context)
{
    size_t length = (size_t)filter->height;
    struct phasor *by_mode = memory_new(length / 2 + 1, sizeof *by_mode);
    float *row = memory_new(2 * length, sizeof *row);
    double scale = 1 / ((double)filter->width * filter->height); // the transforms leave this out
    for (int y = 0; y < filter->width; y++) {
        double kx = TURN_RADIANS * mode_number(y, filter->width) / filter->width;
        for (int mode = 0; mode <= filter->height / 2; mode++) {
            double ky = TURN_RADIANS * mode / filter->height;
            by_mode[mode] = factor(context, sqrt(kx * kx + ky * ky));
        }
        for (size_t x = 0; x < length; x++) {
            struct phasor value = by_mode[mode_number((int)x, filter->height)];
            row[x] = (float)(value.re * scale);
            row[length + x] = (float)(value.im * scale);
        }
        struct compute_box box = {0, y, filter->height, y + 1};
        compute_upload(filter->factors.re, box, row, length);
        compute_upload(filter->factors.im, box, row + length, length);
    }
    free(by_mode);
    free(row);
}

static void run_on_rows(const struct fft_filter *filter, const struct compute_pass *pass, int rows)
{
    compute_run(filter->compute, pass, &(struct compute_box){0, 0, COMPUTE_MAX_SIDE, rows}, 1);
}

static void run_stage(const struct fft_filter *filter, const struct compute_kernel *kernel,
                      struct complex_field field, int butterflies, int gap)
{
    int stride = filter->twiddle_count / (4 * gap);
    run_on_rows(
        filter,
        &(struct compute_pass){kernel, {filter->twiddles}, {field.re, field.im}, {(float)gap, (float)stride}},
        butterflies);
}

static bool is_power_of_four(int length)
{
    return (length & 0x55555555) != 0;
}

// These leave out the stage that joins pairs, which a length needs if it is no power of four.
static void transform_columns(const struct fft_filter *filter, struct complex_field field, int length)
{
    int span = length;
    for (; span >= 16; span /= 16)
        run_stage(filter, &wave_kernels.forward_twice, field, length / 16, span / 16);
    if (span >= 4)
        run_stage(filter, &wave_kernels.forward, field, length / 4, span / 4);
}

static void inverse_transform_columns(const struct fft_filter *filter, struct complex_field field, int length)
{
    int span = length;
    while (span >= 16)
        span /= 16;
    if (span >= 4)
        run_stage(filter, &wave_kernels.backward, field, length / 4, span / 4);
    for (; span < length; span *= 16)
        run_stage(filter, &wave_kernels.backward_twice, field, length / 16, span);
}

static void join_pairs(const struct fft_filter *filter, struct complex_field field, int length)
{
    if (!is_power_of_four(length))
        run_on_rows(filter, &(struct compute_pass){&wave_kernels.pair, {0}, {field.re, field.im}, {0}},
                    length / 2);
}

static void apply_factors(const struct fft_filter *filter)
{
    bool in_pairs = !is_power_of_four(filter->width);
    struct compute_pass pass = {.kernel = in_pairs ? &wave_kernels.multiply_pairs : &wave_kernels.multiply,
                                .sources = {filter->factors.re, filter->factors.im},
                                .targets = {filter->transposed.re, filter->transposed.im}};
    run_on_rows(filter, &pass, in_pairs ? filter->width / 2 : filter->width);
}

static void transpose(struct compute *compute, struct complex_field from, struct complex_field to)
{
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.transpose, {from.re}, {to.re}, {0}});
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.transpose, {from.im}, {to.im}, {0}});
}

void fft_filter_apply(struct fft_filter *filter, struct complex_field field)
{
    struct complex_field transposed = filter->transposed;
    transform_columns(filter, field, filter->height);
    join_pairs(filter, field, filter->height);
    transpose(filter->compute, field, transposed);
    transform_columns(filter, transposed, filter->width);
    apply_factors(filter);
    inverse_transform_columns(filter, transposed, filter->width);
    transpose(filter->compute, transposed, field);
    join_pairs(filter, field, filter->height);
    inverse_transform_columns(filter, field, filter->height);
}
