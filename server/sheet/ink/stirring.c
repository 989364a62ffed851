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

float stirring_follow(struct stirring *stirring, const struct paint_load *load,
                      const struct stroke_segment *segment, float unit)
{
    if (ink_model(load->model)->brush.straight_push == 1) // every stroke stirs as much as any other
        return 0;
    float dx = stirring->dx += segment->to.x - segment->from.x;
    float dy = stirring->dy += segment->to.y - segment->from.y;
    float length = maths_length(dx, dy);
    if (length >= STEP) {
        float cosine = (stirring->dir_x * dx + stirring->dir_y * dy) / length;
        float sine = (stirring->dir_x * dy - stirring->dir_y * dx) / length;
        float memory =
            maths_lerp(CLEAN_MEMORY * unit, LOADED_MEMORY_RADII * segment->to.radius, paint_load_share(load));
        float turned = stirring->turned * memory / (memory + length);
        turned = maths_clamp(cosine < CORNER_COSINE ? turned / 2 : turned + sine, -STIRS_FULLY, STIRS_FULLY);
        *stirring = (struct stirring){.dir_x = dx / length, .dir_y = dy / length, .turned = turned};
    }
    return maths_unit((fabsf(stirring->turned) - STIRS_FROM) / (STIRS_FULLY - STIRS_FROM));
}
