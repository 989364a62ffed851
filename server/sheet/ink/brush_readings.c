#include "sheet/ink/brush_readings.h"

#include <string.h>

#include "base/buffer.h"
#include "sheet/kind.h"

void brush_readings_init(struct brush_readings *readings, const struct ink_reservoirs *reservoirs)
{
    readings->held = compute_readback_create(reservoirs->held);
}

void brush_readings_destroy(struct brush_readings *readings)
{
    compute_readback_destroy(readings->held);
}

static bool is_brush(const struct open_stroke *stroke)
{
    return tool_has(stroke->load.tool, TOOL_STIRS);
}

static bool has_brush(const struct open_strokes *strokes)
{
    for (uint32_t i = 0; i < strokes->count; i++)
        if (is_brush(&strokes->all[i]))
            return true;
    return false;
}

static void start(struct brush_readings *readings, const struct open_strokes *strokes)
{
    memset(readings->serials, 0, sizeof readings->serials);
    for (const struct open_stroke *stroke = strokes->all; stroke < strokes->all + strokes->count; stroke++)
        if (reservoirs_is_rinsed(strokes->reservoirs, &stroke->reservoir))
            readings->serials[stroke->reservoir.slot] = stroke->id.serial;
    compute_readback_start(readings->held, &RESERVOIR_CELLS, 1);
}

static struct sheet_brush brush_of(const struct brush_readings *readings, const struct open_stroke *stroke,
                                   struct compute_view held)
{
    struct paint_load load =
        paint_load_after(&stroke->load, stroke_path_usual_radius(&stroke->path), stroke->path.travelled);
    struct ink_paint paint = {0};
    if (readings->serials[stroke->reservoir.slot] == stroke->id.serial)
        memcpy(&paint, held.words + (size_t)stroke->reservoir.slot * held.stride, sizeof paint);
    struct ink_tint tint = colour_tint(
        colour_scaled(paint, reservoirs_share_laid(&load, fmaxf(stroke->reservoir.widest, 1)) / INK_COUNTS));
    return (struct sheet_brush){stroke->id.who, tint.rgb, tint.opacity, 1 - load.spent};
}

bool brush_readings_take(struct brush_readings *readings, const struct open_strokes *strokes,
                         struct buffer *brushes)
{
    if (!has_brush(strokes)) {
        readings->under_way = false;
        return true;
    }
    if (!readings->under_way)
        start(readings, strokes);
    struct compute_view held;
    readings->under_way = !compute_readback_poll(readings->held, &held);
    if (readings->under_way)
        return false;
    for (const struct open_stroke *stroke = strokes->all; stroke < strokes->all + strokes->count; stroke++) {
        if (!is_brush(stroke))
            continue;
        struct sheet_brush brush = brush_of(readings, stroke, held);
        buffer_append(brushes, &brush, sizeof brush);
    }
    return true;
}
