// The picture: Beer-Lambert absorption over lit paper.
const float BITS_PER_COUNT = -5909.27f; // -2^23 log2(e) / 2048: the way from 1 to e^-depth, in a float's bits
const float BITS_OF_ONE = 1065353216.0f;
const float DEEPEST_SEEN = 160000.0f; // counts; keeps those bits positive
const float RELIEF = 0.035f;          // of the paper, lit from the top left
const float GOUACHE = 0.975f;         // whiter than the paper
const float MASK_RED = 1.25f, MASK_GREEN = 2.35f, MASK_BLUE = 2.4f,
            MASK_OPACITY = 0.55f; // masking fluid; 3 is clear

RECORD(Light)
{
    member red, green, blue;
};

// `bits` is for each pigment what the light would be if it were alone in a band that it absorbed wholly. The
// absorbances sum to 1, so mixing these gives the band's own: the exponent exactly, and the mantissa m in
// place of 2^(m - 1), which is (m^2 + 2) / 3 within 0.4%.
FN Light band(Light before, Paint bits, float blue, float rose, float yellow, float r, float g, float b)
{
    real sum = bits.blue * blue + bits.rose * rose + bits.yellow * yellow;
    whole mixed = to_whole(sum);
    real m = from_bits((mixed & 0x7fffff) | 0x3f800000),
         through = from_bits(mixed & 0x7f800000) * (m * m + 2.0f);
    exact Light l = before;
    l.red += through * r;
    l.green += through * g;
    l.blue += through * b;
    return l;
}

REAL_FN bits_of(real depth, real scale)
{
    real r = min(depth, DEEPEST_SEEN) * scale + BITS_OF_ONE;
    return r;
}

// 255 x^(1 / 2.2), as a cubic in the square root. Bands come out three times too bright.
WHOLE_FN encode(real through, real light)
{
    real x = clamp(through * light, 1e-6f, 3.0f), guess = from_bits(0x5f375a86 - (to_bits(x) >> 1));
    real root = x * guess, s = root * (3.0f - root * guess); // sqrt(12) at most
    whole level = to_whole(s * (93.04f + s * (-10.436f + s * 1.399f)) + 0.5f);
    return level;
}

#define ADD_BAND(blue, rose, yellow, r, g, b) l = band(l, bits, blue, rose, yellow, r, g, b);

// Three times the light that comes back through paint.
FN Light filtered(Paint depth, real scale)
{
    real clear = splat(3.0f * (1.0f + GLARE)), amount = depth.blue + depth.rose + depth.yellow;
    truth painted = amount > 0.0f;
    Light l;
    l.red = l.green = l.blue = splat(3.0f * GLARE);
    if (!nowhere(painted)) {
        Paint bits = paint_of(bits_of(depth.blue, scale), bits_of(depth.rose, scale),
                              bits_of(depth.yellow, scale), splat(0.0f));
        SPECTRUM(ADD_BAND)
    }
    l.red = select(painted, l.red, clear);
    l.green = select(painted, l.green, clear);
    l.blue = select(painted, l.blue, clear);
    return l;
}

// The paper under a share of white.
FN Light whitened(real white)
{
    Light l;
    l.red = lerp(splat(PAPER_RED), splat(GOUACHE), white);
    l.green = lerp(splat(PAPER_GREEN), splat(GOUACHE), white);
    l.blue = lerp(splat(PAPER_BLUE), splat(GOUACHE), white);
    return l;
}

// All the colour at a pixel. Loose paint shows more of its grain as its water sinks.
FN Paint depth_at(cell p, source br, source yb, source dried_br, source dried_yb, source paper, Paint loose,
                  Paint fast, real wet)
{
    Paint depth = plus(fast, paint_at(dried_br, dried_yb, p, 0, 0), splat(1.0f));
    if (!nowhere((word_at(br, p, 0, 0) | word_at(yb, p, 0, 0)) != 0)) {
        real grained = 1.0f + grain(loose, word_at(paper, p, 0, 0)) * (1.0f - 0.7f * wet);
        Paint settled = depth;
        depth = plus(settled, loose, grained);
    }
    return depth;
}

// Writes 0xffBBGGRR. Wet paper is darker and cooler.
VOID_FN shade(cell p, WASH_SOURCES, source dried_br, source dried_yb, source fast_br, source fast_yb,
              source paper, source marks, target image, int has_masks)
{
    Paint loose = paint_at(br, yb, p, 0, 0), fast = paint_at(fast_br, fast_yb, p, 0, 0);
    real w = at(water, p, 0, 0), wet = unit(w), scale = splat(BITS_PER_COUNT);
    real lit = 1.0f + RELIEF * (tooth(word_at(paper, p, 1, 1)) - tooth(word_at(paper, p, -1, -1)));
    Light ground = whitened(splat(0.0f));
    if (!nowhere(max(loose.body, fast.body) > 0.0f)) {
        scale *= white_transmittance(loose.body);
        real white = 1.0f - white_transmittance(loose.body) * white_transmittance(fast.body);
        ground = whitened(white);
    }
    Light l = filtered(depth_at(p, br, yb, dried_br, dried_yb, paper, loose, fast, wet), scale);
    real red = lit * (1.0f - 0.125f * wet) * ground.red, green = lit * (1.0f - 0.105f * wet) * ground.green,
         blue = lit * (1.0f - 0.065f * wet) * ground.blue;
    if (has_masks == 1) {
        real film = MASK_OPACITY * masking(word_at(marks, p, 0, 0));
        l.red = lerp(l.red, splat(MASK_RED), film);
        l.green = lerp(l.green, splat(MASK_GREEN), film);
        l.blue = lerp(l.blue, splat(MASK_BLUE), film);
    }
    put_word(image, p,
             encode(l.red, red) | encode(l.green, green) << 8 | encode(l.blue, blue) << 16 | -0x1000000);
}

// The level that gives `level` when it is laid over white. `gain` is 1 over its opacity.
WHOLE_FN before_white(whole level, real gain)
{
    whole r = to_whole(max(255.5f - to_real(255 - level) * gain, 0.0f));
    return r;
}

// Writes 0xAABBGGRR: the paint alone over pure white, with no paper, water or masking fluid. A transparent
// pixel is the clearest one that gives the same colour over white, made more opaque by its gouache.
VOID_FN shade_paint(cell p, source br, source yb, source dried_br, source dried_yb, source fast_br,
                    source fast_yb, source paper, target image, int transparent)
{
    Paint loose = paint_at(br, yb, p, 0, 0), fast = paint_at(fast_br, fast_yb, p, 0, 0);
    real scale = BITS_PER_COUNT * white_transmittance(loose.body), full = splat(1.0f);
    Light l = filtered(depth_at(p, br, yb, dried_br, dried_yb, paper, loose, fast, splat(0.0f)), scale);
    whole red = encode(l.red, full), green = encode(l.green, full), blue = encode(l.blue, full);
    whole alpha = splat_whole(255);
    if (transparent == 1) {
        real darkest = min(min(to_real(red), to_real(green)), to_real(blue));
        real clear = darkest * white_transmittance(loose.body) * white_transmittance(fast.body);
        alpha = to_whole(255.5f - clear);
        real gain = 255.0f * reciprocal(max(to_real(alpha), 1.0f));
        red = before_white(red, gain);
        green = before_white(green, gain);
        blue = before_white(blue, gain);
    }
    put_word(image, p, red | green << 8 | blue << 16 | alpha << 24);
}
