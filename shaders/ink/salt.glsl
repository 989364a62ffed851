// Salt on a damp wash. Each grain's mark is a small hill with ridges, and loose paint slides down it. So the
// crystal grows outwards from its grain, and the paint gathers between its arms and at its foot.

const float SALT_PACE = 0.045f; // the share of a pixel's paint that can cross one face in a pass
const float SALT_SLOPE = 0.14f; // for each level of height between two pixels

// From 0 to 127, and 0 wherever salt does not work.
REAL_FN salt_height(source water, source marks, cell p, int dx, int dy)
{
    whole mark = word_at(marks, p, dx, dy);
    truth works = both((mark & (COATED | 128)) == COATED, at(water, p, dx, dy) > 0.14f);
    return select(works, to_real(mark & 127), 0.0f);
}

FN Paint salt_face(Paint sum, Paint mine, real height, cell p, int dx, int dy, WASH_SOURCES, source marks)
{
    real there = salt_height(water, marks, p, dx, dy), foot = unit(0.018f * min(height, there));
    real down = SALT_PACE * foot * clamp(SALT_SLOPE * (height - there), -1.0f, 1.0f);
    real gives = -max(down, 0.0f), takes = max(-down, 0.0f);
    return plus(plus(sum, paint_at(br, yb, p, dx, dy), takes), mine, gives);
}

VOID_FN grow_salt(cell p, WASH_SOURCES, source marks, source moving, WASH_TARGETS)
{
    if (nowhere(coarse_at(moving, p, 0, 0) != 0))
        return;
    real height = salt_height(water, marks, p, 0, 0);
    if (nowhere(height > 0.0f)) {
        copy_wash(p, WASH_PLANES);
        return;
    }
    Paint mine = paint_at(br, yb, p, 0, 0);
    Paint west = salt_face(mine, mine, height, p, -1, 0, water, br, yb, marks);
    Paint east = salt_face(west, mine, height, p, 1, 0, water, br, yb, marks);
    Paint north = salt_face(east, mine, height, p, 0, -1, water, br, yb, marks);
    put_word(water_out, p, word_at(water, p, 0, 0));
    put_paint(br_out, yb_out, p, salt_face(north, mine, height, p, 0, 1, water, br, yb, marks));
}
