#include "sheet/ink/colour.h"

#include <stddef.h>

#include "ink/spectrum.glsl"
#include "sheet/ink/maths.h"

enum { CHANNELS = 3, SWEEPS = 60 };

static const float DEEPEST = 4.2f; // absorbance of a channel that is 0; more would only overpower mixtures
static const float MOST_PIGMENT = 7.0f; // for colours beyond the pigments' reach
static const float WHITE_BODY = 4.4f;   // so that half a load hides a dark wash
static const float BODY_PER_GRIT = -0.125f;
static const float WHITE_HALVINGS = -3.174f; // as in paint.glsl

struct band {
    float absorbs[CHANNELS]; // by pigment
    float worth[CHANNELS];   // in red, green and blue
};

#define BAND(blue, rose, yellow, r, g, b) {{blue, rose, yellow}, {r, g, b}},
static const struct band BANDS[] = {SPECTRUM(BAND)};
static const float PAPER[CHANNELS] = {PAPER_RED, PAPER_GREEN, PAPER_BLUE};

// Mineral paints granulate; dyes do not. Other colours granulate like the nearest of these.
static const struct {
    uint32_t rgb;
    float grit;
} KNOWN_PAINTS[] = {
    {0xf7dd54, 0.0f}, {0xf3b53d, 0.0f}, {0xd0a358, 0.45f}, {0xaa5d36, 0.6f}, {0xe46342, 0.15f},
    {0xcc567c, 0.0f}, {0x78559b, 0.3f}, {0x446bb8, 1.0f},  {0x5795be, 0.7f}, {0x3e897a, 0.5f},
    {0x77903d, 0.1f}, {0x465164, 0.4f}, {0x000000, 0.2f},
};

static float channel_of(uint32_t rgb, int channel)
{
    return (float)(rgb >> (16 - 8 * channel) & 255) / 255;
}

static float grit_of(uint32_t rgb)
{
    float sum = 0;
    float weights = 0;
    for (size_t i = 0; i < sizeof KNOWN_PAINTS / sizeof *KNOWN_PAINTS; i++) {
        float square = 1e-4f;
        for (int c = 0; c < CHANNELS; c++) {
            float difference = channel_of(rgb, c) - channel_of(KNOWN_PAINTS[i].rgb, c);
            square += difference * difference;
        }
        sum += KNOWN_PAINTS[i].grit / (square * square);
        weights += 1 / (square * square);
    }
    return sum / weights;
}

static float absorbance_of(uint32_t rgb, int channel)
{
    float light = maths_exp(2.2f * maths_log(fmaxf(channel_of(rgb, channel), 0.01f)));
    return maths_clamp(-maths_log(fmaxf(light / PAPER[channel] - GLARE, 1e-3f)), 0, DEEPEST);
}

// A screen's deepest blues pass no green at all, and would mix grey with yellow. A painter's blues all pass
// some.
static void let_green_through(float absorbance[CHANNELS])
{
    const float MOST = 0.55f;   // of green for each part of red that a blue absorbs
    const float VIOLET = 1.35f; // from here on the colour is left as it is
    float red = absorbance[0] - absorbance[2];
    float green = absorbance[1] - absorbance[2];
    if (red <= 0 || green <= MOST * red || green >= VIOLET * red)
        return;
    absorbance[1] =
        absorbance[2] + red * maths_lerp(MOST, VIOLET, maths_unit((green / red - 1) / (VIOLET - 1)));
}

// One Newton step for one pigment, towards the least squared error in the square root of the light.
static float improved(const float amounts[CHANNELS], int pigment, const float wanted[CHANNELS])
{
    float light[CHANNELS] = {0};
    float change[CHANNELS] = {0};
    for (const struct band *band = BANDS; band < BANDS + sizeof BANDS / sizeof *BANDS; band++) {
        const float *absorbs = band->absorbs;
        float through =
            maths_exp(-(absorbs[0] * amounts[0] + absorbs[1] * amounts[1] + absorbs[2] * amounts[2]));
        for (int c = 0; c < CHANNELS; c++) {
            light[c] += through * band->worth[c];
            change[c] -= through * band->worth[c] * absorbs[pigment];
        }
    }
    float pull = 0;
    float stiffness = 1e-4f;
    for (int c = 0; c < CHANNELS; c++) {
        float root = sqrtf(fmaxf(light[c], 0.004f));
        float slope = change[c] / (2 * root);
        pull += slope * (wanted[c] - light[c] / root);
        stiffness += slope * slope;
    }
    return maths_clamp(amounts[pigment] + maths_clamp(pull / stiffness, -0.5f, 0.5f), 0, MOST_PIGMENT);
}

struct ink_paint colour_wash(uint32_t rgb, float strength)
{
    if (rgb == INK_WHITE)
        return (struct ink_paint){.body = WHITE_BODY * strength};

    float amounts[CHANNELS];
    float wanted[CHANNELS];
    for (int c = 0; c < CHANNELS; c++)
        amounts[c] = strength * absorbance_of(rgb, c);
    let_green_through(amounts);
    for (int c = 0; c < CHANNELS; c++)
        wanted[c] = maths_exp(-amounts[c] / 2);
    // Each pigment absorbs mainly one channel, so the absorbances are a good first guess.
    for (int step = 0; step < SWEEPS * CHANNELS && strength > 0; step++)
        amounts[step % CHANNELS] = improved(amounts, step % CHANNELS, wanted);

    float grit = grit_of(rgb) * (amounts[0] + amounts[1] + amounts[2]);
    return (struct ink_paint){amounts[0], amounts[1], amounts[2], BODY_PER_GRIT * grit};
}

float colour_darkness(uint32_t rgb)
{
    float brightest = fmaxf(fmaxf(channel_of(rgb, 0), channel_of(rgb, 1)), channel_of(rgb, 2));
    return maths_unit(1 - 3 * brightest);
}

// The share of each channel of the screen's colour that pigments let through.
static void transmittance_of(struct ink_paint paint, float through[CHANNELS])
{
    const float amounts[CHANNELS] = {paint.blue, paint.rose, paint.yellow};
    float light[CHANNELS] = {0};
    for (const struct band *band = BANDS; band < BANDS + sizeof BANDS / sizeof *BANDS; band++) {
        float depth = 0;
        for (int pigment = 0; pigment < CHANNELS; pigment++)
            depth += band->absorbs[pigment] * maths_clamp(amounts[pigment], 0, MOST_PIGMENT);
        for (int c = 0; c < CHANNELS; c++)
            light[c] += expf(-depth) * band->worth[c];
    }
    for (int c = 0; c < CHANNELS; c++)
        through[c] = powf(maths_unit((light[c] + GLARE) / (1 + GLARE)), 1 / 2.2f);
}

struct ink_tint colour_tint(struct ink_paint paint)
{
    float unhidden = exp2f(WHITE_HALVINGS * fmaxf(paint.body, 0)), through[CHANNELS];
    transmittance_of(colour_scaled(paint, unhidden), through);
    float clear = unhidden * fminf(fminf(through[0], through[1]), through[2]); // how much the paper shows
    struct ink_tint tint = {.opacity = 1 - clear};
    for (int c = 0; c < CHANNELS && tint.opacity > 0; c++) {
        float paper = powf(PAPER[c], 1 / 2.2f), look = through[c] * maths_lerp(1, paper, unhidden);
        tint.rgb = tint.rgb << 8 | (uint32_t)lroundf(255 * maths_unit((look - clear * paper) / tint.opacity));
    }
    return tint;
}
