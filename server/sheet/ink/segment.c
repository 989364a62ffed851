#include "sheet/ink/segment.h"

#include "sheet/ink/maths.h"

struct sweep sweep_of(struct ink_disc from, struct ink_disc to)
{
    float length = maths_length(to.x - from.x, to.y - from.y);
    float dir_x = length > 0 ? (to.x - from.x) / length : 1;
    float dir_y = length > 0 ? (to.y - from.y) / length : 0;
    float growth = to.radius - from.radius;
    if (fabsf(growth) >= 0.99f * length) { // one disc holds the other
        struct ink_disc larger = growth >= 0 ? to : from;
        return (struct sweep){larger.x, larger.y, dir_x, dir_y, 0, larger.radius, 0, 0};
    }
    float flare = growth / length;
    return (struct sweep){from.x, from.y,      dir_x, dir_y,
                          length, from.radius, flare, flare / sqrtf(1 - flare * flare)};
}

static struct ink_disc disc_at(const struct stroke_segment *segment, float share)
{
    struct ink_disc from = segment->from, to = segment->to;
    return (struct ink_disc){maths_lerp(from.x, to.x, share), maths_lerp(from.y, to.y, share),
                             maths_lerp(from.radius, to.radius, share)};
}

struct stroke_segment segment_piece(struct stroke_segment whole, int index, int count)
{
    if (count == 1)
        return whole;
    float share = 1 / (float)count, before = share * (float)index;
    struct stroke_segment piece = whole;
    piece.from = disc_at(&whole, before);
    piece.to = disc_at(&whole, before + share);
    piece.ms *= share;
    piece.rest_ms *= share;
    piece.travelled += before * maths_length(whole.to.x - whole.from.x, whole.to.y - whole.from.y);
    return piece;
}

// How far the front half of a unit disc reaches in a direction, given that direction's cosine to the way
// ahead.
static float front_reach(float cosine)
{
    return cosine >= 0 ? 1 : sqrtf(fmaxf(1 - cosine * cosine, 0));
}

struct compute_box segment_mark_box(const struct stroke_segment *segment, float margin)
{
    struct compute_box box = segment_box(segment, margin);
    if (!segment->edge_only)
        return box;
    struct sweep sweep = sweep_of(segment->from, segment->to);
    float radius = fmaxf(segment->from.radius, segment->to.radius) + margin;
    float slack = fabsf(sweep.lean) * radius + 2;
    const float cosines[] = {-sweep.dir_x, -sweep.dir_y, sweep.dir_x, sweep.dir_y};
    int32_t cuts[4];
    for (int side = 0; side < 4; side++)
        cuts[side] = (int32_t)fmaxf(radius * (1 - front_reach(cosines[side])) - slack, 0);
    return (struct compute_box){box.x0 + cuts[0], box.y0 + cuts[1], box.x1 - cuts[2], box.y1 - cuts[3]};
}
