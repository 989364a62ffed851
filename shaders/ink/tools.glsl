// One short segment of a stroke, stamped in place. A pixel's mark remembers how much of it the stroke has
// covered, and each segment adds only the rest. So a stroke is the union of its segments, with no beads,
// however finely it is sampled.

const float INK_SOLUBLE_WET = 0.95f; // share of a pen's ink that water can free, on wet paper
const float REWET = 0.3f;            // water that a brush adds to paper that is as wet as itself
const float TOP_UP = 0.7f;           // a brush keeps the paper under it this wet
const float OVER_GREY = 2.5f;        // multiplies a brush's extra doses, in a mixture that would be grey
const float DEEPEST_GREY = 11500.0f; // counts; mass tone stops here
const float RAGGED = 5.0f;           // a wet brush wholly covers whatever lies this far within its outline
const float ALL_BUT_DRY = 0.08f;
const float SPONGED = 0.16f; // water that a sponge leaves

// ---- What each tool does to a pixel. The stroke `had` covered some of it, this segment covers `now`, and
// `cover` is the greater.
#define EFFECT_PARAMS \
    cell p, PIXEL_TARGETS, Place q, whole paper, Paint paint, real had, real now, real cover, Tool tool

// The share of its full dose at which ink looks as dark as `cover`. Dense ink (`dense` 1) needs very little.
REAL_FN ink_dose(real cover, float dense)
{
    real square = cover * cover, fourth = square * square, curved = 0.13f * cover + 0.87f * fourth * fourth;
    return lerp(cover, curved, splat(dense));
}

// The share of the paint that is left when what hides it goes from covering `had` to covering `cover`.
REAL_FN left_showing(real had, real cover)
{
    real ratio = (1.0f - cover) * reciprocal(max(1.0f - had, 0.001f)), r = ratio * ratio * ratio * ratio;
    return select(cover > had, r, 1.0f);
}

// Pen, liner and pencil bring no water. White hides what is under it at once.
FN Pixel drawn(Pixel before, Paint ink, real had, real cover, whole paper, bool washes_out, Tool tool)
{
    truth touched = cover > had;
    real dose = ink_dose(cover, tool.dense) - ink_dose(had, tool.dense),
         wet = select(touched, runny(before.water), 0.0f);
    real soluble = splat(0.0f);
    if (washes_out)
        soluble = dose * lerp(splat(tool.soluble), splat(INK_SOLUBLE_WET), wet);
    real stains = dose - soluble, blooms = wet * dose * 0.8f;
    Pixel ground =
        dried_out(before, select(both(touched, before.water == 0.0f), 1.0f, 0.0f), paper, tool.grit_lifts);
    exact Pixel q = faded(ground, select(ink.body > 0.0f, left_showing(had, cover), 1.0f));
    Paint dried = plus(q.dried, colour_of(ink), soluble), fast = plus(q.fast, colour_of(ink), stains);
    q.dried = dried;
    q.fast = fast;
    q.fast.body += dose * max(ink.body, 0.0f);
    return freed(q, blooms, tool.chroma);
}

VOID_FN draw_soluble(EFFECT_PARAMS)
{
    put_pixel(p, PIXEL_PLANES, drawn(own_pixel(p, PIXEL_PLANES), paint, had, cover, paper, true, tool));
}

VOID_FN draw_fast(EFFECT_PARAMS)
{
    put_pixel(p, PIXEL_PLANES, drawn(own_pixel(p, PIXEL_PLANES), paint, had, cover, paper, false, tool));
}

// The doses that a brush gives to a pixel as it arrives, and in each later pass.
RECORD(Doses)
{
    member first, later;
    member black; // counts that come with each dose
};

