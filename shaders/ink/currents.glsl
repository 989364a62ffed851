// Stable Fluids on the quarter grid, and the back-trace that drags paint with it.
// Velocity (u, v; pixels a tick) and `stir` live on the cells' top left corners; vorticity and pressure on
// their centres. The fluid fills only the `pool`: cells that are wetter than DAMP, and near which a brush has
// recently been. Everything else is a wall. A step of the flow lasts two ticks.
const float TOP_SPEED = 4.0f;   // per axis; no more than a cell, so that a trace cannot skip a dry cell
const float FARTHEST = 8.0f;    // pixels that a step drags anything
const float KEEP_CALM = 0.49f;  // share of the velocity kept each step at the fringe of the stirred water
const float STIR_FADE = 0.018f; // each step, from 1 under the brush. STIR_TICKS in active_tiles.c outlasts it
const float VISCOSITY = 0.08f;
const float PRESSURE_KEPT = 0.9f;      // the last step's pressure is the first guess
const float DEEP = 1.6f, SWELL = 0.3f; // water heaped above DEEP presses back
const float STILL = 0.1f;              // slower currents drag nothing
const float SLOW = 0.6f;               // and these drag only at every other step, twice as far

// The least of the four cells round a corner.
REAL_FN least_around(source f, cell p)
{
    return min(min(at(f, p, -1, -1), at(f, p, 0, -1)), min(at(f, p, -1, 0), at(f, p, 0, 0)));
}

// Differences across a cell, from its four corners; (x, y) = (-1, -1) gives them across a corner, from its
// four cells.
REAL_FN slope_x(source f, cell p, int x, int y)
{
    real r = 0.5f * (at(f, p, x + 1, y) + at(f, p, x + 1, y + 1) - at(f, p, x, y) - at(f, p, x, y + 1));
    return r;
}

REAL_FN slope_y(source f, cell p, int x, int y)
{
    real r = 0.5f * (at(f, p, x, y + 1) + at(f, p, x + 1, y + 1) - at(f, p, x, y) - at(f, p, x + 1, y));
    return r;
}

REAL_FN around(source f, cell p)
{
    real r = (at(f, p, -1, 0) + at(f, p, 1, 0)) + (at(f, p, 0, -1) + at(f, p, 0, 1));
    return r;
}

// Semi-Lagrangian self-advection. Well stirred water keeps the share `keep` of its velocity.
VOID_FN advect(cell p, source u, source v, source driest, target u_out, target v_out, target stir,
               target pool, float keep)
{
    real dx = -0.5f * at(u, p, 0, 0), dy = -0.5f * at(v, p, 0, 0),
         stirred = max(own(stir, p) - STIR_FADE, 0.0f);
    real kept = lerp(splat(KEEP_CALM), splat(keep), ease(stirred, 0.0f, 4.0f)), new_u = splat(0.0f),
         new_v = new_u;
    if (!nowhere(max(abs(dx), abs(dy)) > 0.0f)) {
        new_u = kept * sample_real(u, p, dx, dy);
        new_v = kept * sample_real(v, p, dx, dy);
    }
    put(u_out, p, new_u);
    put(v_out, p, new_v);
    put(stir, p, stirred);
    put(pool, p, select(stirred > 0.0f, ease(at(driest, p, 0, 0), DAMP, 6.0f), 0.0f));
}

VOID_FN curl(cell p, source u, source v, target vorticity)
{
    real r = slope_x(v, p, 0, 0) - slope_y(u, p, 0, 0);
    put(vorticity, p, r);
}

// Vorticity confinement feeds the eddies; a little viscosity stops it feeding those one cell wide.
VOID_FN confine(cell p, source u, source v, source vorticity, source pool, target u_out, target v_out,
                float confinement)
{
    real nw = at(vorticity, p, -1, -1), ne = at(vorticity, p, 0, -1), sw = at(vorticity, p, -1, 0),
         se = at(vorticity, p, 0, 0);
    real gx = abs(ne) + abs(se) - abs(nw) - abs(sw), gy = abs(sw) + abs(se) - abs(nw) - abs(ne);
    real force = 0.25f * (nw + ne + sw + se) * confinement * rsqrt(gx * gx + gy * gy + 0.001f),
         gate = least_around(pool, p);
    real new_u = gate * (at(u, p, 0, 0) + VISCOSITY * (around(u, p) - 4.0f * at(u, p, 0, 0)) + force * gy);
    real new_v = gate * (at(v, p, 0, 0) + VISCOSITY * (around(v, p) - 4.0f * at(v, p, 0, 0)) - force * gx);
    put(u_out, p, new_u);
    put(v_out, p, new_v);
}

