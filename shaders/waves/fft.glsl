// The fast Fourier transform of every column of a complex field at once, in place. Row j of a pass is
// butterfly j, so a whole row shares its twiddle factors and every access is to neighbouring cells. Forward
// passes leave the frequencies in bit-reversed order, and backward passes expect them so.

// Column i of `twiddles` is e^(-2 pi i / its width). A `sense` of -1 gives the conjugate.
FN Complex twiddle(source twiddles, int i, float sense)
{
    real im = table_at(twiddles, i, 1) * sense;
    return complex_of(table_at(twiddles, i, 0), im);
}

FN Complex times_minus_i(Complex z)
{
    real im = -z.re;
    return complex_of(z.im, im);
}

RECORD(Four)
{
    Complex a, b, c, d;
};

FN Four four_of(Complex a, Complex b, Complex c, Complex d)
{
    Four z;
    z.a = a;
    z.b = b;
    z.c = c;
    z.d = d;
    return z;
}

// Four rows that lie `gap` apart.
FN Four own_four(target re, target im, cell p, int first, int gap)
{
    return four_of(own_complex(re, im, in_row(p, first)), own_complex(re, im, in_row(p, first + gap)),
                   own_complex(re, im, in_row(p, first + 2 * gap)),
                   own_complex(re, im, in_row(p, first + 3 * gap)));
}

VOID_FN put_four(target re, target im, cell p, int first, int gap, Four z)
{
    put_complex(re, im, in_row(p, first), z.a);
    put_complex(re, im, in_row(p, first + gap), z.b);
    put_complex(re, im, in_row(p, first + 2 * gap), z.c);
    put_complex(re, im, in_row(p, first + 3 * gap), z.d);
}

// The butterfly whose first twiddle factor is column `turn` of the table.
FN Four split(Four z, source twiddles, int turn)
{
    Complex even_sum = plus(z.a, z.c), even_gap = minus(z.a, z.c), odd_sum = plus(z.b, z.d),
            odd_gap = times_minus_i(minus(z.b, z.d));
    return four_of(plus(even_sum, odd_sum),
                   times(minus(even_sum, odd_sum), twiddle(twiddles, 2 * turn, 1.0f)),
                   times(plus(even_gap, odd_gap), twiddle(twiddles, turn, 1.0f)),
                   times(minus(even_gap, odd_gap), twiddle(twiddles, 3 * turn, 1.0f)));
}

// Undoes split(), but for a factor of 4.
FN Four join(Four z, source twiddles, int turn)
{
    Complex b = times(z.b, twiddle(twiddles, 2 * turn, -1.0f)),
            c = times(z.c, twiddle(twiddles, turn, -1.0f));
    Complex d = times(z.d, twiddle(twiddles, 3 * turn, -1.0f));
    Complex even_sum = plus(z.a, b), odd_sum = minus(z.a, b), even_gap = plus(c, d),
            odd_gap = times_minus_i(minus(c, d));
    return four_of(plus(even_sum, even_gap), minus(odd_sum, odd_gap), minus(even_sum, even_gap),
                   plus(odd_sum, odd_gap));
}

// A stage works on rows that lie `gap` apart, a power of two. `stride` is the table's width / (4 gap).
#define STAGE source twiddles, target re, target im, int gap, int stride

VOID_FN forward(cell p, STAGE)
{
    int k = row(p) & (gap - 1), first = 4 * (row(p) - k) + k;
    put_four(re, im, p, first, gap, split(own_four(re, im, p, first, gap), twiddles, k * stride));
}

VOID_FN backward(cell p, STAGE)
{
    int k = row(p) & (gap - 1), first = 4 * (row(p) - k) + k;
    put_four(re, im, p, first, gap, join(own_four(re, im, p, first, gap), twiddles, k * stride));
}

// Two stages in one trip through memory, on sixteen rows: first the one with four times the gap.
#define SPLIT_WIDE(i) \
    split(own_four(re, im, p, first + i * gap, 4 * gap), twiddles, (k + i * gap) * (stride >> 2))
#define SPLIT_NARROW(i, part)                     \
    put_four(re, im, p, first + 4 * i * gap, gap, \
             split(four_of(w.part, x.part, y.part, z.part), twiddles, k * stride))
VOID_FN forward_twice(cell p, STAGE)
{
    int k = row(p) & (gap - 1), first = 16 * (row(p) - k) + k;
    Four w = SPLIT_WIDE(0), x = SPLIT_WIDE(1), y = SPLIT_WIDE(2), z = SPLIT_WIDE(3);
    SPLIT_NARROW(0, a);
    SPLIT_NARROW(1, b);
    SPLIT_NARROW(2, c);
    SPLIT_NARROW(3, d);
}

#define JOIN_NARROW(i) join(own_four(re, im, p, first + 4 * i * gap, gap), twiddles, k *stride)
#define JOIN_WIDE(i, part)                        \
    put_four(re, im, p, first + i * gap, 4 * gap, \
             join(four_of(w.part, x.part, y.part, z.part), twiddles, (k + i * gap) * (stride >> 2)))
VOID_FN backward_twice(cell p, STAGE)
{
    int k = row(p) & (gap - 1), first = 16 * (row(p) - k) + k;
    Four w = JOIN_NARROW(0), x = JOIN_NARROW(1), y = JOIN_NARROW(2), z = JOIN_NARROW(3);
    JOIN_WIDE(0, a);
    JOIN_WIDE(1, b);
    JOIN_WIDE(2, c);
    JOIN_WIDE(3, d);
}

// The last stage, where the length is no power of four. It undoes itself, but for a factor of 2.
VOID_FN pair(cell p, target re, target im)
{
    cell p0 = in_row(p, 2 * row(p)), p1 = in_row(p, 2 * row(p) + 1);
    Complex a = own_complex(re, im, p0), b = own_complex(re, im, p1);
    put_complex(re, im, p0, plus(a, b));
    put_complex(re, im, p1, minus(a, b));
}

VOID_FN transpose(cell p, source from, target to)
{
    put_transposed(to, p, from);
}

FN Complex multiplied(Complex z, cell p, source by_re, source by_im)
{
    return times(z, complex_of(at(by_re, p, 0, 0), at(by_im, p, 0, 0)));
}

VOID_FN multiply(cell p, source by_re, source by_im, target re, target im)
{
    put_complex(re, im, p, multiplied(own_complex(re, im, p), p, by_re, by_im));
}

// pair(), multiply() and pair() again.
VOID_FN multiply_pairs(cell p, source by_re, source by_im, target re, target im)
{
    cell p0 = in_row(p, 2 * row(p)), p1 = in_row(p, 2 * row(p) + 1);
    Complex a = own_complex(re, im, p0), b = own_complex(re, im, p1);
    Complex sum = multiplied(plus(a, b), p0, by_re, by_im), gap = multiplied(minus(a, b), p1, by_re, by_im);
    put_complex(re, im, p0, plus(sum, gap));
    put_complex(re, im, p1, minus(sum, gap));
}
