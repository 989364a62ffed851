#include "sheet/ink/model.h"

#include <math.h>

static const struct ink_model MODELS[INK_NEWEST_MODEL] = {
    {
        .pen = {.strength = 2.1f, .black_reserve = 3.9f, .black_dense = 1, .soluble = 0.86f},
        .brush = {.clean_lift = 0.8f,
                  .loaded_lift = 0.8f,
                  .early_reach = INFINITY,
                  .fresh_push = 0.45f,
                  .straight_push = 1},
        .wash = {.soak = 0.03f, .dye_held = 1, .mingle = 0.14f},
    },
    {
        .pen = {.strength = 2.35f,
                .black_reserve = 2.1f,
                .black_dense = 0.97f,
                .soluble = 0.975f,
                .blue_cast = 0.68f},
        .brush = {.clean_lift = 1.08f,
                  .loosens = 1.15f,
                  .loaded_lift = 0.02f,
                  .charge = 1,
                  .bridge = 1,
                  .exchange = 1,
                  .agitation = 1,
                  .rub_spacing = 0.9f,
                  .early_reach = 200,
                  .fresh_push = 0.05f},
        .sponge = {.paint_first = 0.96f},
        .wash = {.softens = 90, .grit_lifts = 1, .damp_blur = 1, .mingle = 0.17f},
    },
};

const struct ink_model *ink_model(int number)
{
    return &MODELS[number - 1];
}
