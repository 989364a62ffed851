// Doubles a field, one axis at a time, along the cubic B-spline: its curvature is continuous, so caustics
// show no grid. Each new cell lies a quarter of the way from the nearest old one to the next.

REAL_FN spline(real behind, real nearest, real next, real beyond)
{
    real r = 0.0703125f * behind + 0.6119792f * nearest + 0.3151042f * next + 0.0026042f * beyond;
    return r;
}

// `taps` old cells on from the nearest, towards the next.
REAL_FN column_tap(source f, cell p, int taps, int last)
{
    whole x = (column(p) >> 1) + taps * (2 * (column(p) & 1) - 1);
    return gather(f, select_whole(x < 0, 0, select_whole(x > last, last, x)), row(p));
}

REAL_FN row_tap(source f, cell p, int taps, int last)
{
    int y = (row(p) >> 1) + taps * (2 * (row(p) & 1) - 1);
    return at(f, in_row(p, y < 0 ? 0 : y > last ? last : y), 0, 0);
}

#define SPLINE(tap) \
    spline(tap(from, p, -1, last), tap(from, p, 0, last), tap(from, p, 1, last), tap(from, p, 2, last))

VOID_FN double_width(cell p, source from, target to, int last)
{
    put(to, p, SPLINE(column_tap));
}

VOID_FN double_height(cell p, source from, target to, int last)
{
    put(to, p, SPLINE(row_tap));
}
