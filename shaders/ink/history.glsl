// Copies between the sheet and the pool of saved pixels. (dx, dy) leads from the cell written to the cell read.
#define SAVED_SOURCES source from_water, source from_loose_br, source from_loose_yb, source from_dried_br, source from_dried_yb, source from_fast_br, source from_fast_yb, source from_marks

VOID_FN save(cell p, SAVED_SOURCES, PIXEL_TARGETS, target marks, int dx, int dy)
{
    whole x = column(p) + dx;
    int y = row(p) + dy;
    put_word(water, p, gather_word(from_water, x, y));
    put_word(loose_br, p, gather_word(from_loose_br, x, y));
    put_word(loose_yb, p, gather_word(from_loose_yb, x, y));
    put_word(dried_br, p, gather_word(from_dried_br, x, y));
    put_word(dried_yb, p, gather_word(from_dried_yb, x, y));
    put_word(fast_br, p, gather_word(from_fast_br, x, y));
    put_word(fast_yb, p, gather_word(from_fast_yb, x, y));
    put_word(marks, p, gather_word(from_marks, x, y));
}

const int RESTORE_OWN = 0;    // pixels that the stroke was the last to touch
const int RESTORE_NEARBY = 1; // those, and wet ones that nobody has touched since they were saved
const int RESTORE_AGAIN = 2;  // pixels that the stroke had when it was undone, and no later one has touched

// Puts saved pixels back, as they would be after losing `evaporated` of their water and, if `fixes` is 1, a fix.
VOID_FN restore(cell p, SAVED_SOURCES, source paper, PIXEL_TARGETS, target marks, int dx, int dy, int stroke, int rule,
                float evaporated, float fixes)
{
    whole x = column(p) + dx;
    int y = row(p) + dy;
    whole then = gather_word(from_marks, x, y), now = own_word(marks, p), sheet = word_at(paper, p, 0, 0);
    real w = gather(from_water, x, y);
    truth taken = mark_stroke(now) == stroke;
    if (rule == RESTORE_NEARBY)
        taken = either(taken, both(now == then, w > 0.0f));
    if (rule == RESTORE_AGAIN)
        taken = both(mark_stroke(then) == stroke, mark_stroke(now) <= stroke);
    if (nowhere(taken))
        return;

    exact Pixel saved;
    saved.water = max(w - evaporated, 0.0f);
    saved.loose = unpack(gather_word(from_loose_br, x, y), gather_word(from_loose_yb, x, y));
    saved.dried = unpack(gather_word(from_dried_br, x, y), gather_word(from_dried_yb, x, y));
    saved.fast = unpack(gather_word(from_fast_br, x, y), gather_word(from_fast_yb, x, y));
    Pixel aged = made_fast(dried_out(saved, select(both(w > 0.0f, saved.water == 0.0f), 1.0f, 0.0f), sheet), splat(fixes), sheet);

    real share = select(taken, 1.0f, 0.0f), rest = 1.0f - share;
    Pixel kept = faded(own_pixel(p, PIXEL_PLANES), rest), q;
    q.water = select(taken, aged.water, kept.water);
    q.loose = plus(kept.loose, aged.loose, share);
    q.dried = plus(kept.dried, aged.dried, share);
    q.fast = plus(kept.fast, aged.fast, share);
    put_pixel(p, PIXEL_PLANES, q);
    put_word(marks, p, select_whole(taken, then, now));
}
