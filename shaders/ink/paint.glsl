// What a pixel holds, and how paint passes between its three layers:
//   loose   goes where the water goes
//   dried   lies still until water frees it
//   fast    is part of the paper

// Water is a float, in brush-loads. Below DAMP it stays put; above that it runs, and the paper is said to
// shine.
const float DAMP = 0.27f;
const float MAX_POURED = 2.3f; // the most that a brush pours
const float DEEPEST = 6.0f;    // the most that a current heaps up
const float TRACE = 0.0001f;   // the last of the water, left for settle() to take

REAL_FN runny(real water)
{
    real r = unit((water - DAMP) * 6.0f);
    return r;
}

// Paint is two words of 16-bit counts. Equal blue, rose and yellow are neutral, and 2048 of each pass 1/e of
// the light. `body` is signed. Above zero it is white gouache. Below zero it is grit, which makes the colour
// granulate. Dried paint holds no white, so there a body above zero is how many counts a brush has loosened.
RECORD(Paint)
{
    member blue, rose, yellow, body;
};

const float PER_COUNT = 0.00048828125f;
const float GRIT_PER_BODY = -8.0f; // grit is counted small, so that it takes next to nothing from white
const float GRAIN_SMOOTH = 0.1f,
            GRAIN_GRITTY = 0.5f;      // extra paint in a hollow 1 deep: of any paint, and of grit
const float WHITE_HALVINGS = -3.174f; // white covers 1 - exp(-2.2 white)
const float REWETS = 0.3f;            // share of a wash that dries without staining
const float DYE_REWETS = 0.18f, GRIT_REWETS = 0.93f; // the same, in a model that tells them apart
const float ROSE_HELD = 0.1f,
            YELLOW_HELD = 0.95f; // share of black's dyes that the paper keeps back, at full chroma

FN Paint unpack(whole br, whole yb)
{
    Paint c;
    c.blue = low(br);
    c.rose = high(br);
    c.yellow = low(yb);
    c.body = to_real(yb >> 16);
    return c;
}

FN Paint paint_at(source br, source yb, cell p, int dx, int dy)
{
    return unpack(word_at(br, p, dx, dy), word_at(yb, p, dx, dy));
}

VOID_FN put_paint(target br, target yb, cell p, Paint c)
{
    real raised = c.body + 32768.0f;
    put_word(br, p, pack(c.blue, c.rose));
    put_word(yb, p, pack(c.yellow, raised) ^ (1 << 31));
}

FN Paint paint_of(real blue, real rose, real yellow, real body)
{
    Paint c;
    c.blue = blue;
    c.rose = rose;
    c.yellow = yellow;
    c.body = body;
    return c;
}

// a + share b
FN Paint plus(Paint a, Paint b, real share)
{
    exact Paint c;
    c.blue = a.blue + share * b.blue;
    c.rose = a.rose + share * b.rose;
    c.yellow = a.yellow + share * b.yellow;
    c.body = a.body + share * b.body;
    return c;
}

FN Paint times(Paint a, real share)
{
    exact Paint c;
    c.blue = share * a.blue;
    c.rose = share * a.rose;
    c.yellow = share * a.yellow;
    c.body = share * a.body;
    return c;
}

FN Paint colour_of(Paint a)
{
    return paint_of(a.blue, a.rose, a.yellow, splat(0.0f));
}

// The share of the colour that shows through this much white.
REAL_FN white_transmittance(real body)
{
    real halvings = max(body, 0.0f) * PER_COUNT * WHITE_HALVINGS;
    return power_of_two(halvings);
}

REAL_FN pigment(Paint c)
{
    real r = c.blue + c.rose + c.yellow;
    return r;
}

REAL_FN thickness(Paint c)
{
    return max(max(c.blue, c.rose), c.yellow);
}

// From 0 for a dye to 1 for a mineral paint.
REAL_FN grittiness(Paint c)
{
    real r = unit(GRIT_PER_BODY * c.body * rough_reciprocal(pigment(c) + 1.0f));
    return r;
}

// How much more of this paint settles at a pixel than on average.
REAL_FN grain(Paint c, whole paper)
{
    real r = max(-tooth(paper) * (GRAIN_SMOOTH + GRAIN_GRITTY * grittiness(c)), -0.9f);
    return r;
}

// How many doses of `paint` the loose paint holds.
REAL_FN doses_held(Paint loose, Paint paint)
{
    real blue = (loose.blue + 24.0f) * rough_reciprocal(paint.blue + 8.0f),
         rose = (loose.rose + 24.0f) * rough_reciprocal(paint.rose + 8.0f);
    real yellow = (loose.yellow + 24.0f) * rough_reciprocal(paint.yellow + 8.0f);
    real white = loose.body * rough_reciprocal(max(paint.body, 1.0f));
    return select(paint.body > 0.0f, white, min(min(blue, rose), yellow));
}

// What is left of `loose` without so many doses of `paint`. A lack of grit does not count as white.
FN Paint beyond(Paint loose, Paint paint, real doses)
{
    exact Paint c;
    c.blue = max(loose.blue - doses * paint.blue, 0.0f);
    c.rose = max(loose.rose - doses * paint.rose, 0.0f);
    c.yellow = max(loose.yellow - doses * paint.yellow, 0.0f);
    c.body = min(loose.body - doses * paint.body, max(loose.body, 0.0f));
    return c;
}

