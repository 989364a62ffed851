// The slow processes in a wash, as flux between neighbours. Rates are per pass. In eight ticks there is one
// pass of carry, one of seep across the sheet and one of seep down it.

// Levelling
const float MOMENTUM = 0.72f;
const float OVER_RELAXATION = 0.4f; // extra levelling, which only momentum keeps stable
const float COCKLE = 0.4f;          // how much it favours the paper's hollows
const float MAX_CREEP = 0.5f;       // pixels a pass
const float FRAY = 16.0f;           // feathering by running water
const float FRAY_IDLE = 0.08f;      // and by standing water
const float MAX_FRAY = 2.8f;

// Edges
const float SEEP = 0.44f;         // how fast a step of water between two pixels evens out
const float SHINES = 0.36f;       // wetter paper holds back no step
const float HOLD_DAMP = 0.3f;     // the step that damp paper holds back, for each unit of its grip
const float HOLD_DRY = 8.0f;      // and nearly dry paper
const float RIM_DAMP = 0.06f;     // how much of a rim forms at a step within a wash
const float EDGE_SHARING = 0.16f; // how fast a rim shares its paint with the partly covered pixels beyond it

// Diffusion
const float SCRUB = 5.0f;                                                  // extra, under a brush
const float MAX_BLEED = 0.2f, MAX_MINGLE = 0.16f;                          // together, the limit of stability
const float EXTRA_BLUE = 0.35f, EXTRA_ROSE = 0.15f, EXTRA_YELLOW = -0.55f; // extra, at full chroma

// Softening of dried paint
const float SOFTENS_ABOVE = 0.14f, SOFTENS_BELOW = 0.42f; // water
const float SOFTENS_MOST = 0.08f;                         // share of the paint
const float SEEPS_EARLY = 0.008f, SEEPS_LATE = 0.032f;    // share of what a brush has loosened

// Marbling: paint that a current has drawn out hardly bleeds or feathers, so eddies dry sharp
const float AGEING = 0.08f; // water counts as standing after 1 / AGEING passes
const float BRISK = 0.45f;  // pixels a tick; a slower current does not marble
const float MARBLES = 0.25f, MARBLE_FADE = 0.002f;
const float MARBLE_KEPT = 0.93f;

// Quarter grid: what the 4x4 pixels of a cell hold. Only shining pixels count towards its head of water.
RECORD(WaterSummary)
{
    member open, water, least, most;
};

FN WaterSummary summarise_pixel(WaterSummary before, real w)
{
    exact WaterSummary s;
    s.open = before.open + runny(w);
    s.water = before.water + runny(w) * w;
    s.least = min(before.least, w);
    s.most = max(before.most, w);
    return s;
}

VOID_FN summarise_water(cell p, source water, source cockle, target head, target open, target driest,
                        target wettest)
{
    WaterSummary s;
    s.open = s.water = s.most = splat(0.0f);
    s.least = splat(MAX_POURED);
    for (int y = 0; y < 4; y++) {
        s = summarise_pixel(summarise_pixel(s, from_bits(fine_at(water, p, 0, y))),
                            from_bits(fine_at(water, p, 1, y)));
        s = summarise_pixel(summarise_pixel(s, from_bits(fine_at(water, p, 2, y))),
                            from_bits(fine_at(water, p, 3, y)));
    }
    real height = s.water * reciprocal(max(s.open, 0.016f)) * (1.0f + COCKLE * at(cockle, p, 0, 0)),
         share = s.open * 0.0625f;
    put(head, p, height);
    put(open, p, share);
    put(driest, p, s.least);
    put(wettest, p, s.most);
}

// One cell a tile of `across` x `down` quarter-grid cells: whether `field` is other than zero in it or beside
// it.
VOID_FN find_wet_tiles(cell p, source field, target found, int across, int down)
{
    whole bits = splat_whole(0), left = column(p) * across;
    for (int y = -1; y <= down; y++)
        for (int x = -1; x <= across; x++)
            bits |= gather_word(field, left + x, row(p) * down + y);
    put_word(found, p, bits);
}

// The speed at which water levels from the cell at (x, y) to the one (dx, dy) beyond it.
REAL_FN downhill(source head, source open, cell p, int x, int y, int dx, int dy)
{
    real a = at(head, p, x, y), b = at(head, p, x + dx, y + dy);
    real r = (a - b) * min(at(open, p, x, y), at(open, p, x + dx, y + dy)) *
             rough_reciprocal(max(max(a, b), 0.4f));
    return r;
}

