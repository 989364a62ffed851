// Pictures of a height field that stands for light or for sound. They build on height_view.glsl.

// ---- Light

#define LIGHT float red, float green, float blue

// Glass is grey, and lies under the light, so that the light keeps its colour there.
FN Colour glowing(cell p, Colour dark, real amount, source medium, int margin, LIGHT)
{
    Colour unlit = with_regions(p, dark, RGB(0.4f, 0.42f, 0.45f), RGB(0.6f, 0.65f, 0.7f), medium, margin);
    return blend(unlit, RGB(red, green, blue), amount);
}

// Crests glow and troughs are black. The strongest crests are paler along the middle, as a bright lamp is.
VOID_FN show_light(cell p, source height, SCENE, float gain, LIGHT)
{
    real wave = at(height, p, margin, margin) * gain, crest = max(saturated(wave), 0.0f);
    real glow = crest * (0.12f + 0.88f * crest);
    real hot = max(saturated(0.25f * wave), 0.0f), core = 0.06f * hot * hot * hot * hot;
    Colour c = glowing(p, RGB(0.0f, 0.0f, 0.0f), glow, medium, margin, red, green, blue);
    put_with_walls(p, add_light(c, RGB(1.0f, 1.0f, 1.0f), core), walls, image, margin);
}

// Faint light is drawn in proportion to its intensity, as a camera would see it.
VOID_FN show_light_intensity(cell p, source mean_square, SCENE, float gain, LIGHT)
{
    real exposure = at(mean_square, p, margin, margin) * gain * gain;
    real glow = exposure * reciprocal(1.0f + exposure);
    Colour c = glowing(p, RGB(0.0f, 0.0f, 0.0f), glow, medium, margin, red, green, blue);
    put_with_walls(p, c, walls, image, margin);
}

// ---- Sound

// Still air is a middle grey. Compressions, towards 1, are pale and warm, and rarefactions dark and cool.
FN Colour pressure_colour(real level)
{
    real t = 0.5f + 0.5f * level;
    return ramp(RGB(0.003f, 0.004f, 0.012f), RGB(0.032f, 0.038f, 0.068f), RGB(0.13f, 0.135f, 0.16f),
                RGB(0.37f, 0.345f, 0.32f), RGB(0.85f, 0.76f, 0.6f), t);
}

VOID_FN show_pressure(cell p, source pressure, SCENE, float gain)
{
    real level = saturated(at(pressure, p, margin, margin) * gain);
    FINISH(pressure_colour(level));
}
