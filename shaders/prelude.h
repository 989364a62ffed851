// The kernel dialect as C: one call computes LANES neighbouring cells of a row. README.md explains the names.
// Needs -ffp-contract=off and -fwrapv. Include it last: it takes over min, max, abs, floor and select.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "compute/kernel.h"

// clang-format off
#if defined KERNELS_avx512
#include <immintrin.h>
#define LANES 16
#define EACH(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)
#define X86(op) _mm512_##op##_ps
#define lane_bits(mask) _mm512_movepi32_mask((__m512i)(mask))
#elif defined KERNELS_avx2
#include <immintrin.h>
#define LANES 8
#define EACH(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define X86(op) _mm256_##op##_ps
#define lane_bits(mask) _mm256_movemask_ps((real)(mask))
#elif defined KERNELS_sse2
#include <emmintrin.h>
#define LANES 4
#define EACH(f) f(0), f(1), f(2), f(3)
#define X86(op) _mm_##op##_ps
#define lane_bits(mask) _mm_movemask_ps((real)(mask))
#else
#define LANES 4
#define EACH(f) f(0), f(1), f(2), f(3)
#define lane_bits(mask) ((mask)[0] | (mask)[1] | (mask)[2] | (mask)[3])
#endif
// clang-format on

// ---- Types

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t whole __attribute__((vector_size(4 * LANES)));
typedef real member;
typedef whole whole_member;
typedef whole truth; // all ones or all zeros
typedef struct compute_cells source, target;

typedef struct {
    ptrdiff_t x, y; // of lane 0; x is a multiple of LANES. Wide, so that addresses can advance by addition
    unsigned lanes; // a bit for each lane that lies in the box; the others compute, but store nothing
} cell;

typedef struct {
    whole nw, ne, sw, se;
} quad;

#define FN static inline __attribute__((always_inline, unused))
#define REAL_FN FN real
#define WHOLE_FN FN whole
#define VOID_FN FN void
#define RECORD(name)          \
    typedef struct name name; \
    struct name
#define exact

// ---- Arithmetic

#define splat(v) ((v) - (real){0}) // subtracted: adding zero would turn -0 into +0
#define splat_whole(v) ((v) + (whole){0})
#define to_real(v) __builtin_convertvector(splat_whole(v), real)
#define to_whole(v) __builtin_convertvector(splat(v), whole)
#define to_bits(v) ((whole)(v))
#define from_bits(v) ((real)(v))

WHOLE_FN blend_lanes(truth mask, whole a, whole b)
{
    return (mask & a) | (~mask & b);
}

#define select(c, a, b) from_bits(blend_lanes(c, to_bits(splat(a)), to_bits(splat(b))))
#define select_whole(c, a, b) blend_lanes(c, splat_whole(a), splat_whole(b))
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define opposite(c) (~(c))

FN bool nowhere(truth c)
{
    return lane_bits(c) == 0;
}

#ifdef X86
#define lanes_min X86(min)
#define lanes_max X86(max)
#else
REAL_FN lanes_min(real a, real b)
{
    return select(a < b, a, b);
}

REAL_FN lanes_max(real a, real b)
{
    return select(a > b, a, b);
}
#endif

REAL_FN lanes_floor(real v)
{
#if LANES > 4
    return X86(floor)(v);
#else
    return to_real(to_whole(v) + (to_real(to_whole(v)) > v)); // a true comparison is -1
#endif
}

#define min(a, b) lanes_min(splat(a), splat(b))
#define max(a, b) lanes_max(splat(a), splat(b))
#define clamp(v, lo, hi) min(max(v, lo), hi) // in this order NaN becomes lo, which keeps samples in bounds
#define floor(v) lanes_floor(splat(v))
#define abs(v) from_bits(to_bits(splat(v)) & 0x7fffffff)
#if LANES == 16
#define clamp_size(v, most) _mm512_range_ps(v, splat(most), 2) // the smaller size, with the sign of v
#else
#define clamp_size(v, most) clamp(v, -(most), most)
#endif

// ---- Cells

#define LANE(i) i
#define LANE_NUMBERS ((whole){EACH(LANE)})
#define ALL_LANES ((1U << LANES) - 1)
#define column(p) ((int)(p).x + LANE_NUMBERS)
#define row(p) ((int)(p).y)

FN cell in_row(cell p, int y)
{
    return (cell){p.x, y, p.lanes};
}

WHOLE_FN load_lanes(const int32_t *from)
{
    whole w;
    memcpy(&w, from, sizeof w);
    return w;
}

WHOLE_FN word_at(source f, cell p, int dx, int dy)
{
    return load_lanes(f.origin + (p.y + dy) * f.stride + p.x + dx);
}

WHOLE_FN own_word(target f, cell p)
{
    return word_at(f, p, 0, 0);
}

