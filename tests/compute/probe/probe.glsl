// Kernels that each try one part of the dialect.

// In place, so a cell that is visited twice shows.
VOID_FN tally(cell p, target count, int step)
{
    whole w = own_word(count, p) + step;
    put_word(count, p, w);
}

VOID_FN shifted(cell p, source from, target to, int dx, int dy)
{
    put_word(to, p, word_at(from, p, dx, dy));
}

// Its result depends on the order of the stamps.
VOID_FN fold(cell p, target state, int first, int last)
{
    whole w = own_word(state, p) * 31 + first - last;
    put_word(state, p, w);
}

VOID_FN transposed(cell p, source from, target to, int shift)
{
    put_word(to, p, gather_word(from, row(p) + shift, column(p) + shift));
}

VOID_FN transposed_by_put(cell p, source from, target to)
{
    put_transposed(to, p, from);
}

VOID_FN by_row(cell p, source table, target to)
{
    put_word(to, p, table_word(table, row(p), 0));
}

VOID_FN swap_rows(cell p, target f, int last_row)
{
    cell q = in_row(p, last_row - row(p));
    whole mine = own_word(f, p), theirs = own_word(f, q);
    put_word(f, p, theirs);
    put_word(f, q, mine);
}

VOID_FN enlarge(cell p, source quarter, target full)
{
    put_word(full, p, coarse_at(quarter, p, 1, -1));
}

VOID_FN shrink(cell p, source full, target quarter)
{
    whole w = fine_at(full, p, 0, 3) + 3 * fine_at(full, p, 1, 2) + 5 * fine_at(full, p, 2, 1) +
              7 * fine_at(full, p, 3, 0);
    put_word(quarter, p, w);
}

VOID_FN wander(cell p, source from, target to)
{
    quad q = quad_at(from, p, (column(p) * 7 & 15) - 8, ((column(p) + row(p)) & 7) - 4);
    whole w = q.nw + 3 * q.ne + 5 * q.sw + 7 * q.se;
    put_word(to, p, w);
}

VOID_FN scale(cell p, source from, target to, float by)
{
    real r = at(from, p, 0, 0) * by;
    put(to, p, r);
}

VOID_FN functions(cell p, source from, target inverse, target inverse_root, target power, target lower)
{
    real v = at(from, p, 0, 0), negative = -v;
    put(inverse, p, reciprocal(v));
    put(inverse_root, p, rsqrt(v));
    put(power, p, power_of_two(negative));
    put(lower, p, floor(negative));
}

// Chaotic, so one wrong bit soon shows everywhere.
const float CHAOS = 3.9f;
VOID_FN churn(cell p, source from, target to)
{
    real here = at(from, p, 0, 0), dx = 9.0f * here - 4.0f, dy = 3.0f - 7.0f * at(from, p, 1, -1);
    real far = sample_real(from, p, dx, dy);
    truth rising = either(both(far > here, opposite(here > 0.9f)), far < 0.1f);
    real mixed = select(rising, lerp(here, far, splat(0.125f)), here * reciprocal(1.0f + abs(far - here)));
    whole counts = select_whole(rising, pack(1000.0f * here, 1000.0f * far), 7);
    real r = unit(CHAOS * mixed * (1.0f - mixed) + 1e-5f * hypotenuse(low(counts), high(counts)));
    put(to, p, r);
}

// As many fields as a pass may have.
#define PAIR(a, b) word_at(a, p, 0, 0) * 100 + word_at(b, p, 0, 0)
VOID_FN crowd(cell p, source a, source b, source c, source d, source e, source f, source g, source h,
              source i, source j, source k, source l, source m, source n, target t0, target t1, target t2,
              target t3, target t4, target t5, target t6, target t7)
{
    put_word(t0, p, PAIR(a, b));
    put_word(t1, p, PAIR(c, d));
    put_word(t2, p, PAIR(e, f));
    put_word(t3, p, PAIR(g, h));
    put_word(t4, p, PAIR(i, j));
    put_word(t5, p, PAIR(k, l));
    put_word(t6, p, PAIR(m, n));
    put_word(t7, p, PAIR(n, a));
}
