#include "bench/stroke_generator.h"

#include <math.h>

#include "base/clock.h"
#include "base/memory.h"

enum { MARGIN = 30 };

static const char *const PAINTS[] = {"#f7dd54", "#f3b53d", "#d0a358", "#aa5d36", "#e46342", "#cc567c",
                                     "#78559b", "#446bb8", "#5795be", "#3e897a", "#77903d", "#465164"};

static double between(struct doodle *doodle, double low, double high)
{
    doodle->random = doodle->random * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(doodle->random >> 40) / (1 << 24);
}

static json_t *begin_stroke(struct doodle *doodle, int64_t now_us)
{
    struct area area = doodle->area;
    doodle->stroke_us = now_us;
    doodle->turn_us = now_us + (int64_t)(between(doodle, 0.6, 1.8) * US_PER_S);
    doodle->x = area.x + between(doodle, MARGIN, area.width - MARGIN);
    doodle->y = area.y + between(doodle, MARGIN, area.height - MARGIN);
    doodle->heading = between(doodle, 0, 2 * M_PI);
    doodle->speed = between(doodle, 100, 350);
    bool brush = between(doodle, 0, 1) < 0.4;
    doodle->black = between(doodle, 0, 1) < 0.2 && !brush;
    const char *color = PAINTS[(int)between(doodle, 0, COUNT_OF(PAINTS))];
    return json_pack("{ss ss sf sf sf sf ss sf si}", "op", "down", "tool", brush ? "brush" : "pen", "x",
                     doodle->x, "y", doodle->y, "pressure", 0.5, "size", between(doodle, 0.25, 0.55), "color",
                     doodle->black ? "#000000" : color, "load", 0.2, "ms", 0);
}

static json_t *go_on(struct doodle *doodle, int64_t now_us, double step_s)
{
    struct area area = doodle->area;
    double x = doodle->x - area.x, y = doodle->y - area.y;
    if (x < MARGIN || y < MARGIN || x > area.width - MARGIN || y > area.height - MARGIN)
        doodle->heading = atan2(area.height / 2.0 - y, area.width / 2.0 - x);
    doodle->heading += between(doodle, -6, 9) * step_s;
    doodle->x += doodle->speed * step_s * cos(doodle->heading);
    doodle->y += doodle->speed * step_s * sin(doodle->heading);
    return json_pack("{ss sf sf sf sI}", "op", "move", "x", doodle->x, "y", doodle->y, "pressure", 0.5, "ms",
                     (json_int_t)((now_us - doodle->stroke_us) / US_PER_MS));
}

json_t *doodle_sample(struct doodle *doodle, int64_t now_us, int64_t step_us)
{
    if (now_us < doodle->turn_us)
        return doodle->down ? go_on(doodle, now_us, (double)step_us / US_PER_S) : NULL;
    doodle->down = !doodle->down;
    if (doodle->down)
        return begin_stroke(doodle, now_us);
    doodle->turn_us = now_us + (int64_t)(between(doodle, 0.4, 1.2) * US_PER_S);
    return json_pack("{ss}", "op", "up");
}
