// Copies between the sheet and the staging field, on which a block of pixels is a stack of squares, one for
// each plane. (dx, dy) leads from the cell written to the cell read. A block that overhangs the sheet stays
// within its apron.
const int SQUARE = 8; // BLOCK_SIDE

VOID_FN stage_plane(target staging, cell p, int plane, source from, int dx, int dy)
{
    put_word(staging, in_row(p, row(p) + plane * SQUARE), word_at(from, p, dx, dy));
}

VOID_FN save(cell p, WASH_SOURCES, source dried_br, source dried_yb, source fast_br, source fast_yb,
             source marks, target staging, int dx, int dy)
{
    stage_plane(staging, p, 0, water, dx, dy);
    stage_plane(staging, p, 1, br, dx, dy);
    stage_plane(staging, p, 2, yb, dx, dy);
    stage_plane(staging, p, 3, dried_br, dx, dy);
    stage_plane(staging, p, 4, dried_yb, dx, dy);
    stage_plane(staging, p, 5, fast_br, dx, dy);
    stage_plane(staging, p, 6, fast_yb, dx, dy);
    stage_plane(staging, p, 7, marks, dx, dy);
}

FN Paint staged_paint(source staging, cell p, int plane, int dx, int dy)
{
    return unpack(word_at(staging, p, dx, dy + plane * SQUARE),
                  word_at(staging, p, dx, dy + (plane + 1) * SQUARE));
}

const int RESTORE_OWN = 0, RESTORE_NEARBY = 1, RESTORE_AGAIN = 2, RESTORE_BENEATH = 3; // as enum restore_rule

// Puts saved pixels back, as they would be after losing `evaporated` of their water and, if `fixes` is 1, a
// fix.
VOID_FN restore(cell p, source staging, source paper, PIXEL_TARGETS, target marks, int dx, int dy, int stroke,
                int rule, float evaporated, float fixes, float grit_lifts)
{
    whole then = word_at(staging, p, dx, dy + 7 * SQUARE), now = own_word(marks, p),
          sheet = word_at(paper, p, 0, 0);
    real w = at(staging, p, dx, dy);
    truth taken = mark_stroke(now) == stroke;
    if (rule == RESTORE_NEARBY)
        taken = both(now == then, w > 0.0f);
    if (rule == RESTORE_AGAIN)
        taken = both(mark_stroke(then) == stroke, mark_stroke(now) <= stroke);
    if (rule == RESTORE_BENEATH) {
        whole anything = then;
        for (int plane = 0; plane < 7; plane++)
            anything |= word_at(staging, p, dx, dy + plane * SQUARE);
        taken = anything != 0;
        then = select_whole(now != 0, now, then);
    }
    if (nowhere(taken))
        return;

    exact Pixel saved;
    saved.water = max(w - evaporated, 0.0f);
    saved.loose = staged_paint(staging, p, 1, dx, dy);
    saved.dried = staged_paint(staging, p, 3, dx, dy);
    saved.fast = staged_paint(staging, p, 5, dx, dy);
    Pixel aged = made_fast(
        dried_out(saved, select(both(w > 0.0f, saved.water == 0.0f), 1.0f, 0.0f), sheet, grit_lifts),
        splat(fixes), sheet);

    real share = select(taken, 1.0f, 0.0f), rest = 1.0f - share;
    if (rule == RESTORE_BENEATH)
        rest = splat(1.0f);
    Pixel kept = faded(own_pixel(p, PIXEL_PLANES), rest);
    exact Pixel q;
    q.water = max(share * aged.water, rest * kept.water);
    q.loose = plus(kept.loose, aged.loose, share);
    q.dried = plus(kept.dried, aged.dried, share);
    q.fast = plus(kept.fast, aged.fast, share);
    put_pixel(p, PIXEL_PLANES, q);
    put_word(marks, p, select_whole(taken, then, now));
}