// Quarter grid: the state that a cell keeps while it shines, which is how long it has done so, and whether a
// current has marbled it.
VOID_FN age_water(cell p, source open, source u, source v, target soaked, target marbled)
{
    truth shines = at(open, p, 0, 0) > 0.0f;
    real speed = abs(at(u, p, 0, 0)) + abs(at(v, p, 0, 0));
    real age = min(own(soaked, p) + AGEING, 1.0f),
         standing = ease(age, 0.75f, 4.0f); // a fresh stroke should mingle
    real swirl = unit(own(marbled, p) + MARBLES * standing * max(speed - BRISK, 0.0f) - MARBLE_FADE);
    put(soaked, p, select(shines, age, 0.0f));
    put(marbled, p, select(shines, swirl, 0.0f));
}

// Quarter grid: levelling across each cell's west and north faces, and at its corner how much the fibres fray
// it.
VOID_FN level(cell p, source head, source open, source u, source v, source marbled, source veins,
              target level_x, target level_y, target fray, float pace, float feather)
{
    real ease_x = pace * (0.25f + 0.375f * (at(veins, p, -1, 0) + at(veins, p, 0, 0)));
    real ease_y = pace * (0.25f + 0.375f * (at(veins, p, 0, -1) + at(veins, p, 0, 0)));
    real x = ease_x * downhill(head, open, p, -1, 0, 1, 0), y = ease_y * downhill(head, open, p, 0, -1, 0, 1),
         h = at(head, p, 0, 0);
    real running = abs(x) + abs(y) + abs(downhill(head, open, p, -1, -1, 1, 0)) +
                   abs(downhill(head, open, p, -1, -1, 0, 1));
    real speed = abs(at(u, p, 0, 0)) + abs(at(v, p, 0, 0)), still = unit(1.0f - 3.0f * speed);
    real calm = still * (1.0f - MARBLE_KEPT * at(marbled, p, 0, 0)); // feathers would blur an eddy
    real wanted = calm * min(feather * (running * FRAY + h * h * FRAY_IDLE), MAX_FRAY);
    real frayed = least_around(open, p) * lerp(own(fray, p), wanted, splat(0.75f));
    // Momentum stands in for many passes' levelling. In a current it would arrive late and raise ripples.
    real coasting = MOMENTUM * at(open, p, 0, 0) * still;
    x += OVER_RELAXATION * still * x + coasting * at(open, p, -1, 0) * own(level_x, p);
    y += OVER_RELAXATION * still * y + coasting * at(open, p, 0, -1) * own(level_y, p);
    put(level_x, p, x);
    put(level_y, p, y);
    put(fray, p, frayed);
}

// What a pixel gains from its neighbours, and the sums that say how much of its own it gives them.
RECORD(Exchange)
{
    member water, gives, mixes;
    Paint paint;
};

FN Exchange no_exchange()
{
    Exchange t;
    t.water = t.gives = t.mixes = t.paint.blue = t.paint.rose = t.paint.yellow = t.paint.body = splat(0.0f);
    return t;
}

FN Exchange carry_face(Exchange before, cell p, int dx, int dy, WASH_SOURCES, real outward)
{
    real there = at(water, p, dx, dy);
    real speed = clamp(outward, -MAX_CREEP, MAX_CREEP) * runny(min(at(water, p, 0, 0), there));
    real leaving = max(speed, 0.0f), takes = leaving - speed;
    exact Exchange t = before;
    t.gives += leaving;
    t.water += takes * there;
    t.paint = plus(before.paint, paint_at(br, yb, p, dx, dy), takes);
    return t;
}

// Quarter grid: whether carry() has anything to do in a cell.
VOID_FN find_creep(cell p, source level_x, source level_y, source fray, target moving)
{
    put_word(moving, p,
             word_at(level_x, p, 0, 0) | word_at(level_x, p, 1, 0) | word_at(level_y, p, 0, 0) |
                 word_at(level_y, p, 0, 1) | at_any_corner(fray, p));
}

