// Paints the objects of a scene into a field, one primitive a stamp. The order of these is that of enum
// primitive.
const int PRIMITIVE_BOX = 0, PRIMITIVE_CAPSULE = 1, PRIMITIVE_DISC = 2, PRIMITIVE_LENS = 3,
          PRIMITIVE_PRISM = 4, PRIMITIVE_BOWL = 5;
const float BOWL_RIM = 2.0f; // the highest potential, where a bowl levels off

VOID_FN fill(cell p, target field, float value)
{
    put(field, p, splat(value));
}

// Cells outside a primitive that is centred on the origin and reaches a along x and b along y; negative
// inside. Exact near the outline, which is where it matters.
REAL_FN outside(int primitive, real x, real y, float a, float b)
{
    real r = max(abs(x) - a, abs(y) - b);
    if (primitive == PRIMITIVE_CAPSULE) {
        r = hypotenuse(max(abs(x) - a, 0.0f), y) - b;
    } else if (primitive == PRIMITIVE_DISC) {
        real u = x * true_reciprocal(splat(a)), v = y * true_reciprocal(splat(b)), level = hypotenuse(u, v);
        r = (level - 1.0f) * level * a * b * reciprocal(hypotenuse(u * b, v * a));
    } else if (primitive == PRIMITIVE_LENS) {
        real radius = (a * a + b * b) * true_reciprocal(splat(2.0f * b));
        r = max(r, hypotenuse(x, abs(y) + radius - b) - radius);
    } else if (primitive == PRIMITIVE_PRISM) {
        r = max(y - b, (2.0f * b * abs(x) - a * (y + b)) * reciprocal(hypotenuse(splat(a), splat(2.0f * b))));
    }
    return r;
}

// The sheet lies `margin` cells inside the field, and the margin repeats its edge.
// With a `finish` of 0 the primitive's value is blended in by how much of the cell it covers. Otherwise it is
// a wall: it takes the cells whose centres it covers, and is drawn in `walls` as (255 x cover, finish).
VOID_FN draw_primitive(cell p, target field, target walls, int primitive, float centre_x, float centre_y,
                       float cosine, float sine, float a, float b, float value, float finish, int margin,
                       float last_x, float last_y)
{
    real dx = clamp(to_real(column(p) - margin), 0.0f, last_x) - centre_x;
    real dy = clamp(to_real(row(p) - margin), 0.0f, last_y) - centre_y;
    real x = dx * cosine + dy * sine, y = dy * cosine - dx * sine;
    if (primitive == PRIMITIVE_BOWL) {
        real u = x * true_reciprocal(splat(a)), v = y * true_reciprocal(splat(b)),
             level = clamp(value * (u * u + v * v), -BOWL_RIM, BOWL_RIM);
        put(field, p, level);
        return;
    }
    real cover = unit(0.5f - outside(primitive, x, y, a, b)), before = own(field, p);
    if (finish == 0.0f) {
        real blended = clamp(lerp(before, splat(value), cover), min(before, value), max(before, value));
        real share = value * cover;
        if (primitive ==
            PRIMITIVE_CAPSULE) // those of a curve overlap, and blending their fringes twice would thicken it
            blended = select(abs(share) > abs(before), share, before);
        put(field, p, select(cover < 1.0f, blended, value));
        return;
    }
    whole drawn = own_word(walls, p), mine = pack(255.0f * cover, splat(finish));
    put(field, p, select(cover > 0.5f, value, before));
    put_word(walls, p, select_whole(both(cover > 0.0f, low(mine) >= low(drawn)), mine, drawn));
}