REAL_FN in_pool(source pool, cell p, int dx, int dy)
{
    return select(at(pool, p, dx, dy) > 0.0f, 1.0f, 0.0f);
}

// Sets up the pressure equation. `sides` is how many neighbours share the pool with a cell, and 0 for a wall.
VOID_FN set_up_pressure(cell p, source u, source v, source wettest, source stir, source pool,
                        target divergence, target sides, target pressure)
{
    real heaped = SWELL * max(at(wettest, p, 0, 0) - DEEP, 0.0f) * at(stir, p, 0, 0),
         inside = in_pool(pool, p, 0, 0);
    real r = inside * (slope_x(u, p, 0, 0) + slope_y(v, p, 0, 0) - heaped),
         guess = inside * own(pressure, p) * PRESSURE_KEPT;
    real count = inside * (in_pool(pool, p, -1, 0) + in_pool(pool, p, 1, 0) + in_pool(pool, p, 0, -1) +
                           in_pool(pool, p, 0, 1));
    put(divergence, p, r);
    put(sides, p, count);
    put(pressure, p, guess);
}

// A wall mirrors the cell's own pressure, so a current turns back at the edge of the water instead of piling
// paint there.
VOID_FN jacobi(cell p, source pressure, source divergence, source sides, target pressure_out)
{
    real count = at(sides, p, 0, 0);
    real r = 0.25f * (around(pressure, p) + (4.0f - count) * at(pressure, p, 0, 0) - at(divergence, p, 0, 0));
    put(pressure_out, p, select(count > 0.0f, r, 0.0f));
}

VOID_FN project(cell p, source pressure, source pool, target u, target v)
{
    real gate = least_around(pool, p);
    real new_u = gate * clamp(own(u, p) - slope_x(pressure, p, -1, -1), -TOP_SPEED, TOP_SPEED);
    real new_v = gate * clamp(own(v, p) - slope_y(pressure, p, -1, -1), -TOP_SPEED, TOP_SPEED);
    put(u, p, select(abs(new_u) > 0.002f, new_u, 0.0f));
    put(v, p, select(abs(new_v) > 0.002f, new_v, 0.0f));
}

// Where each corner's water was two ticks ago: two moves, each by the midpoint rule. With plain ones, eddies
// suck paint to their centres. `beat` alternates between 1, when slow water moves twice as far, and -1, when
// it stays.
VOID_FN trace(cell p, source u, source v, target back_x, target back_y, float beat)
{
    real su = at(u, p, 0, 0), sv = at(v, p, 0, 0), speed = hypotenuse(su, sv), x = splat(0.0f), y = x;
    real moving = ease(speed, STILL, 6.0f) * (1.0f + beat * (1.0f - unit(speed - SLOW)));
    if (!nowhere(moving > 0.0f))
        for (int k = 0; k < 2; k++) {
            real dx = 0.25f * x - 0.125f * su, dy = 0.25f * y - 0.125f * sv;
            su = sample_real(u, p, dx, dy);
            sv = sample_real(v, p, dx, dy);
            x -= moving * su;
            y -= moving * sv;
        }
    put(back_x, p, clamp(x, -FARTHEST, FARTHEST));
    put(back_y, p, clamp(y, -FARTHEST, FARTHEST));
}

WHOLE_FN at_any_corner(source f, cell p)
{
    whole bits = word_at(f, p, 0, 0) | word_at(f, p, 1, 0) | word_at(f, p, 0, 1) | word_at(f, p, 1, 1);
    return bits;
}

// Whether any corner of a cell has a trace, so that the full-size passes can skip the other cells.
VOID_FN find_moving(cell p, source back_x, source back_y, target moving)
{
    put_word(moving, p, at_any_corner(back_x, p) | at_any_corner(back_y, p));
}

