#include "sheet/waves/upscale.h"

#include "kernels/wave.h"

enum { MOST_CELLS_DOUBLED = 512 * 256 }; // doubled, as many pixels as two cores can shade and encode

int zoom_scale(const struct sheet_spec *spec)
{
    return spec->width * spec->height <= MOST_CELLS_DOUBLED ? 2 : 1;
}

void zoom_init(struct zoom *zoom, struct compute *compute, const struct sheet_spec *spec)
{
    *zoom = (struct zoom){compute, spec->width, spec->height, NULL, NULL};
    if (zoom_scale(spec) == 1)
        return;
    zoom->wide = compute_field_create(compute, 2 * spec->width, spec->height);
    zoom->doubled = compute_field_create(compute, 2 * spec->width, 2 * spec->height);
}

void zoom_free(struct zoom *zoom)
{
    compute_field_destroy(zoom->wide);
    compute_field_destroy(zoom->doubled);
}

struct compute_field *zoom_field(struct zoom *zoom, struct compute_field *field)
{
    if (!zoom->doubled)
        return field;
    compute_run_all(
        zoom->compute,
        &(struct compute_pass){&wave_kernels.widen, {field}, {zoom->wide}, {(float)(zoom->width - 1)}});
    compute_run_all(zoom->compute,
                    &(struct compute_pass){
                        &wave_kernels.heighten, {zoom->wide}, {zoom->doubled}, {(float)(zoom->height - 1)}});
    return zoom->doubled;
}
