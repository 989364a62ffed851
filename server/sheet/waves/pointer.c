#include "sheet/waves/pointer.h"

#include <math.h>

enum { TICKS_BETWEEN_TAPS = 6, TICKS_BETWEEN_GENTLE_TAPS = 15, TICKS_BETWEEN_GENTLE_DROPS = 5 };

struct pointer *pointers_find(struct pointers *pointers, uint32_t who)
{
    for (struct pointer *pointer = pointers->slots; pointer < pointers->slots + POINTERS_MAX; pointer++)
        if (pointer->down && pointer->who == who)
            return pointer;
    return NULL;
}

// A pointer keeps its slot until it may tap again, so that lifting it does not reset its rate limit.
static struct pointer *place_for(struct pointers *pointers, uint32_t who, uint32_t tick)
{
    struct pointer *vacant = NULL;
    for (struct pointer *pointer = pointers->slots; pointer < pointers->slots + POINTERS_MAX; pointer++) {
        bool taken = pointer->down || tick < pointer->ready_tick;
        if (taken && pointer->who == who)
            return pointer;
        if (!taken && !vacant)
            vacant = pointer;
    }
    return vacant;
}

struct pointer *pointers_press(struct pointers *pointers, uint32_t who, uint32_t tick, struct point at)
{
    struct pointer *pointer = place_for(pointers, who, tick);
    if (pointer)
        *pointer = (struct pointer){
            .who = who, .down = 1, .ready_tick = pointer->ready_tick, .at = at, .trailing = at};
    return pointer;
}

bool pointers_any_down(const struct pointers *pointers)
{
    for (int i = 0; i < POINTERS_MAX; i++)
        if (pointers->slots[i].down)
            return true;
    return false;
}

bool pointers_are_valid(const struct pointers *pointers)
{
    for (int i = 0; i < POINTERS_MAX; i++)
        if (!point_is_valid(pointers->slots[i].at) || !point_is_valid(pointers->slots[i].trailing))
            return false;
    return true;
}

bool pointer_tap(struct pointer *pointer, uint32_t tick)
{
    if (tick < pointer->ready_tick)
        return false;
    pointer->ready_tick = tick + (pointer->gentle ? TICKS_BETWEEN_GENTLE_TAPS : TICKS_BETWEEN_TAPS);
    return true;
}

int pointer_trail(struct pointer *pointer, uint32_t tick, float spacing,
                  struct point drops[POINTER_MAX_TRAIL])
{
    struct point from = pointer->trailing;
    float dx = pointer->at.x - from.x;
    float dy = pointer->at.y - from.y;
    float spacings = sqrtf(dx * dx + dy * dy) / spacing;
    int most = pointer->gentle ? tick % TICKS_BETWEEN_GENTLE_DROPS == 0 : POINTER_MAX_TRAIL;
    int count = spacings < (float)most ? (int)spacings : most;
    for (int i = 0; i < count; i++) {
        float share = (float)(i + 1) / fminf(spacings, (float)most);
        drops[i] = pointer->trailing = (struct point){from.x + share * dx, from.y + share * dy};
    }
    return count;
}
