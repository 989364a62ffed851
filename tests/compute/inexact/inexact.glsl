// Each of these breaks a rule, to prove that the check of exact arithmetic can fail.

VOID_FN fusable(cell p, source from, target to)
{
    put_word(to, p, to_bits(at(from, p, 0, 0) * at(from, p, 1, 0) + 1.0f));
}

VOID_FN divides(cell p, source from, target to)
{
    real r = 1.0f / at(from, p, 0, 0);
    put(to, p, r);
}

#ifdef GL_core_profile
#define ROOT sqrt
#else
#define ROOT rsqrt
#endif
VOID_FN built_in(cell p, source from, target to)
{
    real r = ROOT(at(from, p, 0, 0));
    put(to, p, r);
}