// A brush gives paint only as far as the wash lacks it, so strokes that overlap while wet dry as one flat
// wash. Into another wet colour it gives more at its middle and little at its edges, so the two grade into
// each other. Where the two would cancel out to grey it gives more still, so that its own colour shows, and
// thick paint adds its dark mass tone.
FN Doses doses_for(Pixel before, Paint paint, real held, Place q, Tool tool)
{
    exact Doses d;
    d.first = unit(1.0f - 0.8f * held);
    d.later = unit(1.0f - held);
    d.black = splat(0.0f);
    if (tool.charge > 0.0f && !nowhere(before.water > DAMP)) {
        Paint mixture = plus(before.loose, paint, unit(1.0f - held));
        real least = min(min(mixture.blue, mixture.rose), mixture.yellow),
             evenness = least * rough_reciprocal(thickness(mixture) + 1.0f);
        real other = pigment(beyond(before.loose, paint, held)) * rough_reciprocal(pigment(paint) + 300.0f);
        real mixes = runny(before.water) * unit(2.5f * other - 0.4f);
        real central = ease(1.0f - q.closest * rough_reciprocal(q.radius), -0.1f, 1.3f);
        real more = OVER_GREY * (tool.charge - splat(1.0f)) * unit(5.0f * evenness - 2.3f);
        real lacks = max(unit(1.05f - 0.5f * held), 0.7f * splat(tool.deepens));
        real first = lerp(d.first, central * lacks * (1.0f + more), mixes);
        real later = lerp(d.later, central * unit(tool.charge + more - held), mixes);
        d.first = first;
        d.later = later;
        d.black =
            tool.deepens * mixes * unit(8.0f * evenness - 5.6f) * clamp(DEEPEST_GREY - least, 0.0f, 8000.0f);
    }
    return d;
}

// Partly covered pixels take paint and no water, which is what smooths the edge. Rubbing frees some dried
// paint at once, and loosens more for settle() to free.
FN Pixel brushed(Pixel before, Paint paint, Place q, real had, real now, real cover, Tool tool)
{
    real w = before.water, held = doses_held(before.loose, paint), room = unit(MAX_POURED - w);
    real under = select(now == 1.0f, 1.0f, 0.0f), arrives = select(had < 1.0f, under, 0.0f),
         trickle = under * tool.rests * tool.wetness * room;
    real wetted = w + arrives * max(tool.wetness - w, REWET * tool.wetness * room) + trickle;
    Doses doses = doses_for(before, paint, held, q, tool);
    real dose = (cover - had) * doses.first + (under - arrives) * 0.6f * tool.passes * doses.later +
                0.6f * trickle * unit(2.5f - held);
    // A partly covered pixel that is about to dry would stain, and show as a hairline under the next stroke.
    wetted = select(both(cover > had, wetted < ALL_BUT_DRY), 0.0f, wetted);
    Pixel after = before;
    after.water = max(wetted, select(now == 1.0f, TOP_UP * tool.wetness, 0.0f));
    after.loose = plus(plus(before.loose, paint, dose),
                       paint_of(doses.black, doses.black, doses.black, splat(0.0f)), dose);
    real rubs = tool.lift * (0.4f * arrives + 0.6f * tool.passes),
         soaks = tool.rests * unit(splat(1.25f) * tool.lift);
    real lifts = under * runny(after.water) * min(rubs + soaks, 0.6f) * looseness(before.dried);
    exact Pixel lifted = freed(after, lifts, tool.chroma);
    real firm =
        select(lifted.dried.body < 0.0f, 0.0f, max(thickness(lifted.dried) - lifted.dried.body, 0.0f));
    lifted.dried.body += tool.loosens * lifts * firm;
    return lifted;
}

VOID_FN paint_wet(EFFECT_PARAMS)
{
    if (nowhere((own_word(dried_br, p) | own_word(dried_yb, p)) != 0)) {
        // With nothing to lift, the commonest and widest stamp need not visit the lower layers.
        Pixel bare;
        bare.water = own(water, p);
        bare.loose = unpack(own_word(loose_br, p), own_word(loose_yb, p));
        bare.dried = bare.fast = unpack(splat_whole(0), splat_whole(0));
        Pixel washed = brushed(bare, paint, q, had, now, cover, tool);
        put(water, p, washed.water);
        put_paint(loose_br, loose_yb, p, washed.loose);
        return;
    }
    Pixel before = own_pixel(p, PIXEL_PLANES);
    put_pixel(p, PIXEL_PLANES, brushed(before, paint, q, had, now, cover, tool));
}