// A full-size pass reads water and loose paint from these planes and writes them to spare ones, in the cells
// that are `moving`. Then copy_back() copies the result back.
#define WASH_SOURCES source water, source br, source yb
#define WASH_TARGETS target water_out, target br_out, target yb_out
#define WASH_PLANES water, br, yb, water_out, br_out, yb_out

VOID_FN copy_wash(cell p, WASH_SOURCES, WASH_TARGETS)
{
    put_word(water_out, p, word_at(water, p, 0, 0));
    put_word(br_out, p, word_at(br, p, 0, 0));
    put_word(yb_out, p, word_at(yb, p, 0, 0));
}

// One axis of the back-trace at a pixel's centre, and its change from pixel to pixel.
RECORD(Shift)
{
    member by, per_x, per_y;
};

FN Shift shift_at(source back, cell p)
{
    real fx = across_cell(p) + 0.125f, fy = down_cell(p) + 0.125f;
    real nw = coarse(back, p, 0, 0), ne = coarse(back, p, 1, 0), sw = coarse(back, p, 0, 1),
         se = coarse(back, p, 1, 1);
    real west = lerp(nw, sw, fy), east = lerp(ne, se, fy);
    exact Shift s;
    s.by = lerp(west, east, fx);
    s.per_x = 0.25f * (east - west);
    s.per_y = 0.25f * lerp(sw - nw, se - ne, fx);
    return s;
}

#define BODY_OF(word) to_real((word) >> 16)
#define WEIGHED(get, q) ((get(q.nw) * nw + get(q.ne) * ne) + (get(q.sw) * sw + get(q.se) * se))

// Full size: the bilinear back-trace, gated by mobility. The sample is scaled by the area that it is drawn
// from (the trace's Jacobian), which conserves paint although the solver leaves the flow far from
// incompressible.
VOID_FN drag(cell p, WASH_SOURCES, source back_x, source back_y, source moving, WASH_TARGETS)
{
    if (nowhere(coarse_at(moving, p, 0, 0) != 0))
        return;
    Shift x = shift_at(back_x, p), y = shift_at(back_y, p);
    real here = at(water, p, 0, 0), mobility = ease(here, 0.1f, 5.0f), dx = mobility * x.by,
         dy = mobility * y.by;
    real area = max(1.0f + mobility * (x.per_x + y.per_y + x.per_x * y.per_y - x.per_y * y.per_x), 0.0f);
    real fx = dx - floor(dx), fy = dy - floor(dy);
    whole ix = to_whole(floor(dx)), iy = to_whole(floor(dy));
    quad w = quad_at(water, p, ix, iy), a = quad_at(br, p, ix, iy), b = quad_at(yb, p, ix, iy);
    real south = area * fy, north = area - south;
    real ne = north * fx, nw = north - ne, se = south * fx, sw = south - se;
    real depth = WEIGHED(from_bits, w), blue = WEIGHED(low, a), rose = WEIGHED(high, a),
         yellow = WEIGHED(low, b), body = WEIGHED(BODY_OF, b);
    put(water_out, p, clamp(depth, min(here, DAMP), max(here, DEEPEST)));
    put_paint(br_out, yb_out, p, paint_of(blue, rose, yellow, body));
}

// Full size: copies the result of a pass back, in the cells that moved.
VOID_FN copy_back(cell p, WASH_SOURCES, source moving, WASH_TARGETS)
{
    truth moved = coarse_at(moving, p, 0, 0) != 0;
    if (nowhere(moved))
        return;
    put_word(water_out, p, select_whole(moved, word_at(water, p, 0, 0), own_word(water_out, p)));
    put_word(br_out, p, select_whole(moved, word_at(br, p, 0, 0), own_word(br_out, p)));
    put_word(yb_out, p, select_whole(moved, word_at(yb, p, 0, 0), own_word(yb_out, p)));
}

// Stops the current, and calms the water.
VOID_FN stop_current(cell p, target u, target v, target stir, target agitation)
{
    put(agitation, p, splat(0.0f));
    put(u, p, splat(0.0f));
    put(v, p, splat(0.0f));
    put(stir, p, splat(0.0f));
}
