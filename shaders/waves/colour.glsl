// Colour, in linear light.
RECORD(Colour)
{
    member red, green, blue;
};

FN Colour colour_of(real red, real green, real blue)
{
    Colour c;
    c.red = red;
    c.green = green;
    c.blue = blue;
    return c;
}

#define RGB(red, green, blue) colour_of(splat(red), splat(green), splat(blue))

FN Colour blend(Colour a, Colour b, real t)
{
    return colour_of(lerp(a.red, b.red, t), lerp(a.green, b.green, t), lerp(a.blue, b.blue, t));
}

FN Colour add_light(Colour to, Colour light, real amount)
{
    real red = to.red + light.red * amount, green = to.green + light.green * amount,
         blue = to.blue + light.blue * amount;
    return colour_of(red, green, blue);
}

// A scale through five colours, as t goes from 0 to 1.
FN Colour ramp(Colour c0, Colour c1, Colour c2, Colour c3, Colour c4, real t)
{
    real s = 4.0f * t, t1 = unit(s), t2 = unit(s - 1.0f), t3 = unit(s - 2.0f), t4 = unit(s - 3.0f);
    return blend(blend(blend(blend(c0, c1, t1), c2, t2), c3, t3), c4, t4);
}

// From black through violet and orange to pale yellow: lightness alone tells the level.
FN Colour heat_colour(real t)
{
    return ramp(RGB(0.001f, 0.001f, 0.005f), RGB(0.07f, 0.006f, 0.16f), RGB(0.46f, 0.035f, 0.11f),
                RGB(0.95f, 0.26f, 0.01f), RGB(0.98f, 0.96f, 0.5f), t);
}

// v / sqrt(1 + v^2): follows v near zero, and never passes 1.
REAL_FN saturated(real v)
{
    real r = v * rsqrt(1.0f + v * v);
    return r;
}

// 255 x^(1 / 2.2), as a cubic in the square root.
WHOLE_FN encoded(real light)
{
    real x = clamp(light, 1e-8f, 1.0f), s = x * rsqrt(x);
    whole level = to_whole(s * (322.0f + s * (-125.0f + s * 58.0f)) + 0.5f);
    return level;
}

// Writes 0xffBBGGRR.
VOID_FN put_colour(target image, cell p, Colour c)
{
    whole word = encoded(c.red) | encoded(c.green) << 8 | encoded(c.blue) << 16 | ~0xffffff;
    put_word(image, p, word);
}
