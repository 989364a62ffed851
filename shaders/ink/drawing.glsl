// Lays one tile of a line drawing as waterproof ink, which leaves the water and the other paint as they are. (dx, dy)
// leads from a pixel to its cell of `covers`. As in mark(), masking fluid keeps the ink off, and a pixel that the
// stroke has already covered takes only the rest.
VOID_FN lay_drawing(cell p, source covers, target fast_br, target fast_yb, target marks, int dx, int dy, int stroke,
                    float blue, float rose, float yellow, float dense)
{
    whole before = own_word(marks, p), level = select_whole(is_masked(before), 0, word_at(covers, p, dx, dy));
    if (nowhere(level > 0))
        return;
    real had = select(mark_stroke(before) == stroke, mark_cover(before), 0.0f), now = mark_cover(level);
    real dose = select(now > had, ink_dose(now, dense) - ink_dose(had, dense), 0.0f);
    Paint ink = paint_of(splat(blue), splat(rose), splat(yellow), splat(0.0f));
    put_paint(fast_br, fast_yb, p, plus(unpack(own_word(fast_br, p), own_word(fast_yb, p)), ink, dose));
    put_word(marks, p, select_whole(now > had, stroke << 8 | level, before));
}
