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
