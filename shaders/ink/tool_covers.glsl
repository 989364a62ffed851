// The shape of each tool: how much of a pixel it covers as it sweeps along one segment of a stroke.

// A disc travels `len` pixels from (ax, ay) along the unit vector (dir_x, dir_y). Its radius starts at
// `radius` and grows by `flare` a pixel; `lean` is flare / sqrt(1 - flare^2).
#define SWEEP float ax, float ay, float dir_x, float dir_y, float len, float radius, float flare, float lean
#define PLACE(x, y) place(x, y, ax, ay, dir_x, dir_y, len, radius, flare, lean)

const float FLAT_WIDTH = 0.98f, FLAT_THICKNESS = 0.17f; // half of each, in radii

// The parameters of a mark, which struct mark_params in tool_stamps.c describes.
RECORD(Tool)
{
    float contact, dense, bristles, wetness, passes, rests, chroma;
    float soluble, lift, loosens, charge, deepens, bridge, paint_first, grit_lifts;
    float edge_along, edge_across;
    int seed;
};

// Where a pixel lies.
RECORD(Place)
{
    member across;  // signed distance from the path
    member gap;     // to the centre of the nearest disc
    member closest; // to that centre now or later, if the path goes straight on
    member radius;  // of that disc
};

FN Place place(real x, real y, SWEEP)
{
    real along = (x - ax) * dir_x + (y - ay) * dir_y;
    exact Place q;
    q.across = (x - ax) * dir_y - (y - ay) * dir_x;
    real nearest = clamp(along + lean * abs(q.across), 0.0f, len), past = along - nearest;
    q.gap = hypotenuse(past, q.across);
    q.closest = q.gap;
    if (len > 0.0f)
        q.closest = select(past < 0.0f, q.gap, abs(q.across));
    q.radius = radius + flare * nearest;
    return q;
}

REAL_FN zigzag(real t)
{
    real r = 4.0f * abs(t - floor(t) - 0.5f) - 1.0f;
    return r;
}

// ---- The covers. `inside` is how far the pixel at (x, y) lies within the outline of a round tool.
#define COVER_PARAMS real x, real y, SWEEP, Place q, real inside, whole paper, real water, Tool tool

REAL_FN nib_cover(COVER_PARAMS)
{
    real height = tooth(paper);
    real cover = unit(0.85f * (inside + 0.13f * height) + 0.14f) * unit(tool.contact + 0.3f * height);
    return cover;
}

REAL_FN bristle_cover(Place q, real inside, whole paper, real water, Tool tool)
{
    real height = tooth(paper);
    real cover = unit(0.8f * (inside + min(q.radius * 0.08f, 1.0f) * (0.7f * height + 1.0f * fibre(paper))));
    if (tool.contact < 1.0f) {
        real hairs = 0.25f * zigzag(q.across * 0.19f + tool.bristles) +
                     0.22f * zigzag(q.across * 0.071f + 3.0f * tool.bristles);
        real skips = (1.0f - tool.contact) * (1.0f - tool.bridge * unit(60.0f * water));
        real lifted = skips * (1.9f + 0.8f * abs(q.across) * rough_reciprocal(q.radius));
        cover *= unit(3.0f * (height + hairs + 1.5f - lifted));
    }
    return cover;
}

REAL_FN brush_cover(COVER_PARAMS)
{
    return bristle_cover(q, inside, paper, water, tool);
}

// A rectangle that is swept along a line covers a hexagon, which is where three strips overlap.
REAL_FN flat_cover(COVER_PARAMS)
{
    real half_len = 0.5f * splat(len), along = (x - ax) * dir_x + (y - ay) * dir_y - half_len;
    real wide = FLAT_WIDTH * q.radius, thick = max(FLAT_THICKNESS * q.radius, 1.0f);
    real c = abs(splat(tool.edge_along)), s = abs(splat(tool.edge_across));
    real in_width = wide + half_len * c - abs(along * tool.edge_along + q.across * tool.edge_across);
    real in_depth = thick + half_len * s - abs(q.across * tool.edge_along - along * tool.edge_across);
    real in_path = wide * s + thick * c - abs(q.across);
    real within = min(min(in_width, in_depth), in_path) + 0.5f;
    return bristle_cover(q, within, paper, water, tool);
}

REAL_FN pencil_cover(COVER_PARAMS)
{
    real cover =
        unit(inside * rough_reciprocal(0.6f * q.radius + 0.4f)) * unit(tool.contact + 0.6f * tooth(paper));
    return cover;
}

REAL_FN sponge_cover(COVER_PARAMS)
{
    real cover = unit(inside * rough_reciprocal(0.45f * q.radius + 1.0f)) *
                 unit(0.85f + 0.3f * fibre(paper) + 0.15f * tooth(paper));
    return cover;
}

REAL_FN eraser_cover(COVER_PARAMS)
{
    real cover = unit(0.5f * inside);
    return cover;
}

// The upper half of the range tells masking fluid from salt: see is_masked().
REAL_FN mask_cover(COVER_PARAMS)
{
    real cover = unit(inside + 0.3f * tooth(paper) + min(0.05f * q.radius, 0.6f) * fibre(paper));
    real r = select(cover > 0.1f, 0.5f + 0.501f * cover, 0.0f);
    return min(r, 1.0f);
}

