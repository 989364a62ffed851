// The objects on a wave sheet, oldest first.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sheet/waves/object.h"

enum { SCENE_MAX_OBJECTS = 64 };

struct scene {
    int32_t count;
    struct object objects[SCENE_MAX_OBJECTS];
};

// NULL if there is none.
struct object *scene_find(struct scene *scene, int32_t id);

// The oldest of that type, or NULL.
const struct object *scene_first(const struct scene *scene, enum object_type type);
int scene_count(const struct scene *scene, enum object_type type);

// Replaces the object with the same id, or adds it. False if the scene is full.
bool scene_put(struct scene *scene, const struct object *object);

// Does nothing if there is none.
void scene_remove(struct scene *scene, int32_t id);

// Moves one of the scene's objects to that index, or to the end if there is none so high.
void scene_order(struct scene *scene, const struct object *object, int32_t place);

// Adds a point in a path's own coordinates. A full path is first thinned.
void scene_append_to_path(struct object *path, struct point own);

// The same for a point of the sheet, unless it is very near the last.
void scene_extend_path(struct object *path, struct point point);

// Where point i of a path lies on the sheet.
struct point scene_path_point(const struct object *path, int i);

// Moves a source or a boat `distance` cells along its heading, coming in at the other side if it leaves the
// sheet. Where it is shown then closes `catch_up`, 0 to 1, of any gap that an event has opened.
void scene_move_object(struct object *object, float distance, float catch_up, int width, int height);
