// Puts a scene on one of a room's sheets, through its log like any other events.
#pragma once

#include "room/room.h"
#include "sheet/scene_file.h"

// Uses the sheet with that id if it has the scene's kind and size, and otherwise adds one. Returns the sheet
// that has the scene; or NULL, with nothing changed.
struct easel *staging_load(struct room *room, uint32_t sheet, const struct scene_file *scene,
                           struct error *error);
