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

// A butterfly joins four rows that lie `gap` apart, a power of two. `pace` is the table's width / (4 gap).
#define BUTTERFLY                                                                             \
    int k = row(p) & (gap - 1), first = 4 * (row(p) - k) + k;                                 \
    cell p0 = in_row(p, first), p1 = in_row(p, first + gap), p2 = in_row(p, first + 2 * gap); \
    cell p3 = in_row(p, first + 3 * gap)

VOID_FN forward(cell p, source twiddles, target re, target im, int gap, int pace)
{
    BUTTERFLY;
    Complex a = own_complex(re, im, p0), b = own_complex(re, im, p1);
    Complex c = own_complex(re, im, p2), d = own_complex(re, im, p3);
    Complex even_sum = plus(a, c), even_gap = minus(a, c), odd_sum = plus(b, d),
            odd_gap = times_minus_i(minus(b, d));
    put_complex(re, im, p0, plus(even_sum, odd_sum));
    put_complex(re, im, p1, times(minus(even_sum, odd_sum), twiddle(twiddles, 2 * k * pace, 1.0f)));
    put_complex(re, im, p2, times(plus(even_gap, odd_gap), twiddle(twiddles, k * pace, 1.0f)));
    put_complex(re, im, p3, times(minus(even_gap, odd_gap), twiddle(twiddles, 3 * k * pace, 1.0f)));
}

// Undoes forward(), but for a factor of 4.
VOID_FN backward(cell p, source twiddles, target re, target im, int gap, int pace)
{
    BUTTERFLY;
    Complex a = own_complex(re, im, p0);
    Complex b = times(own_complex(re, im, p1), twiddle(twiddles, 2 * k * pace, -1.0f));
    Complex c = times(own_complex(re, im, p2), twiddle(twiddles, k * pace, -1.0f));
    Complex d = times(own_complex(re, im, p3), twiddle(twiddles, 3 * k * pace, -1.0f));
    Complex even_sum = plus(a, b), odd_sum = minus(a, b), even_gap = plus(c, d),
            odd_gap = times_minus_i(minus(c, d));
    put_complex(re, im, p0, plus(even_sum, even_gap));
    put_complex(re, im, p1, minus(odd_sum, odd_gap));
    put_complex(re, im, p2, minus(even_sum, even_gap));
    put_complex(re, im, p3, plus(odd_sum, odd_gap));
}

// The last stage, where the length is no power of four. It undoes itself, but for a factor of 2.
VOID_FN pair(cell p, target re, target im)
{
    cell p0 = in_row(p, 2 * row(p)), p1 = in_row(p, 2 * row(p) + 1);
    Complex a = own_complex(re, im, p0), b = own_complex(re, im, p1);
    put_complex(re, im, p0, plus(a, b));
    put_complex(re, im, p1, minus(a, b));
}

VOID_FN turn_over(cell p, source from, target to)
{
    put_transposed(to, p, from);
}

VOID_FN multiply(cell p, source by_re, source by_im, target re, target im)
{
    put_complex(re, im, p, times(own_complex(re, im, p), complex_of(at(by_re, p, 0, 0), at(by_im, p, 0, 0))));
}
