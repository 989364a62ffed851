// An exchange of paint between a brush and the wet paper under it. The brush evens out the paint under it,
// takes a share into its reservoir, and lays down a share of what it carries. What the paper loses the
// reservoir gains, so pigment is conserved, apart from rounding each pixel to whole counts.
//
// The square round the brush has a node at each corner, and a pixel belongs to all four by bilinear weights.
// The first two kernels add up the paint at each node, the third changes the pixels, and the fourth the
// reservoir. The exchanges of one dispatch are numbered by `index`, and each has its own rows of the scratch
// fields.

// As in struct exchange_params. The paint is the brush's own colour, which it does not pick up.
#define BRUSH                                                                                           \
    float centre_x, float centre_y, float per_radius, int stroke, float blue, float rose, float yellow, \
        float body, float black_lag, float stirs

const int NODES = 2;          // along each axis
const int SUMS = 5;           // for each node: its weight, and the four members of its paint
const float SLOPE = 0.55f;    // of a node's weight, for each radius
const float BLUE_LAG = 0.85f; // as a share of yellow's
// A brush gives up the last of its paint more slowly, so even one line leaves a long, faint tail.
const float LAST_PAINT_LAID = 0.42f, PER_AMPLE_DOSE = 0.0012f;

// How much a pixel takes part, and the paint that the brush can move there: whatever is loose, beyond one
// dose of its own colour. The blue and yellow of black lag behind its rose, so ink turns violet as it is
// carried away.
RECORD(Contact)
{
    member weight;
    Paint other;
};

// 1 at the brush's centre, and 0 at its edge.
REAL_FN within_brush(real x, real y, float centre_x, float centre_y, float per_radius)
{
    real dx = (x - centre_x) * per_radius, dy = (y - centre_y) * per_radius, r = 1.0f - dx * dx - dy * dy;
    return r;
}

FN Contact contact_at(real x, real y, real w, real soaked, whole mark, Paint loose, BRUSH)
{
    real inside = within_brush(x, y, centre_x, centre_y, per_radius);
    Paint paint = paint_of(splat(blue), splat(rose), splat(yellow), splat(body));
    exact Contact c;
    c.weight = select(mark_stroke(mark) == stroke, ease(inside, 0.0f, 1.8f) * runny(w), 0.0f) *
               (1.0f - stirs * ease(soaked, 0.5f, 2.0f));
    Paint other = beyond(loose, paint, unit(doses_held(loose, paint)));
    real lags = -black_lag * min(min(other.blue, other.rose), other.yellow);
    c.other = plus(other, paint_of(splat(BLUE_LAG), splat(0.0f), splat(1.0f), splat(0.0f)), lags);
    return c;
}

// The weight of a node for a pixel that is `offset` radii from the brush's centre.
REAL_FN node_weight(real offset, real node)
{
    real r = unit(0.5f + SLOPE * offset * (2.0f * node - 1.0f));
    return r;
}

VOID_FN put_sums(target sums, cell p, int node_row, real weight, Paint sum)
{
    put(sums, in_row(p, SUMS * node_row), weight);
    put(sums, in_row(p, SUMS * node_row + 1), sum.blue);
    put(sums, in_row(p, SUMS * node_row + 2), sum.rose);
    put(sums, in_row(p, SUMS * node_row + 3), sum.yellow);
    put(sums, in_row(p, SUMS * node_row + 4), sum.body);
}

// Cell (x, index) adds up column x, from y0 to y1, for each row of the nodes.
VOID_FN sum_columns(cell p, WASH_SOURCES, source marks, source soaked, target sums, BRUSH, int y0, int y1)
{
    real x = to_real(column(p)) + 0.5f, north_weight = splat(0.0f), south_weight = north_weight;
    Paint north = paint_of(north_weight, north_weight, north_weight, north_weight), south = north;
    for (int i = y0; i < y1; i++) {
        cell q = in_row(p, i);
        real y = to_real(i) + 0.5f, offset = (y - centre_y) * per_radius;
        if (nowhere(within_brush(x, y, centre_x, centre_y, per_radius) > 0.0f))
            continue;
        Contact c = contact_at(x, y, at(water, q, 0, 0), coarse(soaked, q, 0, 0), word_at(marks, q, 0, 0),
                               paint_at(br, yb, q, 0, 0), centre_x, centre_y, per_radius, stroke, blue, rose,
                               yellow, body, black_lag, stirs);
        real southern = c.weight * node_weight(offset, splat(1.0f)), northern = c.weight - southern;
        Paint north_before = north, south_before = south;
        north = plus(north_before, c.other, northern);
        south = plus(south_before, c.other, southern);
        north_weight += northern;
        south_weight += southern;
    }
    put_sums(sums, p, NODES * row(p), north_weight, north);
    put_sums(sums, p, NODES * row(p) + 1, south_weight, south);
}

