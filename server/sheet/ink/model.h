// The models of ink. They share one set of kernels, and differ only in these values. A log must always paint
// the same picture, so a released model's values never change, and a new member needs a value for each older
// model that leaves its arithmetic as it was.
#pragma once

enum { INK_NEWEST_MODEL = 2 };

struct ink_model {
    struct {
        float strength;      // in doses; a narrow line must be deeper than a wash to look the same colour
        float black_reserve; // black holds this many more doses than a colour, for water to draw out
        float black_dense;   // `dense` of black: see struct paint_load
        float soluble;       // the share of the ink that water can free
        float blue_cast;     // at full chroma, black lacks this share of its yellow, and so melts blue-grey
    } pen;
    struct {
        float clean_lift, loaded_lift; // how fast it frees dried paint, for each width that it travels
        float loosens;                 // for each share that it frees, how much more it leaves to seep out
        float charge;      // 1 if it adds its colour to another that is wet, and 0 if it only tops a wash up
        float bridge;      // 1 if a brush that is short of water skips only over dry paper
        float exchange;    // the strength of its exchanges with the paper: see reservoirs.h
        float agitation;   // how much it agitates the water: see dispersion.h
        float rub_spacing; // radii; see tool_plan_stamp()
        float early_reach; // pixels of a stroke, round which a cancel restores wet paint
        float fresh_push;  // the share of a clean brush's push that newly laid water takes
        float straight_push; // the current behind a stroke that does not stir, as a share of one that does
    } brush;
    struct {
        float
            paint_first; // the share of the water that it spares while there is paint, lest the wash run back
    } sponge;
    struct {
        float soak;       // the share of the dried paint that standing water frees in each settle pass
        float softens;    // the counts of it that damp paper frees in each
        float dye_held;   // 1 if the paper keeps back the warm dyes of the black that is freed
        float grit_lifts; // 1 if gritty paint can be lifted and dyes stain, and 0 if all paints stain alike
        float damp_blur;  // 1 if paint diffuses for as long as water carries it, which prevents hairlines
        float mingle;     // how fast colours spread through deep water
    } wash;
};

// `number` is from 1 to INK_NEWEST_MODEL.
const struct ink_model *ink_model(int number);
