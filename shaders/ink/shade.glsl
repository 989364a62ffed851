// The picture: Beer-Lambert absorption over lit paper.
const float HALVINGS_PER_COUNT = -0.00070444f; // -log2(e) / 2048
const float RELIEF = 0.035f;                   // of the paper, lit from the top left
const float GOUACHE = 0.975f;                  // whiter than the paper

RECORD(Light)
{
    member red, green, blue;
};

FN Light band(Light before, Paint depth, float blue, float rose, float yellow, float r, float g, float b)
{
    real halvings = depth.blue * blue + depth.rose * rose + depth.yellow * yellow,
         through = power_of_two(halvings);
    exact Light l = before;
    l.red += through * r;
    l.green += through * g;
    l.blue += through * b;
    return l;
}

// 255 x^(1 / 2.2), as a cubic in the square root.
WHOLE_FN encode(real through, real light)
{
    real x = clamp((through + GLARE) * light, 1e-6f, 1.0f), s = x * rsqrt(x);
    whole level = to_whole(s * (322.0f + s * (-125.0f + s * 58.0f)) + 0.5f);
    return level;
}

#define ADD_BAND(blue, rose, yellow, r, g, b) l = band(l, depth, blue, rose, yellow, r, g, b);

// Writes 0xffBBGGRR. Loose paint shows more of its grain as its water sinks, and wet paper is darker and
// cooler.
VOID_FN shade(cell p, WASH_SOURCES, source dried_br, source dried_yb, source fast_br, source fast_yb,
              source paper, target image)
{
    Paint loose = paint_at(br, yb, p, 0, 0), fast = paint_at(fast_br, fast_yb, p, 0, 0);
    real w = at(water, p, 0, 0), wet = unit(w), scale = splat(HALVINGS_PER_COUNT), white = splat(0.0f);
    if (!nowhere(max(loose.body, fast.body) > 0.0f)) {
        scale *= veil(loose.body);
        white = 1.0f - veil(loose.body) * veil(fast.body);
    }
    real grained = 1.0f + grain(loose, word_at(paper, p, 0, 0)) * (1.0f - 0.7f * wet);
    Paint depth =
        times(plus(plus(fast, paint_at(dried_br, dried_yb, p, 0, 0), splat(1.0f)), loose, grained), scale);
    Light l;
    l.red = l.green = l.blue = splat(0.0f);
    SPECTRUM(ADD_BAND)
    real lit = 1.0f + RELIEF * (tooth(word_at(paper, p, 1, 1)) - tooth(word_at(paper, p, -1, -1)));
    real red = lit * (1.0f - 0.125f * wet) * lerp(splat(PAPER_RED), splat(GOUACHE), white);
    real green = lit * (1.0f - 0.105f * wet) * lerp(splat(PAPER_GREEN), splat(GOUACHE), white);
    real blue = lit * (1.0f - 0.065f * wet) * lerp(splat(PAPER_BLUE), splat(GOUACHE), white);
    put_word(image, p,
             encode(l.red, red) | encode(l.green, green) << 8 | encode(l.blue, blue) << 16 | -0x1000000);
}