// Cells outside the box may be another thread's, so they must not even be written back unchanged.
VOID_FN put_word(target f, cell p, whole w)
{
    int32_t *to = f.origin + p.y * f.stride + p.x;
#if LANES == 16
    _mm512_mask_storeu_epi32(to, (__mmask16)p.lanes, (__m512i)w);
#else
    if (__builtin_expect(p.lanes == ALL_LANES, 1)) {
        memcpy(to, &w, sizeof w);
        return;
    }
#if LANES == 8
    _mm256_maskstore_epi32(to, (__m256i)(splat_whole((int)p.lanes) << (31 - LANE_NUMBERS)), (__m256i)w);
#else
    for (int i = 0; i < LANES; i++)
        if (p.lanes >> i & 1)
            to[i] = w[i];
#endif
#endif
}

// Lane i of the result is lane index(i) of a followed by b.
#if __has_builtin(__builtin_shufflevector)
#define SHUFFLE(a, b, index) __builtin_shufflevector(a, b, EACH(index))
#else // gcc 11
#define SHUFFLE(a, b, index) __builtin_shuffle(a, b, (whole){EACH(index)})
#endif

// ---- Between a grid and its quarter grid

#define QUARTER(i) (i) / 4
WHOLE_FN coarse_at(source f, cell p, int dx, int dy)
{
    whole w = word_at(f, (cell){p.x >> 2, p.y >> 2, p.lanes}, dx, dy);
    return SHUFFLE(w, w, QUARTER);
}

// In each group of four lanes: two even (or odd) words of a, then two of b. One instruction at every width.
#define EVEN_LANE(i) ((i) / 4 * 4 + (i) % 2 * 2 + (i) / 2 % 2 * LANES)
#define ODD_LANE(i) (EVEN_LANE(i) + 1)
WHOLE_FN alternate_lanes(whole a, whole b, int odd)
{
    return to_bits(odd ? SHUFFLE((real)a, (real)b, ODD_LANE) : SHUFFLE((real)a, (real)b, EVEN_LANE));
}

#define IN_ORDER(i) ((i) % (LANES / 4) * 4 + (i) / (LANES / 4))
WHOLE_FN fine_at(source f, cell p, int dx, int dy)
{
    cell first = {4 * p.x, 4 * p.y, p.lanes};
    whole left = alternate_lanes(word_at(f, first, 0, dy), word_at(f, first, LANES, dy), dx & 1);
    whole right = alternate_lanes(word_at(f, first, 2 * LANES, dy), word_at(f, first, 3 * LANES, dy), dx & 1);
    whole w = alternate_lanes(left, right, dx & 2);
    return SHUFFLE(w, w, IN_ORDER);
}

// ---- Indexed reads

enum { PREFETCH_ROWS = 4 };

typedef union {
    whole all;
    int32_t lane[LANES];
} lane_offsets;

// Each lane loads its west and east word as one pair. With no branches, a rough flow costs what a smooth one
// does.
typedef double lane_pairs __attribute__((vector_size(4 * LANES)));

FN double load_pair(const int32_t *from)
{
    double pair;
    memcpy(&pair, from, sizeof pair);
    return pair;
}

#define TWO_PAIRS(i) load_pair(line + offset[i]), load_pair(line + offset[(i) + 1])
WHOLE_FN load_pairs(const int32_t *line, const int32_t *offset)
{
#if LANES == 16
    return (whole)(lane_pairs){TWO_PAIRS(0), TWO_PAIRS(4), TWO_PAIRS(8), TWO_PAIRS(12)};
#elif LANES == 8
    return (whole)(lane_pairs){TWO_PAIRS(0), TWO_PAIRS(4)};
#else
    return (whole)(lane_pairs){TWO_PAIRS(0)};
#endif
}

#if LANES == 16
// Two vectors of a row hold all that the lanes need of it, and neighbouring lanes mostly need the same rows.
FN quad quad_nearby(const int32_t *north, ptrdiff_t stride, whole dx, whole dy)
{
    __m512i west = (__m512i)(dx + LANE_NUMBERS + LANES / 2), east = (__m512i)((whole)west + 1);
    __m512i nw = west, ne = east, sw = west, se = east; // each lane is an index until it has been read
    lane_offsets rows = {dy};
    for (__mmask16 left = ALL_LANES, now; left; left &= ~now) {
        int y = rows.lane[__builtin_ctz(left)];
        now = _mm512_cmpeq_epi32_mask((__m512i)dy, _mm512_set1_epi32(y));
        const int32_t *line = north + y * stride - LANES / 2;
        __m512i a = _mm512_loadu_si512(line), b = _mm512_loadu_si512(line + LANES);
        __m512i c = _mm512_loadu_si512(line + stride), d = _mm512_loadu_si512(line + stride + LANES);
        nw = _mm512_mask2_permutex2var_epi32(a, nw, now, b);
        ne = _mm512_mask2_permutex2var_epi32(a, ne, now, b);
        sw = _mm512_mask2_permutex2var_epi32(c, sw, now, d);
        se = _mm512_mask2_permutex2var_epi32(c, se, now, d);
    }
    return (quad){(whole)nw, (whole)ne, (whole)sw, (whole)se};
}
#endif

