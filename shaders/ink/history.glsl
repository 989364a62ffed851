// Copies between the sheet and the pool of saved pixels. (dx, dy) leads from the cell written to the cell
// read. A block that overhangs the sheet stays within its apron.
#define SAVED_SOURCES                                                                    \
    source from_water, source from_loose_br, source from_loose_yb, source from_dried_br, \
        source from_dried_yb, source from_fast_br, source from_fast_yb, source from_marks

VOID_FN save(cell p, SAVED_SOURCES, PIXEL_TARGETS, target marks, int dx, int dy)
{
    put_word(water, p, word_at(from_water, p, dx, dy));
    put_word(loose_br, p, word_at(from_loose_br, p, dx, dy));
    put_word(loose_yb, p, word_at(from_loose_yb, p, dx, dy));
    put_word(dried_br, p, word_at(from_dried_br, p, dx, dy));
    put_word(dried_yb, p, word_at(from_dried_yb, p, dx, dy));
    put_word(fast_br, p, word_at(from_fast_br, p, dx, dy));
    put_word(fast_yb, p, word_at(from_fast_yb, p, dx, dy));
    put_word(marks, p, word_at(from_marks, p, dx, dy));
}

const int RESTORE_OWN = 0;    // pixels that the stroke was the last to touch
const int RESTORE_NEARBY = 1; // those, and wet ones that nobody has touched since they were saved
const int RESTORE_AGAIN = 2;  // pixels that the stroke had when it was undone, and no later one has touched

// Puts saved pixels back, as they would be after losing `evaporated` of their water and, if `fixes` is 1, a
// fix.
VOID_FN restore(cell p, SAVED_SOURCES, source paper, PIXEL_TARGETS, target marks, int dx, int dy, int stroke,
                int rule, float evaporated, float fixes)
{
    whole then = word_at(from_marks, p, dx, dy), now = own_word(marks, p), sheet = word_at(paper, p, 0, 0);
    real w = at(from_water, p, dx, dy);
    truth taken = mark_stroke(now) == stroke;
    if (rule == RESTORE_NEARBY)
        taken = either(taken, both(now == then, w > 0.0f));
    if (rule == RESTORE_AGAIN)
        taken = both(mark_stroke(then) == stroke, mark_stroke(now) <= stroke);
    if (nowhere(taken))
        return;

    exact Pixel saved;
    saved.water = max(w - evaporated, 0.0f);
    saved.loose = paint_at(from_loose_br, from_loose_yb, p, dx, dy);
    saved.dried = paint_at(from_dried_br, from_dried_yb, p, dx, dy);
    saved.fast = paint_at(from_fast_br, from_fast_yb, p, dx, dy);
    Pixel aged = made_fast(dried_out(saved, select(both(w > 0.0f, saved.water == 0.0f), 1.0f, 0.0f), sheet),
                           splat(fixes), sheet);

    real share = select(taken, 1.0f, 0.0f), rest = 1.0f - share;
    Pixel kept = faded(own_pixel(p, PIXEL_PLANES), rest), q;
    q.water = select(taken, aged.water, kept.water);
    q.loose = plus(kept.loose, aged.loose, share);
    q.dried = plus(kept.dried, aged.dried, share);
    q.fast = plus(kept.fast, aged.fast, share);
    put_pixel(p, PIXEL_PLANES, q);
    put_word(marks, p, select_whole(taken, then, now));
}
