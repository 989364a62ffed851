#include "sheet/waves/scene.h"

#include <math.h>
#include <string.h>

#include "sheet/waves/exact_math.h"

static const float PATH_SPACING = 3; // cells; closer points only record the tremor of a finger

struct object *scene_find(struct scene *scene, int32_t id)
{
    for (int32_t i = 0; i < scene->count; i++)
        if (scene->objects[i].id == id)
            return &scene->objects[i];
    return NULL;
}

const struct object *scene_first(const struct scene *scene, enum object_type type)
{
    for (int32_t i = 0; i < scene->count; i++)
        if (scene->objects[i].type == (int32_t)type)
            return &scene->objects[i];
    return NULL;
}

int scene_count(const struct scene *scene, enum object_type type)
{
    int count = 0;
    for (int32_t i = 0; i < scene->count; i++)
        count += scene->objects[i].type == (int32_t)type;
    return count;
}

bool scene_put(struct scene *scene, const struct object *object)
{
    struct object *slot = scene_find(scene, object->id);
    if (!slot && scene->count == SCENE_MAX_OBJECTS)
        return false;
    *(slot ? slot : &scene->objects[scene->count++]) = *object;
    return true;
}

void scene_remove(struct scene *scene, int32_t id)
{
    struct object *object = scene_find(scene, id);
    if (!object)
        return;
    struct object *last = &scene->objects[--scene->count];
    memmove(object, object + 1, (size_t)(last - object) * sizeof *object);
    *last = (struct object){0};
}

void scene_order(struct scene *scene, const struct object *object, int32_t place)
{
    struct object moved = *object;
    scene_remove(scene, moved.id);
    struct object *end = &scene->objects[scene->count];
    struct object *slot = place < scene->count ? &scene->objects[place] : end;
    memmove(slot + 1, slot, (size_t)(end - slot) * sizeof *slot);
    *slot = moved;
    scene->count++;
}

void scene_append_to_path(struct object *path, struct point own)
{
    if (path->point_count == OBJECT_MAX_POINTS) {
        path->point_count /= 2;
        for (size_t i = 1; i < (size_t)path->point_count; i++)
            path->points[i] = path->points[2 * i];
    }
    path->points[path->point_count++] = own;
}

void scene_extend_path(struct object *path, struct point point)
{
    struct phasor axis = exact_phasor(path->angle / 360.0);
    double dx = (point.x - path->x) / path->scale;
    double dy = (point.y - path->y) / path->scale;
    struct point own = {(float)(dx * axis.re + dy * axis.im), (float)(dy * axis.re - dx * axis.im)};
    if (path->point_count > 0) {
        struct point last = path->points[path->point_count - 1];
        if (fabsf(own.x - last.x) + fabsf(own.y - last.y) < PATH_SPACING)
            return;
    }
    scene_append_to_path(path, own);
}

struct point scene_path_point(const struct object *path, int i)
{
    struct phasor axis = exact_phasor(path->angle / 360.0);
    double along = path->points[i].x * path->scale;
    double across = path->points[i].y * path->scale;
    return (struct point){(float)(path->x + along * axis.re - across * axis.im),
                          (float)(path->y + along * axis.im + across * axis.re)};
}

static void move_along_axis(float *place, float *shown, double distance, float catch_up, int span)
{
    double lag = (*place - *shown) * (1 - catch_up);
    double next = *place + distance;
    *place = (float)(distance == 0 ? next : next - span * floor(next / span));
    *shown = (float)(*place - lag);
}

void scene_move_object(struct object *object, float distance, float catch_up, int width, int height)
{
    struct phasor heading = exact_phasor(object->heading / 360.0);
    move_along_axis(&object->x, &object->shown.x, distance * heading.re, catch_up, width);
    move_along_axis(&object->y, &object->shown.y, distance * heading.im, catch_up, height);
}
