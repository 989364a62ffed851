// The paper: one word a pixel, made from the seed. It is never zero, so a zero word lies off the sheet.

// Height of the surface, about -1 to 1.
REAL_FN tooth(whole paper)
{
    real r = to_real(paper >> 20) * 0.00390625f;
    return r;
}

// How high a step of water the paper holds back while damp, 0.1 to 3.9. Its ridges shape a backrun.
REAL_FN grip(whole paper)
{
    real r = to_real(paper & 1023) * 0.00390625f;
    return r;
}

// A stream function along which running water feathers, about -1 to 1.
REAL_FN fibre(whole paper)
{
    real r = to_real(paper << 12 >> 22) * 0.00390625f;
    return r;
}

WHOLE_FN hash_cell(whole x, whole y, int salt)
{
    whole n = (x * 0x1e3779b1) ^ (y * 0x45ebca77) ^ (salt * 0x27d4eb2f);
    n = (n ^ ((n >> 15) & 0x1ffff)) * 0x2c1b3c6d;
    n = (n ^ ((n >> 13) & 0x7ffff)) * 0x297a2d39;
    return n;
}

// From -1 to 1.
REAL_FN white_noise(whole x, whole y, int salt)
{
    real r = to_real(hash_cell(x, y, salt) >> 8) * 1.1920929e-7f;
    return r;
}

// Smooth, from -1 to 1, with features 1 / |(c, s)| pixels apart on a lattice turned to the direction (c, s).
REAL_FN value_noise(real x, real y, float c, float s, int salt)
{
    real u = x * c - y * s, v = x * s + y * c, fu = u - floor(u), fv = v - floor(v);
    real a = ease(fu, 0.0f, 1.0f), b = ease(fv, 0.0f, 1.0f);
    whole i = to_whole(floor(u)), j = to_whole(floor(v));
    return lerp(lerp(white_noise(i, j, salt), white_noise(i + 1, j, salt), a),
                lerp(white_noise(i, j + 1, salt), white_noise(i + 1, j + 1, salt), a), b);
}

// The squared distance to the nearest of some points scattered 1 / density pixels apart.
REAL_FN cellular_noise(real x, real y, float density, int salt)
{
    real u = x * density, v = y * density, nearest = splat(1.0f);
    whole i = to_whole(floor(u)), j = to_whole(floor(v));
    for (int row_step = -1; row_step <= 1; row_step++)
        for (int column_step = -1; column_step <= 1; column_step++) {
            whole n = hash_cell(i + column_step, j + row_step, salt);
            real dx = to_real(i + column_step) + to_real((n >> 20) & 1023) * 0.0009765625f - u;
            real dy = to_real(j + row_step) + to_real((n >> 10) & 1023) * 0.0009765625f - v;
            real square = dx * dx + dy * dy;
            nearest = min(nearest, square);
        }
    return nearest;
}

// `fineness` and `depth` scale the tooth; both are 1 for cold-pressed paper.
VOID_FN make_paper(cell p, target paper, int seed, float fineness, float depth)
{
    real x = to_real(column(p)), y = to_real(row(p)), fx = x * fineness, fy = y * fineness;
    real bumps = 0.58f * value_noise(fx, fy, 0.33f, 0.5f, seed + 1) +
                 0.55f * value_noise(fx, fy, -0.27f, 0.21f, seed + 2) +
                 0.2f * value_noise(fx, fy, 0.15f, 0.06f, seed + 3);
    bumps *= 1.0f + 0.3f * value_noise(x, y, 0.005f, 0.021f, seed + 4);
    real height =
        256.0f * depth * max(bumps * (0.9f - 0.45f * bumps) + 0.055f, -1.3f); // broad tops, narrow pits

    real lobes = 3.4f * cellular_noise(x, y, 0.036f, seed + 5) +
                 2.2f * cellular_noise(x, y, 0.095f, seed + 6) + 1.1f * cellular_noise(x, y, 0.25f, seed + 7);
    real sizing = 1.0f + 0.75f * value_noise(x, y, 0.013f, 0.009f, seed + 8);
    real hold = 256.0f * clamp(lobes * lobes * sizing * 0.9f, 0.1f, 3.9f);
    real stream = 256.0f * (0.85f * value_noise(x, y, 0.14f, -0.03f, seed + 9) +
                            0.3f * value_noise(x, y, 0.19f, 0.25f, seed + 10) +
                            0.8f * value_noise(x, y, 0.03f, 0.055f, seed + 15));
    put_word(paper, p, to_whole(height) << 20 | (to_whole(stream) & 1023) << 10 | to_whole(hold));
}

// Quarter grid: the broad hills and hollows of wetted paper, about -1 to 1, and the veins along which water
// and paint run most freely, 0 to 1.
VOID_FN make_cockle(cell p, target cockle, target veins, int seed)
{
    real x = to_real(column(p)), y = to_real(row(p));
    real r = 0.8f * value_noise(x, y, 0.021f, 0.039f, seed + 11) +
             0.35f * value_noise(x, y, -0.095f, 0.052f, seed + 12);
    real across =
        value_noise(x, y, 0.17f, 0.11f, seed + 13) + 0.5f * value_noise(x, y, -0.13f, 0.37f, seed + 14);
    real vein = unit(1.35f - 3.0f * abs(across));
    put(cockle, p, r);
    put(veins, p, vein);
}
