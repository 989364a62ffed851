// What the instruments read from a wave function.

// The rate of change along (sx, sy), a unit step, to sixth order: a packet may be only eight cells to a wave.
#define RISE(f, n) (gather(f, cx + n * sx, cy + n * sy) - gather(f, cx - n * sx, cy - n * sy))
REAL_FN slope_of(source f, whole cx, whole cy, int sx, int sy)
{
    real r = 0.75f * RISE(f, 1) - 0.15f * RISE(f, 2) + 0.0166666667f * RISE(f, 3);
    return r;
}

// The probability current, Im(psi* grad psi), across a piece of line (dx, dy).
REAL_FN current_at(source re, source im, whole cx, whole cy, float dx, float dy)
{
    real rise_re = slope_of(re, cx, cy, 1, 0) * dy - slope_of(re, cx, cy, 0, 1) * dx;
    real rise_im = slope_of(im, cx, cy, 1, 0) * dy - slope_of(im, cx, cy, 0, 1) * dx;
    real r = gather(re, cx, cy) * rise_im - gather(im, cx, cy) * rise_re;
    return r;
}

// Adds to each part of a screen the probability that crosses it in a time `dt`, either way.
VOID_FN gather_current(cell p, source re, source im, target instrument_data, LINE, float dt)
{
    LineSample s = LINE_SAMPLE(p);
    real current = splat(0.0f);
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, below = corner >> 1;
        real share = abs(to_real(1 - right) - s.across) * abs(to_real(1 - below) - s.down);
        current += share * current_at(re, im, s.left + right, s.top + below, dx, dy);
    }
    real r = min(own(instrument_data, p) + s.inside * dt * abs(current), 1e6f);
    put(instrument_data, p, r);
}

// The probability on the far side of the line through (x, y) that faces (cosine, sine).
VOID_FN transmitted_share(cell p, source density, source absorbed, target share, float x, float y,
                          float cosine, float sine)
{
    real past = (to_real(column(p)) - x) * cosine + (to_real(row(p)) - y) * sine;
    real r = unit(past + 0.5f) * (at(density, p, 0, 0) + at(absorbed, p, 0, 0));
    put(share, p, r);
}

// V times the density of a new packet.
VOID_FN potential_energy(cell p, source potential, target share, GAUSSIAN)
{
    real r = at(potential, p, 0, 0) * GAUSSIAN_AT(p);
    put(share, p, r);
}
