#include "sheet/waves/marker.h"

#include <math.h>
#include <string.h>

static struct marker_stroke *find(struct marker_strokes *marker, uint32_t number)
{
    for (int i = 0; i < marker->count; i++)
        if (marker->strokes[i].number == number)
            return &marker->strokes[i];
    return NULL;
}

void marker_remove(struct marker_strokes *marker, uint32_t number)
{
    struct marker_stroke *stroke = find(marker, number);
    if (!stroke)
        return;
    struct marker_stroke *last = &marker->strokes[--marker->count];
    memmove(stroke, stroke + 1, (size_t)(last - stroke) * sizeof *stroke);
    *last = (struct marker_stroke){0};
}

void marker_wipe(struct marker_strokes *marker)
{
    memset(marker->strokes, 0, sizeof marker->strokes);
    marker->count = 0;
}

uint32_t marker_begin(struct marker_strokes *marker, uint32_t color, struct point at)
{
    if (marker->count == MARKER_MAX_STROKES)
        marker_remove(marker, marker->strokes[0].number);
    marker->strokes[marker->count++] = (struct marker_stroke){++marker->last_number, color, 1, {at}};
    return marker->last_number;
}

uint32_t marker_extend(struct marker_strokes *marker, uint32_t number, struct point at, float spacing)
{
    struct marker_stroke *stroke = find(marker, number);
    if (!stroke)
        return number;
    struct point last = stroke->points[stroke->point_count - 1];
    if (fabsf(at.x - last.x) + fabsf(at.y - last.y) < spacing)
        return number;
    if (stroke->point_count == MARKER_MAX_POINTS) {
        marker_begin(marker, stroke->color, last);
        stroke = &marker->strokes[marker->count - 1];
    }
    stroke->points[stroke->point_count++] = at;
    return stroke->number;
}

static bool is_valid(const struct marker_stroke *stroke)
{
    if (stroke->color > 0xffffff || stroke->point_count < 1 || stroke->point_count > MARKER_MAX_POINTS)
        return false;
    for (int i = 0; i < stroke->point_count; i++)
        if (!point_is_valid(stroke->points[i]))
            return false;
    return true;
}

bool marker_strokes_are_valid(const struct marker_strokes *marker)
{
    if (marker->count < 0 || marker->count > MARKER_MAX_STROKES)
        return false;
    for (int i = 0; i < marker->count; i++)
        if (!is_valid(&marker->strokes[i]))
            return false;
    return true;
}

json_t *marker_stroke_to_json(const struct marker_stroke *stroke)
{
    json_t *points = json_array();
    for (int i = 0; i < stroke->point_count; i++)
        point_append_json(points, stroke->points[i]);
    return json_pack("{sI so so}", "number", (json_int_t)stroke->number, "color",
                     json_sprintf("#%06x", stroke->color), "points", points);
}