// Water and loose paint creep together, upwind. The curl of fray x fibre feathers them.
VOID_FN carry(cell p, WASH_SOURCES, source paper, source level_x, source level_y, source fray, source moving,
              WASH_TARGETS)
{
    if (nowhere(coarse_at(moving, p, 0, 0) != 0))
        return;
    real here = at(water, p, 0, 0);
    if (nowhere(here > DAMP)) {
        copy_wash(p, WASH_PLANES);
        return;
    }
    real x0 = across_cell(p), x1 = x0 + 0.25f, y0 = down_cell(p), y1 = y0 + 0.25f;
    real a = coarse(fray, p, 0, 0), b = coarse(fray, p, 1, 0), c = coarse(fray, p, 0, 1),
         d = coarse(fray, p, 1, 1);
    real nw = lerp(lerp(a, c, y0), lerp(b, d, y0), x0) * fibre(word_at(paper, p, 0, 0));
    real ne = lerp(lerp(a, c, y0), lerp(b, d, y0), x1) * fibre(word_at(paper, p, 1, 0));
    real sw = lerp(lerp(a, c, y1), lerp(b, d, y1), x0) * fibre(word_at(paper, p, 0, 1));
    real se = lerp(lerp(a, c, y1), lerp(b, d, y1), x1) * fibre(word_at(paper, p, 1, 1));
    real u0 = coarse(level_x, p, 0, 0), u1 = coarse(level_x, p, 1, 0), v0 = coarse(level_y, p, 0, 0),
         v1 = coarse(level_y, p, 0, 1);
    real west = nw - sw - lerp(u0, u1, x0), east = se - ne + lerp(u0, u1, x1);
    real north = ne - nw - lerp(v0, v1, y0), south = sw - se + lerp(v0, v1, y1);
    Exchange t = carry_face(no_exchange(), p, -1, 0, water, br, yb, west);
    t = carry_face(t, p, 1, 0, water, br, yb, east);
    t = carry_face(t, p, 0, -1, water, br, yb, north);
    t = carry_face(t, p, 0, 1, water, br, yb, south);
    real keeps = max(1.0f - t.gives, 0.0f), new_water = max(here * keeps + t.water, min(here, TRACE));
    put(water_out, p, new_water);
    put_paint(br_out, yb_out, p, plus(t.paint, paint_at(br, yb, p, 0, 0), keeps));
}

// Quarter grid: how fast paint diffuses from pixel to pixel, and how fast it mingles from cell to cell.
// Mingling is what softens a colour dropped into a wash. It needs deep water, and fades as the shine goes.
VOID_FN mixing(cell p, source driest, source wettest, source stir, source marbled, source veins,
               target bleeds, target mingles, target moving, float bleed, float mingle)
{
    real water_near = at(wettest, p, 0, 0) + around(wettest, p);
    put(moving, p, water_near);
    real scrubbed = unit((at(stir, p, 0, 0) - 0.875f) * 8.0f),
         free = 1.0f - MARBLE_KEPT * at(marbled, p, 0, 0);
    real near = min(bleed * free * (1.0f + SCRUB * scrubbed), MAX_BLEED), w = at(driest, p, 0, 0);
    real uneven = 0.1f + 0.9f * at(veins, p, 0, 0);
    real far =
        min(mingle * free * free * free * uneven * (1.0f + scrubbed), MAX_MINGLE) * ease(w, 0.3f, 2.0f) * w;
    put(bleeds, p, near);
    put(mingles, p, far);
}

// Adds what a neighbour's paint brings: the share `takes` with the water, and the share `mixed` by diffusion.
FN Exchange receive(Exchange before, Paint c, real takes, real mixed, float chroma)
{
    real parts = mixed * chroma;
    exact Exchange t = before;
    t.paint.blue += c.blue * (takes + mixed + EXTRA_BLUE * parts);
    t.paint.rose += c.rose * (takes + mixed + EXTRA_ROSE * parts);
    t.paint.yellow += c.yellow * (takes + mixed + EXTRA_YELLOW * parts);
    t.paint.body += c.body * (takes + mixed);
    return t;
}

// Exchanges paint with the corresponding pixel of the next cell, towards an even concentration.
FN Exchange mingle_face(Exchange before, cell p, int dx, int dy, WASH_SOURCES, source mingles, float chroma)
{
    real mixes = min(coarse(mingles, p, 0, 0), coarse(mingles, p, dx, dy));
    real mixed = mixes * rough_reciprocal(max(at(water, p, 4 * dx, 4 * dy), TRACE));
    exact Exchange t = receive(before, paint_at(br, yb, p, 4 * dx, 4 * dy), splat(0.0f), mixed, chroma);
    t.mixes += mixes * rough_reciprocal(max(at(water, p, 0, 0), TRACE));
    return t;
}

