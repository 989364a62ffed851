#include "sheet/waves/marker.h"

#include <math.h>
#include <string.h>

static struct mark *find(struct marks *marks, uint32_t number)
{
    for (int i = 0; i < marks->count; i++)
        if (marks->strokes[i].number == number)
            return &marks->strokes[i];
    return NULL;
}

void marks_remove(struct marks *marks, uint32_t number)
{
    struct mark *mark = find(marks, number);
    if (!mark)
        return;
    struct mark *last = &marks->strokes[--marks->count];
    memmove(mark, mark + 1, (size_t)(last - mark) * sizeof *mark);
    *last = (struct mark){0};
}

void marks_wipe(struct marks *marks)
{
    memset(marks->strokes, 0, sizeof marks->strokes);
    marks->count = 0;
}

uint32_t marks_begin(struct marks *marks, uint32_t color, struct point at)
{
    if (marks->count == MARKS_MAX)
        marks_remove(marks, marks->strokes[0].number);
    marks->strokes[marks->count++] = (struct mark){++marks->last_number, color, 1, {at}};
    return marks->last_number;
}

uint32_t marks_extend(struct marks *marks, uint32_t number, struct point at, float spacing)
{
    struct mark *mark = find(marks, number);
    if (!mark)
        return number;
    struct point last = mark->points[mark->point_count - 1];
    if (fabsf(at.x - last.x) + fabsf(at.y - last.y) < spacing)
        return number;
    if (mark->point_count == MARK_MAX_POINTS) {
        marks_begin(marks, mark->color, last);
        mark = &marks->strokes[marks->count - 1];
    }
    mark->points[mark->point_count++] = at;
    return mark->number;
}

static bool is_sound(const struct mark *mark)
{
    if (mark->color > 0xffffff || mark->point_count < 1 || mark->point_count > MARK_MAX_POINTS)
        return false;
    for (int i = 0; i < mark->point_count; i++)
        if (!point_is_sound(mark->points[i]))
            return false;
    return true;
}

bool marks_are_sound(const struct marks *marks)
{
    if (marks->count < 0 || marks->count > MARKS_MAX)
        return false;
    for (int i = 0; i < marks->count; i++)
        if (!is_sound(&marks->strokes[i]))
            return false;
    return true;
}

json_t *mark_to_json(const struct mark *mark)
{
    json_t *points = json_array();
    for (int i = 0; i < mark->point_count; i++)
        point_append_json(points, mark->points[i]);
    return json_pack("{sI so so}", "number", (json_int_t)mark->number, "color",
                     json_sprintf("#%06x", mark->color), "points", points);
}
