// A broad brush leaves the water moving, and for a few seconds that spreads paint much farther than diffusion
// does. This is what melts neighbouring bands of a wash together.

const int HOP = 4;                   // quarter-grid cells between the pixels that trade paint
const float MAX_DISPERSION = 0.19f;  // towards each of four neighbours
const float AGITATION_KEPT = 0.972f; // in each pass
const float CALM = 0.02f;            // less agitation counts as none

// Quarter grid: brings the agitation within 1 / `per_reach` pixels of a path towards `strength`. It stays
// zero on dry paper, which no later pass would visit.
VOID_FN agitate(cell p, source wettest, target agitation, SWEEP, float per_reach, float strength)
{
    real x = to_real(column(p) * 4) + 2.0f, y = to_real(row(p) * 4) + 2.0f;
    Place q = PLACE(x, y);
    real far = q.gap * per_reach;
    real near =
        select(either(q.gap<q.radius, at(wettest, p, 0, 0)> 0.0f), ease(1.0f - far * far, 0.0f, 1.3f), 0.0f);
    real r = clamp(own(agitation, p), near * strength, 1.0f - near + near * strength);
    put(agitation, p, min(r, 1.0f));
}

// Quarter grid: how fast paint disperses, and whether it does. No hop crosses dry paper, or blurs an eddy.
VOID_FN find_dispersion(cell p, source driest, source marbled, source veins, target agitation, target rates,
                        target moving, float pace)
{
    real w = at(driest, p, 0, 0), fading = own(agitation, p) * AGITATION_KEPT;
    real left = select(both(w > DAMP, fading > CALM), fading, 0.0f);
    real shallowest = w;
    for (int i = -HOP / 2; i <= HOP / 2; i++)
        shallowest = min(shallowest, min(at(driest, p, i, 0), at(driest, p, 0, i)));
    real uneven = 0.6f + 0.4f * at(veins, p, 0, 0), free = unit(1.0f - 4.0f * at(marbled, p, 0, 0));
    real rate = MAX_DISPERSION * unit(pace * left * uneven) * free * ease(shallowest, DAMP, 4.0f);
    put(agitation, p, left);
    put(rates, p, rate);
    put(moving, p, rate);
}

FN Paint disperse_face(Paint sum, Paint mine, cell p, int dx, int dy, source br, source yb, source rates)
{
    real rate = min(coarse(rates, p, 0, 0), coarse(rates, p, HOP * dx, HOP * dy)), back = -rate;
    return plus(plus(sum, paint_at(br, yb, p, 4 * HOP * dx, 4 * HOP * dy), rate), mine, back);
}

// Full size: paint diffuses between pixels that are a hop apart. The water stays.
VOID_FN disperse(cell p, WASH_SOURCES, source rates, WASH_TARGETS)
{
    if (nowhere(coarse_at(rates, p, 0, 0) != 0))
        return;
    Paint mine = paint_at(br, yb, p, 0, 0);
    Paint across =
        disperse_face(disperse_face(mine, mine, p, -1, 0, br, yb, rates), mine, p, 1, 0, br, yb, rates);
    put_word(water_out, p, word_at(water, p, 0, 0));
    put_paint(
        br_out, yb_out, p,
        disperse_face(disperse_face(across, mine, p, 0, -1, br, yb, rates), mine, p, 0, 1, br, yb, rates));
}
