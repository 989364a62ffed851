#include "sheet/waves/fft_filter.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/wave.h"

enum { PART_ROWS = 16 }; // of factors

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

// A transform leaves mode m at the place whose bits are those of m in reverse. The modes m and length - m
// have the same number of waves across the field.
static int place_of(int mode, int length)
{
    int reversed = 0;
    for (int bit = 1; bit < length; bit *= 2)
        reversed = 2 * reversed + ((mode & bit) != 0);
    return reversed;
}

// Sets the factors of the modes that have `across` waves along x. `row` is scratch, for two rows of them.
static void set_row(struct fft_filter *filter, fft_filter_factor *factor, const void *context, int across,
                    float *row)
{
    int width = filter->width, height = filter->height;
    double scale = 1 / ((double)width * height); // the transforms leave this out
    double kx = TURN_RADIANS * across / width;
    for (int down = 0; down <= height / 2; down++) {
        double ky = TURN_RADIANS * down / height;
        struct phasor value = factor(context, sqrt(kx * kx + ky * ky));
        int x = place_of(down, height), mirrored = place_of(height - down, height);
        row[x] = row[mirrored] = (float)(value.re * scale);
        row[height + x] = row[height + mirrored] = (float)(value.im * scale);
    }
    for (int mirror = 0; mirror < 2; mirror++) {
        int y = place_of(mirror ? width - across : across, width);
        struct compute_box box = {0, y, height, y + 1};
        compute_upload(filter->factors.re, box, row, (size_t)height);
        compute_upload(filter->factors.im, box, row + height, (size_t)height);
    }
}

bool fft_filter_set_factors(struct fft_filter *filter, fft_filter_factor *factor, const void *context,
                            int part)
{
    float *row = memory_new(2 * (size_t)filter->height, sizeof *row);
    int end = (part + 1) * PART_ROWS;
    for (int across = part * PART_ROWS; across < end && across <= filter->width / 2; across++)
        set_row(filter, factor, context, across, row);
    free(row);
    return end > filter->width / 2;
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

void fft_filter_apply_part(struct fft_filter *filter, struct complex_field field, int part)
{
    struct complex_field transposed = filter->transposed;
    switch (part) {
    case 0:
        transform_columns(filter, field, filter->height);
        join_pairs(filter, field, filter->height);
        break;
    case 1:
        transpose(filter->compute, field, transposed);
        break;
    case 2:
        transform_columns(filter, transposed, filter->width);
        apply_factors(filter);
        inverse_transform_columns(filter, transposed, filter->width);
        break;
    default:
        transpose(filter->compute, transposed, field);
        join_pairs(filter, field, filter->height);
        inverse_transform_columns(filter, field, filter->height);
    }
}

void fft_filter_apply(struct fft_filter *filter, struct complex_field field)
{
    for (int part = 0; part < FFT_FILTER_PARTS; part++)
        fft_filter_apply_part(filter, field, part);
}
