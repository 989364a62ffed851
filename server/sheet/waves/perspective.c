#include "sheet/waves/perspective.h"

#include <math.h>

#include "kernels/wave.h"
#include "sheet/waves/height_view.h"

// The camera's picture plane is upright and parallel to the sheet's rows, and the far edge is half as far
// again as the near one. These are shares of the picture. protocol/waves.md promises them to clients, and
// client-web/kinds/waves/perspective.js repeats them.
static const float NEAR_WIDTH = 0.98F;
static const float FAR_EDGE = 0.14F;
static const float NEAR_EDGE = 0.84F;

static const float THICKNESS = 0.08F; // of the water at its near side, as a share of the picture's height

// The highest that a wave is drawn. The search for each pixel takes time in proportion to it.
static const float LIFT_SHARE = 0.035F; // of the picture's height
static const float MOST_LIFT = 24;      // pixels
static const float WALL_HEIGHT = 0.9F;  // of that

static const float SLOPE_GAIN = 16; // cells: the height of a strong wave, as it is lit

void perspective_init(struct perspective *perspective, struct compute *compute, int width, int height)
{
    perspective->colours = compute_field_scratch(compute, "perspective colours", width, height);
    perspective->tops = compute_field_scratch(compute, "perspective tops", width, height);
}

void perspective_free(struct perspective *perspective)
{
    compute_field_destroy(perspective->colours);
    compute_field_destroy(perspective->tops);
}

void perspective_draw(struct compute *compute, const struct height_view_input *input,
                      struct compute_field *image)
{
    const struct perspective *scratch = input->perspective;
    float width = (float)input->width;
    float height = (float)input->height;
    float margin = (float)input->margin;
    float gain = 1 / input->full_scale;
    float far_edge = FAR_EDGE * height;
    float span = (NEAR_EDGE - FAR_EDGE) * height;
    float lift = fminf(LIFT_SHARE * height, MOST_LIFT);
    float reach = lift + 4; // the search finds its rows in whole pixels

    // The image holds the lit sheet until the last pass.
    compute_run_all(compute,
                    &(struct compute_pass){&wave_kernels.shade_relief,
                                           {input->values, input->medium, input->walls},
                                           {image},
                                           {margin, gain, SLOPE_GAIN * gain, input->magnification, width,
                                            height, 1 / height, (float)input->waves, input->light.red,
                                            input->light.green, input->light.blue}});
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.project_rows,
                                                    {image, input->values, input->walls},
                                                    {scratch->colours, scratch->tops},
                                                    {margin, gain, width, 1 / height, 1 / NEAR_WIDTH,
                                                     far_edge, span, lift, WALL_HEIGHT}});
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.show_perspective,
                                                    {scratch->colours, scratch->tops},
                                                    {image},
                                                    {width, 1 / height, 1 / NEAR_WIDTH, far_edge, span, lift,
                                                     THICKNESS * height, height, far_edge, span, reach}});
}
