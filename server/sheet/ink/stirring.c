#include "sheet/ink/stirring.h"

#include "sheet/ink/maths.h"

static const float STEP = 5;             // pixels; the direction of a shorter step is mostly jitter
static const float CORNER_COSINE = 0.1f; // a sharper turn is a corner
static const float STIRS_FROM = 3.8f;    // radians; the turn at the end of a row of a wash is less
static const float STIRS_FULLY = 5.8f;
// A turn counts 1/e as much after this distance. A brush with colour stirs only in tight circles, because
// wide ones are for colouring in.
static const float CLEAN_MEMORY = 1500; // pixels on a sheet 1080 high
static const float LOADED_MEMORY_RADII = 10;
static const float WAY_MEMORY_RADII = 3;
static const float MIXES_FROM = 0.62f, MIXES_FULLY = 0.42f; // lengths of the mean direction

// (x, y) is the step's direction.
static void follow_turning(struct stirring *stirring, float x, float y, float share_kept)
{
    float cosine = stirring->dir_x * x + stirring->dir_y * y,
          sine = stirring->dir_x * y - stirring->dir_y * x;
    float turned = stirring->turned * share_kept;
    stirring->turned =
        maths_clamp(cosine < CORNER_COSINE ? turned / 2 : turned + sine, -STIRS_FULLY, STIRS_FULLY);
}

static void follow_way(struct stirring *stirring, float x, float y, float share_kept)
{
    bool is_first = stirring->dir_x == 0 && stirring->dir_y == 0;
    stirring->way_x = is_first ? x : maths_lerp(x, stirring->way_x, share_kept);
    stirring->way_y = is_first ? y : maths_lerp(y, stirring->way_y, share_kept);
    float straightness = maths_length(stirring->way_x, stirring->way_y);
    stirring->mixing =
        fmaxf(stirring->mixing, maths_unit((MIXES_FROM - straightness) / (MIXES_FROM - MIXES_FULLY)));
}

void stirring_follow(struct stirring *stirring, const struct paint_load *load, struct stroke_segment *segment,
                     float unit)
{
    if (ink_model(load->model)->brush.straight_push == 1) // every stroke stirs as much as any other
        return;
    stirring->dx += segment->to.x - segment->from.x;
    stirring->dy += segment->to.y - segment->from.y;
    float length = maths_length(stirring->dx, stirring->dy), radius = segment->to.radius;
    if (length >= STEP) {
        float x = stirring->dx / length, y = stirring->dy / length;
        float memory = maths_lerp(CLEAN_MEMORY * unit, LOADED_MEMORY_RADII * radius, paint_load_share(load));
        follow_turning(stirring, x, y, memory / (memory + length));
        follow_way(stirring, x, y,
                   fmaxf(WAY_MEMORY_RADII * radius / (WAY_MEMORY_RADII * radius + length), 0.5f));
        stirring->dx = stirring->dy = 0;
        stirring->dir_x = x;
        stirring->dir_y = y;
    }
    segment->stirring = maths_unit((fabsf(stirring->turned) - STIRS_FROM) / (STIRS_FULLY - STIRS_FROM));
    segment->mixing = fmaxf(stirring->mixing, segment->stirring);
}