REAL_FN dryer_cover(COVER_PARAMS)
{
    real cover =
        unit(inside * rough_reciprocal(0.3f * q.radius + 1.0f) + 0.08f * fibre(paper) * unit(inside));
    return cover;
}

// One of some specks that are scattered over the sheet: one to each square of a lattice, in the square that
// the pixel is in.
RECORD(Speck)
{
    member dx, dy; // from its centre to the pixel
    member radius;
    member chance; // 0 to 1; the speck is there if the tool's density is greater
};

// The lattice's squares are `side` pixels wide, and turned to the direction (c, s). Most specks are small.
FN Speck speck_at(real x, real y, real side, float c, float s, float least_size, int seed)
{
    real per_side = reciprocal(side), u = (x * c - y * s) * per_side, v = (x * s + y * c) * per_side;
    whole i = to_whole(floor(u)), j = to_whole(floor(v));
    real roll = 0.5f + 0.5f * white_noise(i, j, seed),
         size = 0.45f * lerp(splat(least_size), splat(1.0f), roll * roll);
    real du = (u - floor(u) - 0.5f - (0.45f - size) * white_noise(i, j, seed + 1)) * side;
    real dv = (v - floor(v) - 0.5f - (0.45f - size) * white_noise(i, j, seed + 2)) * side;
    exact Speck speck;
    speck.dx = du * c + dv * s;
    speck.dy = dv * c - du * s;
    speck.radius = size * side;
    speck.chance = 0.5f + 0.5f * white_noise(i, j, seed + 3);
    return speck;
}

// Specks fall most thickly along the path. They are whole or absent, and within `most` radii of it.
FN truth has_fallen(Speck speck, real x, real y, SWEEP, real density, float most)
{
    Place centre = PLACE(x - speck.dx, y - speck.dy);
    real far = centre.gap * rough_reciprocal(most * centre.radius), wanted = density * (1.0f - far * far);
    return speck.chance < wanted;
}

#define SWEEP_ARGUMENTS ax, ay, dir_x, dir_y, len, radius, flare, lean

REAL_FN drop_cover(real x, real y, SWEEP, whole paper, real side, float c, float s, real density, int seed)
{
    Speck drop = speck_at(x, y, side, c, s, 0.3f, seed);
    real ragged = 0.12f * drop.radius * (tooth(paper) + fibre(paper));
    real cover = unit(0.9f * drop.radius + 0.5f - hypotenuse(drop.dx, drop.dy) + ragged);
    return select(has_fallen(drop, x, y, SWEEP_ARGUMENTS, density, 0.85f), cover, 0.0f);
}

// Many fine drops and a few large ones. Pressing harder throws more, and so does a tap.
REAL_FN spatter_cover(COVER_PARAMS)
{
    real fine = max(0.12f * splat(radius), 4.5f), large = max(0.36f * splat(radius), 9.0f);
    real flick = splat(len > 0.0f ? 1.0f : 2.6f);
    real many = flick * (0.12f + 0.3f * tool.contact), few = flick * (0.15f + 0.4f * tool.contact);
    return max(drop_cover(x, y, SWEEP_ARGUMENTS, paper, fine, 0.8f, 0.6f, many, tool.seed),
               drop_cover(x, y, SWEEP_ARGUMENTS, paper, large, 0.28f, -0.96f, few, tool.seed + 4));
}

// A crystal is a lopsided hill with crooked ridges that run out from its grain, from 1 at its top to 0 at its
// foot.
REAL_FN crystal_height(real x, real y, SWEEP, whole paper, float side, float c, float s, real density,
                       int seed)
{
    Speck grain = speck_at(x, y, splat(side), c, s, 0.55f, seed);
    real distance = hypotenuse(grain.dx, grain.dy), turn = reciprocal(distance + 0.5f),
         own = 900.0f * grain.chance;
    real crook_x = value_noise(x, y, 0.17f, 0.11f, seed + 14),
         crook_y = value_noise(x, y, -0.09f, 0.19f, seed + 15);
    real u = (grain.dx + 2.6f * crook_x) * turn + own, v = (grain.dy + 2.6f * crook_y) * turn;
    real lobes = value_noise(u, v, 1.1f, 0.5f, seed + 5), fronds = value_noise(u, v, -1.4f, 4.6f, seed + 6);
    real reach = grain.radius * clamp(0.84f + 0.26f * lobes + 0.2f * fronds, 0.4f, 1.0f);
    real height = unit(1.0f - (distance + 2.2f * tooth(paper)) * rough_reciprocal(reach));
    return select(has_fallen(grain, x, y, SWEEP_ARGUMENTS, density, 1.0f), height, 0.0f);
}

// Salt dissolves in a puddle, and lies idle on dry paper. Its cover is the height of its crystals: see
// salt.glsl.
REAL_FN salt_cover(COVER_PARAMS)
{
    real damp = unit((water - 0.12f) * 12.0f) * unit((0.85f - water) * 6.0f),
         density = 0.6f + 0.8f * splat(tool.contact);
    real height = max(
        crystal_height(x, y, SWEEP_ARGUMENTS, paper, 63.0f, 0.8f, 0.6f, density, tool.seed),
        crystal_height(x, y, SWEEP_ARGUMENTS, paper, 34.0f, 0.28f, -0.96f, 0.7f * density, tool.seed + 7));
    real cover = 0.498f * damp * height;
    return cover;
}
