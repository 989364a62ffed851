// Water on a tilted board. The paper keeps a film, and the rest runs downhill with its paint. It gathers in a
// bead at the foot of the wash, and where the bead is deep and the paper weak, it breaks out as a drip.

const float BEAD = 2.2f;         // the deepest water that runoff gathers
const float PAINT_RUNS = 0.75f;  // the share of the water's speed that paint keeps up with
const float TAKES_WATER = 0.05f; // wetter paper takes any runoff
const float SPREADS = 0.12f;     // the share of the runoff that wets dry paper beside it
const float LANE_GAP = 47.0f;    // pixels; some lanes are too strong ever to drip
const float DROP_GAP = 88.0f;    // pixels between the places in a lane where a drip is held up
const float DROP_HOLDS = 1.3f;   // the extra depth that it takes to go on from one

// The fall line is (down_x, down_y), a unit vector. A pass moves the share `pace` of what lies above `film`.
// Water that is deeper than `bursts` can wet dry paper, in a weak lane.
#define SLOPE_PARAMS float down_x, float down_y, float pace, float film, float bursts, int seed
#define SLOPE_ARGUMENTS down_x, down_y, pace, film, bursts, seed

// The depth that it takes to wet the dry pixel at (dx, dy). Narrow lanes of weak paper wander downhill. Here
// and there a lane widens and all but ends, so that many drips stop in a drop.
REAL_FN bursting_depth(cell p, int dx, int dy, SLOPE_PARAMS)
{
    real x = to_real(column(p) + dx), y = to_real(row(p) + dy);
    real along = x * down_x + y * down_y, across = x * down_y - y * down_x;
    real wander = 5.0f * value_noise(across * 0.2f, along, 0.016f, 0.003f, seed);
    real place = (across + wander) * reciprocal(splat(LANE_GAP));
    whole lane = to_whole(floor(place));
    real off = abs(place - floor(place) - 0.5f - 0.3f * white_noise(lane, lane, seed + 1)) * LANE_GAP;
    real strength = 0.5f + 0.5f * white_noise(lane, lane, seed + 2),
         half_width = 3.1f + 0.5f * white_noise(lane, lane, seed + 3);
    real drops = along * reciprocal(splat(DROP_GAP)) + white_noise(lane, lane, seed + 4);
    real past = (drops - floor(drops) - 0.5f) * DROP_GAP,
         radius = half_width + 2.4f; // from the middle of a drop
    real swelling = unit(1.0f + 0.035f * past), neck = off - lerp(half_width, radius, swelling * swelling);
    real onward = off - half_width, in_drop = hypotenuse(off, past) - radius;
    real held = max(2.0f * onward, 0.0f) + select(past < radius + 3.0f, DROP_HOLDS, 0.0f);
    real wall = select(past < 0.0f, max(2.0f * neck, 0.0f), min(max(2.0f * in_drop, 0.0f), held));
    real r = bursts + 2.2f * strength * strength * strength + wall;
    return r;
}

// The water that runs from the pixel at (x, y) to the one (dx, dy) from it.
REAL_FN running(cell p, int x, int y, int dx, int dy, source water, source marks, SLOPE_PARAMS)
{
    real from = at(water, p, x, y), to = at(water, p, x + dx, y + dy);
    real excess = pace * max(from - film, 0.0f),
         falls = max(to_real(dx) * down_x + to_real(dy) * down_y, 0.0f);
    real runs = excess * falls * unit(BEAD - to);
    truth held = both(excess > 0.0f, to < TAKES_WATER);
    if (!nowhere(held)) {
        // A gap of one pixel in a wash cannot hold, and would dry as a white speck.
        truth gap = min(at(water, p, x + dx - 1, y + dy), at(water, p, x + dx + 1, y + dy)) > film;
        truth breaks = both(either(gap, from > bursting_depth(p, x + dx, y + dy, SLOPE_ARGUMENTS)),
                            opposite(is_masked(word_at(marks, p, x + dx, y + dy))));
        real spills = runs + SPREADS * excess;
        runs = select(held, select(breaks, spills, 0.0f), runs);
    }
    return runs;
}

FN Exchange run_face(Exchange before, cell p, int dx, int dy, WASH_SOURCES, source marks, SLOPE_PARAMS)
{
    real leaves = running(p, 0, 0, dx, dy, water, marks, SLOPE_ARGUMENTS);
    real arrives = running(p, dx, dy, -dx, -dy, water, marks, SLOPE_ARGUMENTS);
    real brings = PAINT_RUNS * arrives * reciprocal(max(at(water, p, dx, dy), TRACE));
    exact Exchange t = before;
    t.water += arrives - leaves;
    t.gives += leaves;
    t.paint = plus(before.paint, paint_at(br, yb, p, dx, dy), brings);
    return t;
}

// A drip that reaches the border runs off the sheet.
VOID_FN run_off(cell p, WASH_SOURCES, source marks, source moving, WASH_TARGETS, SLOPE_PARAMS)
{
    if (nowhere(coarse_at(moving, p, 0, 0) != 0))
        return;
    real here = at(water, p, 0, 0), nearby = here + around(water, p);
    if (nowhere(nearby > film)) {
        copy_wash(p, WASH_PLANES);
        return;
    }
    Exchange t = run_face(no_exchange(), p, -1, 0, water, br, yb, marks, SLOPE_ARGUMENTS);
    t = run_face(t, p, 1, 0, water, br, yb, marks, SLOPE_ARGUMENTS);
    t = run_face(t, p, 0, -1, water, br, yb, marks, SLOPE_ARGUMENTS);
    t = run_face(t, p, 0, 1, water, br, yb, marks, SLOPE_ARGUMENTS);
    real keeps = 1.0f - PAINT_RUNS * t.gives * reciprocal(max(here, TRACE)),
         depth = max(here + t.water, min(here, TRACE));
    put(water_out, p, depth);
    put_paint(br_out, yb_out, p, plus(t.paint, paint_at(br, yb, p, 0, 0), keeps));
}
