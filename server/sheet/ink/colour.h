// From a colour that a painter picks to the pigments that look like it on paper.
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
