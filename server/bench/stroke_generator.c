#include "bench/stroke_generator.h"

#include <math.h>

#include "base/clock.h"
#include "base/memory.h"

enum { MARGIN = 30 };

static const char *const PAINTS[] = {"#f7dd54", "#f3b53d", "#d0a358", "#aa5d36", "#e46342", "#cc567c",
                                     "#78559b", "#446bb8", "#5795be", "#3e897a", "#77903d", "#465164"};

static double random_between(struct stroke_generator *generator, double low, double high)
{
    generator->random = generator->random * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(generator->random >> 40) / (1 << 24);
}

static bool is_wild(const struct stroke_generator *generator)
{
    return generator->style == STROKES_WILD || generator->style == STROKES_BROAD;
}

static json_t *begin_stroke(struct stroke_generator *generator, int64_t now_us)
{
    struct area area = generator->area;
    generator->stroke_us = now_us;
    generator->change_us = now_us + (int64_t)(random_between(generator, 0.6, 1.8) * US_PER_S);
    generator->x = area.x + random_between(generator, MARGIN, area.width - MARGIN);
    generator->y = area.y + random_between(generator, MARGIN, area.height - MARGIN);
    generator->heading = random_between(generator, 0, 2 * M_PI);
    bool wild = is_wild(generator);
    generator->speed = wild ? random_between(generator, 1000, 2000) : random_between(generator, 100, 350);
    bool brush = wild || (random_between(generator, 0, 1) < 0.4 && generator->style != STROKES_PEN);
    generator->black = random_between(generator, 0, 1) < 0.2 && !brush;
    const char *color = PAINTS[(int)random_between(generator, 0, COUNT_OF(PAINTS))];
    double size = generator->style == STROKES_BROAD ? 1 : wild ? 0.5 : random_between(generator, 0.25, 0.55);
    return json_pack("{ss ss sf sf sf sf ss sf si}", "op", "down", "tool", brush ? "brush" : "pen", "x",
                     generator->x, "y", generator->y, "pressure", 0.5, "size", size, "color",
                     generator->black ? "#000000" : color, "load", wild ? 0.5 : 0.2, "ms", 0);
}

static json_t *continue_stroke(struct stroke_generator *generator, int64_t now_us, double step_s)
{
    struct area area = generator->area;
    double x = generator->x - area.x, y = generator->y - area.y;
    if (x < MARGIN || y < MARGIN || x > area.width - MARGIN || y > area.height - MARGIN)
        generator->heading = atan2(area.height / 2.0 - y, area.width / 2.0 - x);
    generator->heading += random_between(generator, -6, 9) * (is_wild(generator) ? 3 : 1) * step_s;
    generator->x += generator->speed * step_s * cos(generator->heading);
    generator->y += generator->speed * step_s * sin(generator->heading);
    return json_pack("{ss sf sf sf sI}", "op", "move", "x", generator->x, "y", generator->y, "pressure", 0.5,
                     "ms", (json_int_t)((now_us - generator->stroke_us) / US_PER_MS));
}

json_t *stroke_generator_next(struct stroke_generator *generator, int64_t now_us, int64_t step_us)
{
    if (now_us < generator->change_us)
        return generator->down ? continue_stroke(generator, now_us, (double)step_us / US_PER_S) : NULL;
    generator->down = !generator->down;
    if (generator->down)
        return begin_stroke(generator, now_us);
    if (!is_wild(generator))
        generator->change_us = now_us + (int64_t)(random_between(generator, 0.4, 1.2) * US_PER_S);
    return json_pack("{ss}", "op", "up");
}