FN quad quad_at(source f, cell p, whole dx, whole dy)
{
    const int32_t *north = f.origin + p.y * f.stride + p.x, *south = north + f.stride;
    __builtin_prefetch(south + PREFETCH_ROWS * f.stride);
#if LANES == 16
    if (__builtin_expect(nowhere(((dx + LANES / 2) & -LANES) != 0), 1))
        return quad_nearby(north, f.stride, dx, dy);
#endif
    lane_offsets offset = {dy * (int)f.stride + dx + LANE_NUMBERS};
    __asm__("" : "+m"(offset)); // reading the lanes back from memory beats extracting them
    whole a = load_pairs(north, offset.lane), b = load_pairs(north, offset.lane + 2);
    whole c = load_pairs(south, offset.lane), d = load_pairs(south, offset.lane + 2);
    return (quad){alternate_lanes(a, b, 0), alternate_lanes(a, b, 1), alternate_lanes(c, d, 0),
                  alternate_lanes(c, d, 1)};
}

#define LOAD_LANE(i) f.origin[offset.lane[i]]
WHOLE_FN gather_lanes(source f, whole x, whole y)
{
    truth inside = (x >= 0) & (x < f.width) & (y >= 0) & (y < f.height);
    lane_offsets offset = {select_whole(inside, y * (int)f.stride + x, -1)}; // word -1 is in the apron
    __asm__("" : "+m"(offset));
    return (whole){EACH(LOAD_LANE)};
}
#define gather_word(f, x, y) gather_lanes(f, splat_whole(x), splat_whole(y))

WHOLE_FN table_word(source f, int x, int y)
{
    return splat_whole(f.origin[y * f.stride + x]);
}

// A block is as wide as the widest vector, so all the lanes lie in one.
FN int block_word(source f, cell p)
{
    return f.origin[(p.y >> 4) * f.stride + (p.x >> 4)];
}

// The first row of each square of LANES x LANES cells does the whole square, which is far quicker than
// gathering. Interleaving its two halves log2(LANES) times transposes it.
#define LOWER_HALVES(i) ((i) / 2 + (i) % 2 * LANES)
#define UPPER_HALVES(i) (LOWER_HALVES(i) + LANES / 2)
VOID_FN put_transposed(target to, cell p, source from)
{
    if (p.y % LANES != 0)
        return;
    whole rows[LANES], mixed[LANES];
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        rows[i] = load_lanes(from.origin + (p.x + i) * from.stride + p.y);
#pragma GCC unroll 4
    for (int round = 1; round < LANES; round *= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < LANES / 2; i++) {
            mixed[2 * i] = SHUFFLE(rows[i], rows[i + LANES / 2], LOWER_HALVES);
            mixed[2 * i + 1] = SHUFFLE(rows[i], rows[i + LANES / 2], UPPER_HALVES);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++)
            rows[i] = mixed[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        if (p.y + i < to.height)
            put_word(to, in_row(p, p.y + i), rows[i]);
}

// ---- The loop round a kernel, and the arguments of its declaration

FN source prefetched(source f, cell p)
{
    __builtin_prefetch(f.origin + (p.y + PREFETCH_ROWS) * f.stride + p.x);
    return f;
}

#define S(i) bound.sources[i]
#define T(i) bound.targets[i]
#define FS(i) prefetched(S(i), p)
#define FT(i) prefetched(T(i), p)
#define U(i) given.params[i]
#define I(i) ((int)U(i))

// The arguments are copied so that the compiler knows that no store changes them.
#define KERNEL_LOOP(loop, name, ...)                                                                 \
    compute_loop loop;                                                                               \
    void loop(const struct compute_bindings *bindings, const float *params, struct compute_box box)  \
    {                                                                                                \
        const struct compute_bindings bound = *bindings;                                             \
        struct compute_stamp given;                                                                  \
        memcpy(given.params, params, sizeof given.params);                                           \
        const int first = box.x0 & -LANES, last = (box.x1 - 1) & -LANES;                             \
        const unsigned first_lanes = ALL_LANES & ALL_LANES << (box.x0 - first);                      \
        const unsigned last_lanes = ALL_LANES >> (last + LANES - box.x1);                            \
        for (int y = box.y0; y < box.y1; y++)                                                        \
            for (cell p = {first, y, first_lanes}; p.x <= last; p.x += LANES, p.lanes = ALL_LANES) { \
                p.lanes &= p.x == last ? last_lanes : ALL_LANES;                                     \
                name(p, __VA_ARGS__);                                                                \
            }                                                                                        \
    }