// A sponge takes up wet paint and water, and leaves the paper damp.
VOID_FN soak_up(EFFECT_PARAMS)
{
    Pixel before = own_pixel(p, PIXEL_PLANES), after = before;
    real drinks =
        unit((0.5f + 0.4f * tool.contact) * (cover - had) + now * (0.5f * tool.passes + tool.rests));
    real stays = 1.0f - drinks * select(before.water > 0.0f, 1.0f, 0.0f);
    real spared = tool.paint_first * unit(0.004f * pigment(before.loose) - 0.3f),
         water_stays = lerp(stays, splat(1.0f), spared);
    real left = min(before.water, SPONGED) + max(before.water - SPONGED, 0.0f) * water_stays * water_stays;
    after.water = select(stays < 1.0f, left, before.water);
    after.loose = times(before.loose, stays);
    put_pixel(p, PIXEL_PLANES, after);
}

VOID_FN erase(EFFECT_PARAMS)
{
    Pixel before = own_pixel(p, PIXEL_PLANES);
    Pixel after = faded(before, select(now == 1.0f, 0.0f, left_showing(had, cover)));
    after.water = select(now == 1.0f, 0.0f, before.water);
    put_pixel(p, PIXEL_PLANES, after);
}

// Masking fluid dries whatever it covers. Its mark then keeps the other tools off, and dry paper holds water
// back.
VOID_FN seal_paper(EFFECT_PARAMS)
{
    put_pixel(p, PIXEL_PLANES,
              dried_out(own_pixel(p, PIXEL_PLANES), select(now > had, 1.0f, 0.0f), paper, tool.grit_lifts));
}

// A dryer dries the paint where it lies, as time would. Its edge leaves the paper damp.
VOID_FN dry_up(EFFECT_PARAMS)
{
    Pixel before = own_pixel(p, PIXEL_PLANES), after = before;
    real left = before.water * (1.0f - cover) * reciprocal(max(1.0f - had, 0.001f));
    after.water = select(cover > had, left, before.water);
    truth dries = both(both(cover > had, before.water > 0.0f), after.water < ALL_BUT_DRY);
    put_pixel(p, PIXEL_PLANES, dried_out(after, select(dries, 1.0f, 0.0f), paper, tool.grit_lifts));
}

// For a tool whose mark is all that it leaves.
VOID_FN do_nothing(EFFECT_PARAMS)
{
}

// ---- The kernels

// These expand the lists in tool_table.glsl. The kernel numbers the functions, looks up those of the row
// `tool_row`, and calls them. So a function is compiled once, however many tools share it.
#define NUMBER_OF(function) int function##_number = numbered++;
#define LOOK_UP(name, radius_of, fill, contact, fringe, cover_of, effect_of, flags_of) \
    if (tool_row == rows++) {                                                          \
        cover_number = cover_of##_number;                                              \
        effect_number = effect_of##_number;                                            \
        flags = flags_of;                                                              \
        outermost = -1 - fringe;                                                       \
    }
