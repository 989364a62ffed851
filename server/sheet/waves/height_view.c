#include "sheet/waves/height_view.h"

#include "kernels/wave.h"

const char *const VIEW_WORDS[] = {"water", "amplitude", "intensity", "perspective", NULL};

// A gain is what a strong wave becomes, chosen by eye: for lit water it is a height in cells.
struct shading {
    const struct compute_kernel *kernel;
    float gain;
};

static struct shading shading_of(enum height_view view, enum wave_medium waves)
{
    if (view == VIEW_AMPLITUDE)
        return (struct shading){&wave_kernels.show_amplitude, 2.5F};
    if (view == VIEW_INTENSITY)
        return waves == WAVES_LIGHT ? (struct shading){&wave_kernels.show_light_intensity, 4}
                                    : (struct shading){&wave_kernels.show_intensity, 2.5F};
    if (waves == WAVES_LIGHT)
        return (struct shading){&wave_kernels.show_light, 4};
    return waves == WAVES_SOUND ? (struct shading){&wave_kernels.show_pressure, 2.5F}
                                : (struct shading){&wave_kernels.show_water, 14};
}

void height_view_draw(struct compute *compute, enum height_view view, const struct height_view_input *input,
                      struct compute_field *image)
{
    if (view == VIEW_PERSPECTIVE) {
        perspective_draw(compute, input, image);
        return;
    }
    struct shading shading = shading_of(view, input->waves);
    float width = (float)input->width;
    float height = (float)input->height;
    struct compute_pass pass = {
        shading.kernel,
        {input->values, input->medium, input->walls},
        {image},
        {(float)input->margin, shading.gain / input->full_scale, input->magnification, width, height,
         1 / width, 1 / height, input->light.red, input->light.green, input->light.blue},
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
