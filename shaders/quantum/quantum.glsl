// i psi_t = -laplacian(psi) / 2 + V psi, in Strang's split steps. The FFT takes the kinetic part.

// The cells of row 0 of the ledger, which keeps count of probability.
const int LEDGER_OWED = 0; // what should still be on the sheet
const int LEDGER_GAIN = 1; // the factor on psi that makes it so

// Columns of `factors` hold the packet's profile along x, real then imaginary, and then the same along y.
VOID_FN launch(cell p, source factors, target re, target im)
{
    Complex across = complex_of(from_bits(word_at(factors, in_row(p, 0), 0, 0)),
                                from_bits(word_at(factors, in_row(p, 1), 0, 0)));
    put_complex(re, im, p,
                times(across, complex_of(table_at(factors, row(p), 2), table_at(factors, row(p), 3))));
}

// Turns psi by -V dt, and in the border shrinks it by up to `strongest` nepers, adding what that takes to
// `lost`. V dt is at most 1/2, where the two series are exact to a float.
VOID_FN kick(cell p, source potential, target re, target im, target lost, float dt, float first, float last_x,
             float last_y, float per_width, float strongest)
{
    real angle = -dt * at(potential, p, 0, 0), square = angle * angle;
    real depth = border_depth(to_real(column(p)), first, last_x, per_width) +
                 border_depth(to_real(row(p)), first, last_y, per_width);
    real nepers = strongest * depth, kept = splat(1.0f);
    if (nowhere(max(square, nepers) > 0.0f))
        return;
    Complex psi = own_complex(re, im, p);
    if (!nowhere(nepers > 0.0f)) {
        kept = decay(nepers);
        real taken = own(lost, p) + (psi.re * psi.re + psi.im * psi.im) * (1.0f - kept * kept);
        put(lost, p, taken);
    }
    real tail = 0.00138888889f - square * 2.48015873e-5f;
    real cosine = kept * (1.0f - square * (0.5f - square * (0.0416666667f - square * tail)));
    real sine = kept * angle *
                (1.0f - square * (0.166666667f - square * (0.00833333333f - square * 0.000198412698f)));
    put_complex(re, im, p, times(psi, complex_of(cosine, sine)));
}

VOID_FN square(cell p, source re, source im, target density)
{
    real r = at(re, p, 0, 0) * at(re, p, 0, 0) + at(im, p, 0, 0) * at(im, p, 0, 0);
    put(density, p, r);
}

// Runs over the ledger. `sums` holds what is on the sheet, then what the border has taken since the last
// time. Rounding loses the same share of both, so their ratio says how much of what was owed is still due.
VOID_FN balance(cell p, source sums, source before, target ledger)
{
    real found = max(table_at(sums, 0, 0), 1e-18f), taken = table_at(sums, 1, 0),
         was_owed = table_at(before, LEDGER_OWED, 0);
    real owed = was_owed - was_owed * taken * true_reciprocal(found + taken);
    real gain = 1.0f + clamp(0.5f * (owed - found) * true_reciprocal(found), -1e-4f,
                             1e-4f); // the root of owed / found
    put(ledger, p, select(column(p) == LEDGER_OWED, owed, gain));
}

VOID_FN repay(cell p, source ledger, target re, target im, target lost, float wanted)
{
    real gain = lerp(splat(1.0f), table_at(ledger, LEDGER_GAIN, 0), splat(wanted));
    real new_re = own(re, p) * gain, new_im = own(im, p) * gain;
    put_complex(re, im, p, complex_of(new_re, new_im));
    put(lost, p, splat(0.0f));
}

// Brightness follows |psi|, as a share of the root of `peak` or of `least`, whichever is more: a spreading
// packet stays in sight, but what the border leaves behind does not flare up. Wells are tinted blue.
VOID_FN show(cell p, source re, source im, source potential, source peak, target image, float least,
             float brightness, float hues)
{
    real scale = brightness * rsqrt(max(table_at(peak, 0, 0), least)), x = at(re, p, 0, 0) * scale,
         y = at(im, p, 0, 0) * scale;
    real size = hypotenuse(x, y), level = 1.1f * saturated(2.0f * size), heat = 1.2f * saturated(1.4f * size);
    Colour c = glow(heat);
    if (hues > 0.0f) {
        // Red at phase 0, green a third of a turn on, then blue.
        real per_size = reciprocal(size), u = x * per_size, v = y * per_size, light = level * level;
        real red = 0.66f + 0.36f * u, green = 0.6f - 0.14f * u + 0.25f * v,
             blue = 0.66f - 0.18f * u - 0.31f * v;
        red *= red;
        green *= green;
        blue *= blue;
        c = add_light(RGB(0.001f, 0.001f, 0.005f), colour_of(red, green, blue), light);
    }
    real height = at(potential, p, 0, 0), depth = abs(height);
    real shade = 0.12f * depth + 0.05f * saturated(25.0f * depth);
    c = add_light(
        c, blend(RGB(1.0f, 0.97f, 0.88f), RGB(0.1f, 0.45f, 1.0f), select(height < 0.0f, 1.0f, 0.0f)), shade);
    put_colour(image, p, c);
}