// The four cells of a row from column x on, as paint.
FN Paint table_paint(source table, int x, int y)
{
    return paint_of(table_at(table, x, y), table_at(table, x + 1, y), table_at(table, x + 2, y),
                    table_at(table, x + 3, y));
}

REAL_FN member_of(Paint c, whole which)
{
    return select(which < 2, select(which == 0, c.blue, c.rose), select(which == 2, c.yellow, c.body));
}

// Cell (4 i + m, NODES index + j) is member m of the paint of node (i, j). It finds what the node offers to
// each of its pixels, and what the reservoir gains by it. `lays` is the share of the reservoir for one pixel.
VOID_FN sum_nodes(cell p, source sums, source reservoirs, target offers, target gains, float centre_x,
                  float per_radius, int x0, int x1, int slot, float blends, float takes, float lays)
{
    int first = SUMS * row(p);
    real node = to_real(column(p) >> 2), weight = splat(0.0f);
    Paint sum = paint_of(weight, weight, weight, weight);
    for (int x = x0; x < x1; x++) {
        real offset = (to_real(x) + 0.5f - centre_x) * per_radius, share = node_weight(offset, node);
        Paint before = sum;
        sum = plus(before,
                   paint_of(table_at(sums, x, first + 1), table_at(sums, x, first + 2),
                            table_at(sums, x, first + 3), table_at(sums, x, first + 4)),
                   share);
        weight += share * table_at(sums, x, first);
    }
    Paint due = times(table_paint(reservoirs, 0, slot), splat(lays));
    real readily = lerp(splat(LAST_PAINT_LAID), splat(1.0f), unit(pigment(due) * PER_AMPLE_DOSE));
    real found = member_of(sum, column(p) & 3), laid = readily * member_of(due, column(p) & 3);
    real offer = blends * found * reciprocal(max(weight, 0.001f)) + laid,
         gain = takes * found - weight * laid;
    put(offers, p, offer);
    put(gains, p, gain);
}

// Full size: each pixel gives up a share of its paint, and takes what the nodes offer.
VOID_FN exchange(cell p, source water, source marks, source offers, source soaked, target br, target yb,
                 BRUSH, int index, float blends, float takes)
{
    real x = to_real(column(p)) + 0.5f, y = to_real(row(p)) + 0.5f;
    if (nowhere(within_brush(x, y, centre_x, centre_y, per_radius) > 0.0f))
        return;
    Paint loose = unpack(own_word(br, p), own_word(yb, p));
    Contact c =
        contact_at(x, y, at(water, p, 0, 0), coarse(soaked, p, 0, 0), word_at(marks, p, 0, 0), loose,
                   centre_x, centre_y, per_radius, stroke, blue, rose, yellow, body, black_lag, stirs);
    if (nowhere(c.weight > 0.0f))
        return;
    real across = (x - centre_x) * per_radius, down = (y - centre_y) * per_radius;
    real east = node_weight(across, splat(1.0f)), south = c.weight * node_weight(down, splat(1.0f)),
         north = c.weight - south, gives = -c.weight * blends - c.weight * takes;
    real ne = north * east, nw = north - ne, se = south * east, sw = south - se;
    Paint kept = plus(loose, c.other, gives);
    Paint upper = plus(plus(kept, table_paint(offers, 0, NODES * index), nw),
                       table_paint(offers, 4, NODES * index), ne);
    put_paint(br, yb, p,
              plus(plus(upper, table_paint(offers, 0, NODES * index + 1), sw),
                   table_paint(offers, 4, NODES * index + 1), se));
}

// Cell (m, slot) is member m of the paint in a reservoir. It starts empty if `keeps` is 0.
VOID_FN fill_reservoir(cell p, source gains, target reservoirs, int index, float keeps)
{
    real held = own(reservoirs, p) * keeps;
    for (int j = 0; j < NODES; j++)
        for (int i = 0; i < NODES; i++)
            held += at(gains, in_row(p, NODES * index + j), 4 * i, 0);
    put(reservoirs, p, held);
}