#define CALL_COVER(function)               \
    if (cover_number == function##_number) \
        footprint = function(x, y, SWEEP_ARGUMENTS, q, inside, sheet, own(water, p), tool);
#define CALL_EFFECT(function)               \
    if (effect_number == function##_number) \
        function(p, PIXEL_PLANES, q, sheet, paint, had, now, cover, tool);

// The parameters are those of struct mark_params in tool_stamps.c.
VOID_FN mark(cell p, source paper, PIXEL_TARGETS, target marks, SWEEP, int tool_row, int stroke, float blue,
             float rose, float yellow, float body, float contact, float dense, float bristles, float wetness,
             float passes, float rests, float chroma, float soluble, float lift, float loosens, float charge,
             float deepens, float bridge, float paint_first, float grit_lifts, float edge_along,
             float edge_across, int seed)
{
    Tool tool = {contact,    dense,       bristles, wetness,     passes > 0.0f ? passes : 0.0f,
                 rests,      chroma,      soluble,  lift,        loosens,
                 charge,     deepens,     bridge,   paint_first, grit_lifts,
                 edge_along, edge_across, seed};
    real x = to_real(column(p)) + 0.5f, y = to_real(row(p)) + 0.5f;
    real from_x = x - ax, from_y = y - ay, core = radius - splat(RAGGED);
    real beyond_core = from_x * from_x + from_y * from_y - core * core;
    real ahead = from_x * dir_x + from_y * dir_y + abs(splat(lean)) * radius + 1.0f;
    truth changes = either(both(beyond_core > 0.0f, ahead > 0.0f), splat(passes) >= 0.0f);
    if (nowhere(changes))
        return;
    int numbered = 0, rows = 0, cover_number = 0, effect_number = 0, flags = 0, outermost = 0;
    INK_COVERS(NUMBER_OF)
    INK_EFFECTS(NUMBER_OF)
    INK_TOOL_TABLE(LOOK_UP)
    Place q = PLACE(x, y);
    real inside = q.radius + 0.5f - q.gap, footprint = splat(0.0f);
    if (nowhere(inside > to_real(outermost)))
        return;
    whole sheet = word_at(paper, p, 0, 0);
    INK_COVERS(CALL_COVER)
    real reach = footprint * 255.0f;
    whole level = select_whole(changes, to_whole(reach), 0);
    if (nowhere(level > 0))
        return;
    whole before = own_word(marks, p);
    truth stopped = is_masked(before);
    if ((flags & TOOL_MASKS) != 0)
        stopped = both(stopped, level <= (before & 255));
    if ((flags & TOOL_UNMASKS) == 0)
        level = select_whole(stopped, 0, level);
    int coating = (flags & (TOOL_MASKS | TOOL_SALTS)) != 0 ? COATED : 0;
    real had = select(mark_stroke(before) == stroke, mark_cover(before), 0.0f), now = mark_cover(level),
         cover = max(had, now);
    Paint paint = paint_of(splat(blue), splat(rose), splat(yellow), splat(body));
    put_word(marks, p, select_whole(now > had, coating | stroke << 8 | level, before));
    INK_EFFECTS(CALL_EFFECT)
}

// Rubs off the masking fluid of the `count` strokes in the row `strokes`, or all of it if `count` is
// negative. The pixels then belong to `stroke`, so that undo can put the fluid back.
VOID_FN unmask(cell p, source strokes, target marks, int count, int stroke)
{
    whole mark = own_word(marks, p), chosen = splat_whole(count < 0 ? 1 : 0);
    if (nowhere(is_masked(mark)))
        return;
    for (int i = 0; i < count; i++)
        chosen = select_whole(mark_stroke(mark) == table_word(strokes, i, 0), 1, chosen);
    put_word(marks, p, select_whole(both(is_masked(mark), chosen != 0), stroke << 8 | 255, mark));
}

// Quarter grid: the water under a brush takes up the share `grab` of the velocity (to_u, to_v), turns at the
// rate `twirl`, and may swirl as far as `reach`. Water that has only just been laid follows by the share
// `fresh`.
VOID_FN push(cell p, source soaked, target u, target v, target stir, SWEEP, float to_u, float to_v,
             float twirl, float grab, float fresh, float reach)
{
    real x = to_real(column(p) * 4), y = to_real(row(p) * 4);
    Place q = PLACE(x, y);
    real near = q.gap * reciprocal(q.radius), under = unit(1.0f - near * near), grabs = grab * under * under;
    real far = q.gap * reciprocal(splat(reach)), stirred = max(own(stir, p), 1.0f - far * far);
    real follows = lerp(splat(fresh), splat(1.0f), ease(at(soaked, p, 0, 0), 0.4f, 1.7f));
    real wanted_u = clamp(follows * (to_u - twirl * (y - ay)), -TOP_SPEED, TOP_SPEED);
    real wanted_v = clamp(follows * (to_v + twirl * (x - ax)), -TOP_SPEED, TOP_SPEED);
    put(u, p, lerp(own(u, p), wanted_u, grabs));
    put(v, p, lerp(own(v, p), wanted_v, grabs));
    put(stir, p, stirred);
}
