// From a colour that a painter picks to the pigments that look like it on paper, and back.
#pragma once

#include <stdint.h>

enum { INK_WHITE = 0xffffff }; // the one colour that is opaque

// Amounts of pigment; 1 of all three is a grey that passes 1/e of the light. See Paint in
// shaders/ink/paint.glsl.
struct ink_paint {
    float blue, rose, yellow;
    float body; // white above zero, grit below
};

// A wash of 0xRRGGBB. At `strength` 1 it dries to that colour, and at less to a tint of the same hue.
struct ink_paint colour_wash(uint32_t rgb, float strength);

static inline struct ink_paint colour_scaled(struct ink_paint paint, float factor)
{
    return (struct ink_paint){factor * paint.blue, factor * paint.rose, factor * paint.yellow,
                              factor * paint.body};
}

// How near 0xRRGGBB is to black, from 0 to 1.
float colour_darkness(uint32_t rgb);

// A colour, 0xRRGGBB, and an opacity from 0 to 1.
struct ink_tint {
    uint32_t rgb;
    float opacity;
};

// The least opaque tint that, drawn over bare paper, looks like this paint when it has dried.
struct ink_tint colour_tint(struct ink_paint paint);