RECORD(Pixel)
{
    member water;
    Paint loose, dried, fast;
};

// The planes of a pixel as a kernel's parameters, and as the arguments that pass them on.
#define PIXEL_TARGETS                                                                                 \
    target water, target loose_br, target loose_yb, target dried_br, target dried_yb, target fast_br, \
        target fast_yb
#define PIXEL_PLANES water, loose_br, loose_yb, dried_br, dried_yb, fast_br, fast_yb

FN Pixel own_pixel(cell p, PIXEL_TARGETS)
{
    Pixel q;
    q.water = own(water, p);
    q.loose = unpack(own_word(loose_br, p), own_word(loose_yb, p));
    q.dried = unpack(own_word(dried_br, p), own_word(dried_yb, p));
    q.fast = unpack(own_word(fast_br, p), own_word(fast_yb, p));
    return q;
}

VOID_FN put_pixel(cell p, PIXEL_TARGETS, Pixel q)
{
    put(water, p, q.water);
    put_paint(loose_br, loose_yb, p, q.loose);
    put_paint(dried_br, dried_yb, p, q.dried);
    put_paint(fast_br, fast_yb, p, q.fast);
}

// Leaves only a share of every layer.
FN Pixel faded(Pixel before, real share)
{
    Pixel q = before;
    q.loose = times(before.loose, share);
    q.dried = times(before.dried, share);
    q.fast = times(before.fast, share);
    return q;
}

// How readily water frees dried paint. Grit has to be scrubbed out of the paper's hollows, so a wash can be
// wetted again without being lost.
REAL_FN looseness(Paint dried)
{
    real r = 1.0f - 0.77f * unit(4.0f * grittiness(dried));
    return r;
}

// Water frees a share of the dried paint. Of the black in it, the paper holds back the warm dyes, so a line
// sheds blue-violet and is left brown. Pure colours hold no black, and bleed as they are.
FN Pixel freed(Pixel before, real share, float chroma)
{
    Paint taken = times(before.dried, share);
    real black = min(min(taken.blue, taken.rose), taken.yellow) * chroma * (2.0f - splat(chroma));
    real rose = black * ROSE_HELD, yellow = black * YELLOW_HELD, none = splat(0.0f), more = splat(1.0f),
         less = splat(-1.0f);
    Paint held = paint_of(none, rose, yellow, none),
          moved = paint_of(taken.blue, taken.rose, taken.yellow, min(taken.body, 0.0f));
    Pixel q = before;
    q.dried = plus(before.dried, taken, less);
    q.loose = plus(plus(before.loose, moved, more), held, less);
    q.fast = plus(before.fast, held, more);
    return q;
}

// Where `dries` is 1, all loose paint sinks into the paper's hollows. Its white buries the colour under it
// and becomes new paper. Where `dries` is 0, nothing changes. `grit_lifts` is as in struct ink_model.
FN Pixel dried_out(Pixel before, real dries, whole paper, float grit_lifts)
{
    real white = dries * max(before.loose.body, 0.0f), shows = white_transmittance(white),
         stays = 1.0f - dries;
    real by_grit = lerp(splat(DYE_REWETS), splat(GRIT_REWETS), unit(1.3f * grittiness(before.loose)));
    real rewets = lerp(splat(REWETS), by_grit, splat(grit_lifts));
    real sinks = dries * (1.0f + grain(before.loose, paper)), rests = sinks * rewets, stains = sinks - rests;
    real grit = grit_lifts * min(before.loose.body, 0.0f);
    Paint settling = paint_of(before.loose.blue, before.loose.rose, before.loose.yellow, grit);
    exact Paint under = before.dried;
    under.body -= dries * max(under.body, 0.0f);
    exact Pixel q;
    q.water = before.water * stays;
    q.loose = times(before.loose, stays);
    q.dried = times(plus(under, settling, rests), shows);
    q.fast = times(plus(before.fast, colour_of(before.loose), stains), shows);
    q.fast.body += white;
    return q;
}

// Where `fixes` is 1, all paint becomes part of the paper. The water stays.
FN Pixel made_fast(Pixel before, real fixes, whole paper)
{
    Pixel dry = dried_out(before, fixes, paper, 0.0f), q = dry;
    real stays = 1.0f - fixes;
    q.water = before.water;
    q.fast = plus(dry.fast, colour_of(dry.dried), fixes);
    q.dried = times(dry.dried, stays);
    return q;
}

// A pixel's mark names the last stroke to touch it, and says how much of the pixel that stroke covers, in
// 255ths. Its top bit says that the stroke coated the pixel: with salt in the lower half of the range of
// covers, and with masking fluid in the upper.
const int COATED = -0x7fffffff - 1;

WHOLE_FN mark_stroke(whole mark)
{
    whole r = (mark >> 8) & 0x7fffff;
    return r;
}

REAL_FN mark_cover(whole mark)
{
    real r = min(to_real(mark & 255) * 0.003921569f, 1.0f);
    return r;
}

FN truth is_masked(whole mark)
{
    return (mark & (COATED | 128)) == (COATED | 128);
}

// How much of a pixel masking fluid covers, from 0 to 1.
REAL_FN masking(whole mark)
{
    real r = select(is_masked(mark), 2.0f * mark_cover(mark) - 1.0f, 0.0f);
    return r;
}
