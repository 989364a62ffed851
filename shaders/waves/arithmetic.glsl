// Functions as accurate as a float allows. Waves travel for thousands of steps, and errors add up.

// 1 / v for v >= 1e-20.
REAL_FN true_reciprocal(real v)
{
    real r = reciprocal(v);
    r = r + r * (1.0f - v * r);
    return r;
}

// e^-x for x >= 0: a power of two, times the series for what is left. Exactly 1 at 0.
REAL_FN decay(real x)
{
    real halvings = min(x, 40.0f) * 1.44269504f, n = floor(halvings + 0.5f),
         t = (n - halvings) * 0.693147181f;
    real tail = 0.0416666667f + t * (0.00833333333f + t * 0.00138888889f);
    real series = 1.0f + t * (1.0f + t * (0.5f + t * (0.166666667f + t * tail)));
    real r = from_bits(to_bits(series) - (to_whole(n) << 23));
    return r;
}

// The offset to the nearest copy of a point that repeats every `period` cells, unless `inverse` is 0.
REAL_FN nearest_copy(real offset, float period, float inverse)
{
    real r = offset - period * floor(offset * inverse + 0.5f);
    return r;
}

// A struct gaussian, as gaussian_stamp() lays it out.
#define GAUSSIAN                                                                                       \
    float x, float y, float peak, float spread, float hollow, float wrap_x, float per_x, float wrap_y, \
        float per_y
#define GAUSSIAN_AT(p) gaussian_at(p, x, y, peak, spread, hollow, wrap_x, per_x, wrap_y, per_y)

// A Gaussian, e^-q. With `hollow` at 1 it is (1 - q) e^-q, whose ring-shaped trough cancels its peak.
REAL_FN gaussian_at(cell p, GAUSSIAN)
{
    real dx = nearest_copy(to_real(column(p)) - x, wrap_x, per_x),
         dy = nearest_copy(to_real(row(p)) - y, wrap_y, per_y);
    real q = (dx * dx + dy * dy) * spread;
    real r = peak * (1.0f - hollow * q) * decay(q);
    return r;
}

// How deep a place lies in a border `width` cells wide round the span from `first` to `last`, squared: 0
// to 1.
REAL_FN border_depth(real place, float first, float last, float per_width)
{
    real depth = max(max(first - place, place - last), 0.0f) * per_width;
    real r = depth * depth;
    return r;
}

RECORD(Complex)
{
    member re, im;
};

FN Complex complex_of(real re, real im)
{
    Complex z;
    z.re = re;
    z.im = im;
    return z;
}

FN Complex plus(Complex a, Complex b)
{
    real re = a.re + b.re, im = a.im + b.im;
    return complex_of(re, im);
}

FN Complex minus(Complex a, Complex b)
{
    real re = a.re - b.re, im = a.im - b.im;
    return complex_of(re, im);
}

FN Complex times(Complex a, Complex b)
{
    real re = a.re * b.re - a.im * b.im, im = a.re * b.im + a.im * b.re;
    return complex_of(re, im);
}

FN Complex own_complex(target re, target im, cell p)
{
    return complex_of(own(re, p), own(im, p));
}

VOID_FN put_complex(target re, target im, cell p, Complex z)
{
    put(re, p, z.re);
    put(im, p, z.im);
}