// How much of a dry pixel is covered by the stroke that wetted the one beside it. Partly covered, it takes
// that share of the rim's paint, which smooths the outline. Wholly covered, it has dried first, and is no
// true edge. At the edge of masking fluid, the share is what the fluid leaves bare.
REAL_FN edge_cover(whole mine, whole its, real gap)
{
    whole dry = select_whole(gap > 0.0f, its, mine);
    real cover = select(mark_stroke(mine) == mark_stroke(its), mark_cover(dry), 0.0f),
         bare = 1.0f - masking(dry);
    return select(is_masked(dry), bare, cover);
}

// What crosses a face, outwards: the water that runs, the water that this side loses, and the shares of this
// side's and that side's paint that diffuse.
RECORD(Face)
{
    member run, lost, mixes_out, mixes_in;
};

// Dry paper holds back any step of water, and damp paper an uneven low one: the backrun. A held step loses
// the share `rim` to the air, and the water that replaces it brings paint to the edge.
FN Face damp_face(cell p, int dx, int dy, real here, real there, source paper, source marks, real bleed,
                  float rim, float damp_blur)
{
    whole my_paper = word_at(paper, p, 0, 0), its_paper = word_at(paper, p, dx, dy);
    real gap = here - there, thin = min(here, there);
    real dry = HOLD_DRY * unit(1.0f - 25.0f * thin), damp = HOLD_DAMP * unit((SHINES - thin) * 8.0f);
    real into_me = -(dry + damp * grip(my_paper)), out_of_me = dry + damp * grip(its_paper);
    real held = select(thin > 0.0f, clamp(gap, into_me, out_of_me), gap), edge = splat(RIM_DAMP);

    exact Face face;
    real deep = max(here, there), blur = splat(damp_blur);
    real mixes = bleed * unit(7.0f * deep - 1.5f + 0.7f * blur) * unit(20.0f * thin - 0.6f); // full by SHINES
    face.mixes_out = face.mixes_in = mixes;
    if (!nowhere(thin == 0.0f)) {
        real share = edge_cover(word_at(marks, p, 0, 0), word_at(marks, p, dx, dy), gap);
        real from_dry = select(both(share > 0.0f, share < 1.0f), EDGE_SHARING * unit(8.0f * abs(gap)), 0.0f);
        // A rim that is only damp gets no new paint, so sharing would leave a pale line inside a dark one.
        from_dry *= 1.0f - blur * unit(3.3f - 10.0f * deep);
        real from_wet = share * from_dry;
        face.mixes_out = select(thin == 0.0f, select(gap > 0.0f, from_wet, from_dry), mixes);
        face.mixes_in = select(thin == 0.0f, select(gap > 0.0f, from_dry, from_wet), mixes);
        edge = select(both(thin == 0.0f, share < 1.0f), 1.0f, edge);
    }

    // The loss stops short of damp, or the outermost pixels would dry alone and stain as a dotted line.
    // No rim forms at the border of the sheet.
    real uneven = min(0.25f + 0.35f * (grip(my_paper) + grip(its_paper)), 1.6f);
    real leak = rim * edge * uneven * unit((here - SHINES) * 8.0f) * max(held, 0.0f);
    face.run = SEEP * (gap - held);
    face.lost = face.run + select(its_paper != 0, leak, 0.0f);
    return face;
}

FN Exchange seep_face(Exchange before, cell p, int dx, int dy, WASH_SOURCES, source paper, source marks,
                      real bleed, float rim, float chroma, float damp_blur)
{
    real here = at(water, p, 0, 0), there = at(water, p, dx, dy);
    exact Face face;
    face.run = face.lost = SEEP * (here - there);
    face.mixes_out = face.mixes_in = bleed;
    if (!nowhere(min(here, there) < SHINES))
        face = damp_face(p, dx, dy, here, there, paper, marks, bleed, rim, damp_blur);
    real drift = face.run * unit(5.0f * max(here, there) - 0.6f); // nearly dry water carries no paint
    real leaving = max(drift, 0.0f), takes = (leaving - drift) * rough_reciprocal(max(there, TRACE));
    exact Exchange t = receive(before, paint_at(br, yb, p, dx, dy), takes, face.mixes_in, chroma);
    t.water -= face.lost;
    t.gives += leaving;
    t.mixes += face.mixes_out;
    return t;
}

