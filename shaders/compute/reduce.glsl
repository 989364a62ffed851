// The two halves of compute_reduce(). `largest` is 1 for a maximum and 0 for a sum.

REAL_FN combine(real total, real next, int largest)
{
    real r = total + next;
    if (largest == 1)
        r = max(total, next);
    return r;
}

// Runs over row 0 of `totals`.
VOID_FN columns(cell p, source values, target totals, int largest, int y0, int y1)
{
    real total = at(values, p, 0, y0);
    for (int y = y0 + 1; y < y1; y++)
        total = combine(total, at(values, p, 0, y), largest);
    put(totals, p, total);
}

// Runs over one cell.
VOID_FN across(cell p, source totals, target result, int largest, int x0, int x1)
{
    real total = table_at(totals, x0, 0);
    for (int x = x0 + 1; x < x1; x++)
        total = combine(total, table_at(totals, x, 0), largest);
    put(result, p, total);
}
