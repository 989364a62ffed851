#include "sheet/waves/upscale.h"

#include "kernels/wave.h"

enum { MOST_CELLS_DOUBLED = 512 * 256 }; // two cores can shade and encode this size when doubled

int upscale_factor(const struct sheet_spec *spec)
{
    return spec->width * spec->height <= MOST_CELLS_DOUBLED ? 2 : 1;
}

void upscaler_init(struct upscaler *upscaler, struct compute *compute, const struct sheet_spec *spec)
{
    *upscaler = (struct upscaler){compute, spec->width, spec->height, NULL, NULL};
    if (upscale_factor(spec) == 1)
        return;
    upscaler->wide = compute_field_create(compute, 2 * spec->width, spec->height);
    upscaler->doubled = compute_field_create(compute, 2 * spec->width, 2 * spec->height);
}

void upscaler_free(struct upscaler *upscaler)
{
    compute_field_destroy(upscaler->wide);
    compute_field_destroy(upscaler->doubled);
}

struct compute_field *upscaler_apply(struct upscaler *upscaler, struct compute_field *field)
{
    if (!upscaler->doubled)
        return field;
    compute_run_all(upscaler->compute, &(struct compute_pass){&wave_kernels.double_width,
                                                              {field},
                                                              {upscaler->wide},
                                                              {(float)(upscaler->width - 1)}});
    compute_run_all(upscaler->compute, &(struct compute_pass){&wave_kernels.double_height,
                                                              {upscaler->wide},
                                                              {upscaler->doubled},
                                                              {(float)(upscaler->height - 1)}});
    return upscaler->doubled;
}
