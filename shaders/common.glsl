// Arithmetic that every kernel may use. Like every file but the preludes, it compiles both as GLSL and as C.

REAL_FN lerp(real a, real b, real t)
{
    real r = a + (b - a) * t;
    return r;
}

REAL_FN unit(real v)
{
    return clamp(v, 0.0f, 1.0f);
}

// smoothstep(from, from + 1 / slope, v)
REAL_FN ease(real v, float from, float slope)
{
    real t = unit((v - from) * slope);
    real r = t * t * (3.0f - 2.0f * t);
    return r;
}

// 1 / v for v >= 1e-20, at most 0.3% low: a guess from the exponent, then one Newton step.
REAL_FN rough_reciprocal(real v)
{
    real r = from_bits(0x7ef311c7 - to_bits(v));
    r = r * (2.0f - v * r);
    return r;
}

// The same within 1e-5.
REAL_FN reciprocal(real v)
{
    real r = rough_reciprocal(v);
    r = r * (2.0f - v * r);
    return r;
}

// 1 / sqrt(v) for v >= 1e-20, within 1e-5.
REAL_FN rsqrt(real v)
{
    real r = from_bits(0x5f375a86 - (to_bits(v) >> 1));
    r = r * (1.5f - 0.5f * v * r * r);
    r = r * (1.5f - 0.5f * v * r * r);
    return r;
}

REAL_FN hypotenuse(real x, real y)
{
    real square = x * x + y * y + 1e-12f;
    real r = square * rsqrt(square);
    return r;
}

// 2^t for t <= 0, within 0.3%: good enough for 8-bit colour.
REAL_FN power_of_two(real t)
{
    real u = max(t, -40.0f), n = floor(u), f = u - n;
    real r = from_bits(to_bits(1.0f + f * (0.6602f + f * 0.3398f)) + (to_whole(n) << 23));
    return r;
}

// ---- A word as two counts from 0 to 65535

REAL_FN low(whole w)
{
    return to_real(w & 0xffff);
}

REAL_FN high(whole w)
{
    return to_real((w >> 16) & 0xffff);
}

WHOLE_FN pack(real lo, real hi)
{
    whole w = to_whole(clamp(lo + 0.5f, 0.0f, 65535.0f)) | to_whole(clamp(hi + 0.5f, 0.0f, 65535.0f)) << 16;
    return w;
}

// ---- A word as a float

REAL_FN at(source f, cell p, int dx, int dy)
{
    return from_bits(word_at(f, p, dx, dy));
}

REAL_FN coarse(source f, cell p, int dx, int dy)
{
    return from_bits(coarse_at(f, p, dx, dy));
}

REAL_FN table_at(source f, int x, int y)
{
    return from_bits(table_word(f, x, y));
}

#define gather(f, x, y) from_bits(gather_word(f, x, y))

REAL_FN own(target f, cell p)
{
    return from_bits(own_word(f, p));
}

// Stores +0 for anything within 2^-67 of zero. Back ends disagree about denormals and -0, and this keeps both
// out of the state.
VOID_FN put(target f, cell p, real v)
{
    put_word(f, p, select_whole((to_bits(v) & 0x7fffffff) > 0x1e000000, to_bits(v), 0));
}

// ---- Between cells

#define BILINEAR(get, q, fx, fy) lerp(lerp(get(q.nw), get(q.ne), fx), lerp(get(q.sw), get(q.se), fx), fy)

// A bilinear sample at (dx, dy) cells from p, which must lie within the apron.
REAL_FN sample_real(source f, cell p, real dx, real dy)
{
    real fx = dx - floor(dx), fy = dy - floor(dy);
    quad q = quad_at(f, p, to_whole(floor(dx)), to_whole(floor(dy)));
    return BILINEAR(from_bits, q, fx, fy);
}

// Where a cell's top left corner lies within its quarter-grid cell, from 0 to 3/4.
REAL_FN across_cell(cell p)
{
    real r = to_real(column(p) & 3) * 0.25f;
    return r;
}

REAL_FN down_cell(cell p)
{
    real r = to_real(row(p) & 3) * 0.25f;
    return r;
}
