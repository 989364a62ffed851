// i psi_t = -laplacian(psi) / 2 + V psi, in Strang's split steps. The FFT takes the kinetic part.

// The cells of `norm_state`, which tracks the total probability.
const int NORM_EXPECTED = 0; // what should still be on the sheet
const int NORM_GAIN = 1;     // the factor on psi that makes it so

// Columns of `factors` hold the packet's profile along x, real then imaginary, and then the same along y.
VOID_FN launch(cell p, source factors, target re, target im, target absorbed)
{
    put(absorbed, p, splat(0.0f));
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

// Runs over `norm_state`. `sums` holds what is on the sheet, then what the border has taken since the last
// time. Rounding loses the same share of both, so their ratio says how much of the expected probability
// should remain.
VOID_FN update_norm(cell p, source sums, source before, target norm_state)
{
    real found = max(table_at(sums, 0, 0), 1e-18f), taken = table_at(sums, 1, 0),
         was_expected = table_at(before, NORM_EXPECTED, 0);
    real expected = was_expected - was_expected * taken * true_reciprocal(found + taken);
    real gain = 1.0f + clamp(0.5f * (expected - found) * true_reciprocal(found), -1e-4f,
                             1e-4f); // the root of expected / found
    put(norm_state, p, select(column(p) == NORM_EXPECTED, expected, gain));
}

VOID_FN apply_gain(cell p, source norm_state, target re, target im, target lost, target absorbed,
                   float wanted)
{
    real gain = lerp(splat(1.0f), table_at(norm_state, NORM_GAIN, 0), splat(wanted));
    real new_re = own(re, p) * gain, new_im = own(im, p) * gain;
    put_complex(re, im, p, complex_of(new_re, new_im));
    if (nowhere(own(lost, p) != 0.0f))
        return;
    real taken = own(absorbed, p) + own(lost, p);
    put(absorbed, p, taken);
    put(lost, p, splat(0.0f));
}

// The lesser of the steps on either side of a pixel, so that the picture's edge is not drawn as a step.
REAL_FN rise_at(source potential, cell p, int dx, int dy)
{
    real here = at(potential, p, 0, 0);
    real r = min(abs(at(potential, p, dx, dy) - here), abs(here - at(potential, p, -dx, -dy)));
    return r;
}

// The potential as on a map: a faint tone for its height, light on steep slopes and contours on gentle ones.
// They are spaced by the root of V, and so evenly in a trap.
REAL_FN relief(source potential, cell p)
{
    real depth = abs(at(potential, p, 0, 0));
    if (nowhere(depth > 0.0f))
        return splat(0.0f);
    real slope = hypotenuse(rise_at(potential, p, 1, 0), rise_at(potential, p, 0, 1));
    real per_root = rsqrt(depth + 1e-6f), level = 8.0f * depth * per_root;
    real pixels_off = abs(level - max(floor(level + 0.5f), 1.0f)) * reciprocal(4.0f * per_root * slope);
    real cliff = unit(6.0f * slope * reciprocal(depth + 0.01f) - 0.3f) * saturated(40.0f * depth);
    real contour = unit(1.0f - 0.7f * pixels_off) * unit(2e4f * slope - 0.1f) * (1.0f - cliff);
    real r = 0.014f * saturated(1.5f * depth) + 0.07f * contour * contour +
             cliff * 0.3f * saturated(3.0f * depth + 0.3f) + 0.1f * unit(depth - 1.6f);
    return r;
}

// Brightness follows |psi|, as a share of the root of `peak` or of `least`, whichever is more: a spreading
// packet stays in sight, but what the border leaves behind does not flare up. Wells are tinted blue.
VOID_FN show(cell p, source re, source im, source potential, source peak, target image, float least,
             float brightness, float hues)
{
    real scale = brightness * rsqrt(max(table_at(peak, 0, 0), least)), x = at(re, p, 0, 0) * scale,
         y = at(im, p, 0, 0) * scale;
    real size = hypotenuse(x, y), level = 1.1f * saturated(2.0f * size), heat = 1.2f * saturated(1.4f * size);
    Colour c = heat_colour(heat);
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
    c = add_light(c,
                  blend(RGB(0.7f, 0.8f, 1.0f), RGB(0.1f, 0.45f, 1.0f),
                        select(at(potential, p, 0, 0) < 0.0f, 1.0f, 0.0f)),
                  relief(potential, p));
    put_colour(image, p, c);
}
