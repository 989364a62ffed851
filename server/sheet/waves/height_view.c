#include "sheet/waves/height_view.h"

#include "kernels/wave.h"

const char *const VIEW_WORDS[] = {"water", "amplitude", "intensity", NULL};

void height_view_draw(struct compute *compute, enum height_view view, const struct height_view_input *input,
                      struct compute_field *image)
{
    // Each gain is what a strong wave becomes, chosen by eye: for lit water it is a height in cells.
    static const struct {
        const struct compute_kernel *kernel;
        float gain;
    } VIEWS[] = {
        [VIEW_WATER] = {&wave_kernels.show_water, 14},
        [VIEW_AMPLITUDE] = {&wave_kernels.show_amplitude, 2.5F},
        [VIEW_INTENSITY] = {&wave_kernels.show_intensity, 2.5F},
    };
    float width = (float)input->width;
    float height = (float)input->height;
    struct compute_pass pass = {
        VIEWS[view].kernel,
        {input->values, input->medium, input->walls},
        {image},
        {(float)input->margin, VIEWS[view].gain / input->full_scale, input->magnification, width, height,
         1 / width, 1 / height},
    };
    compute_run_all(compute, &pass);
}

void height_view_update_mean_square(struct compute *compute, struct compute_field *surface,
                                    struct compute_field *mean_square, struct compute_box box, float share)
{
    compute_run(compute,
                &(struct compute_pass){&wave_kernels.update_mean_square, {surface}, {mean_square}, {share}},
                &box, 1);
}
