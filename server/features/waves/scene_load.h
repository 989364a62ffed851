// Puts a scene on one of a room's sheets, through its log like any other events.
#pragma once

#include "room/room.h"
#include "sheet/waves/files/scene_file.h"

struct scene_target {
    uint32_t sheet;   // the id of the one whose place the scene is to take, or 0
    bool keep;        // a scene that someone has made or edited is never replaced
    bool moves_class; // a class that is gathered on `sheet` follows the scene to any other
};

// Uses that sheet if it has the scene's kind and size, and otherwise adds one. With `keep` it looks for a
// sheet on which nothing would be lost. Returns the sheet that has the scene; or NULL, with nothing changed.
struct live_sheet *scene_load(struct room *room, struct scene_target target, const struct scene_file *scene,
                              struct error *error);