// Water seeps and evaporates, and paint diffuses in it: blue fastest and yellow slowest, as far as `chroma`
// says. A pass works either `across` (1) or down (0): half the faces at twice the rate is as stable, and
// cheaper. While a sheet is being fixed, the share `fixing` of the water goes as well.
VOID_FN seep(cell p, WASH_SOURCES, source paper, source marks, source bleeds, source mingles, source moving,
             WASH_TARGETS, int across, float chroma, float evaporates, float rim, float fixing,
             float damp_blur)
{
    if (nowhere(coarse_at(moving, p, 0, 0) != 0))
        return;
    int down = 1 - across;
    real here = at(water, p, 0, 0);
    real bleed = coarse(bleeds, p, 0, 0);
    Exchange t =
        seep_face(no_exchange(), p, across, down, water, br, yb, paper, marks, bleed, rim, chroma, damp_blur);
    t = seep_face(t, p, -across, -down, water, br, yb, paper, marks, bleed, rim, chroma, damp_blur);
    if (!nowhere(coarse(mingles, p, 0, 0) > 0.0f)) {
        t = mingle_face(t, p, across, down, water, br, yb, mingles, chroma);
        t = mingle_face(t, p, -across, -down, water, br, yb, mingles, chroma);
    }
    real per_water = rough_reciprocal(max(here, TRACE));
    real keeps = 1.0f - t.gives * per_water - t.mixes, parts = t.mixes * chroma;
    exact Paint c = paint_at(br, yb, p, 0, 0);
    c.blue = t.paint.blue + c.blue * (keeps - EXTRA_BLUE * parts);
    c.rose = t.paint.rose + c.rose * (keeps - EXTRA_ROSE * parts);
    c.yellow = t.paint.yellow + c.yellow * (keeps - EXTRA_YELLOW * parts);
    c.body = t.paint.body + c.body * keeps;
    real new_water =
        max((here + t.water) * (1.0f - fixing) - evaporates * min(0.9f + 0.3f * here, 0.3f + 1.6f * here),
            min(here, TRACE));
    put(water_out, p, new_water);
    put_paint(br_out, yb_out, p, c);
}

// In place, every eighth tick: water frees dried paint, and paint whose water has gone dries. The later it is
// freed, the less it spreads, so a line that has been brushed shades off into its wash.
VOID_FN settle(cell p, source paper, PIXEL_TARGETS, float chroma, float soak, float softens, float grit_lifts)
{
    real w = own(water, p);
    if (nowhere(w > 0.0f))
        return;
    truth dries = both(w > 0.0f, w <= TRACE);
    truth has_dried = (own_word(dried_br, p) | own_word(dried_yb, p)) != 0;
    real damp = softens * unit((SOFTENS_BELOW - w) * 12.0f) * unit((w - SOFTENS_ABOVE) * 12.0f),
         soaks = soak * runny(w);
    real pace = lerp(splat(SEEPS_LATE), splat(SEEPS_EARLY), unit((w - 0.5f) * 3.0f));
    real seeps = pace * unit((w - SOFTENS_ABOVE) * 12.0f) * max(to_real(own_word(dried_yb, p) >> 16), 0.0f);
    real counts = damp + seeps;
    if (nowhere(either(dries, both(max(counts, soaks) > 0.0f, has_dried))))
        return;
    exact Pixel before = own_pixel(p, PIXEL_PLANES);
    real per_count = rough_reciprocal(thickness(before.dried) + 1.0f);
    real share = soaks + looseness(before.dried) * min(counts * per_count, SOFTENS_MOST);
    before.dried.body -= seeps * unit(1.0f - before.dried.body * per_count);
    Pixel q = freed(before, share, chroma);
    put_pixel(p, PIXEL_PLANES, dried_out(q, select(dries, 1.0f, 0.0f), word_at(paper, p, 0, 0), grit_lifts));
}

// In place: all paint becomes part of the paper.
VOID_FN fix(cell p, source paper, PIXEL_TARGETS)
{
    if (nowhere((own_word(loose_br, p) | own_word(loose_yb, p) | own_word(dried_br, p) |
                 own_word(dried_yb, p)) != 0))
        return;
    put_pixel(p, PIXEL_PLANES, made_fast(own_pixel(p, PIXEL_PLANES), splat(1.0f), word_at(paper, p, 0, 0)));
}
