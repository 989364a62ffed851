// Makes a room's file, and loads a room from it. room_lifecycle.h decides when.
#pragma once

#include "room/room.h"

// Makes the file of a new room with one ink sheet. It blocks.
bool room_create_file(const struct data_dir *data_dir, const struct listing *listing, struct error *error);

// A room is opened by calling `read` and `load` a sheet at a time. `load` says which comes next. A sheet
// that nothing needs yet, and whose state is whole in the file, is left unloaded.
struct room_loader;
enum loader_step { LOADER_READ, LOADER_LOAD, LOADER_DONE, LOADER_FAILED };

// Sets `room`, which is empty for now. However the opening goes, it needs room_destroy.
struct room_loader *room_loader_begin(struct server *server, const char *id, struct room **room);
// On another thread. It blocks while it replays what a sheet's keyframe lacks.
void room_loader_read(struct room_loader *loader);
// Takes a few milliseconds a call. If it fails with the sentence NO_MEMORY, nothing is wrong with the room.
enum loader_step room_loader_load(struct room_loader *loader, struct error *error);
// Makes `read` fail soon.
void room_loader_cancel(struct room_loader *loader);
// Unless the opening was done, this leaves the room as room_close would.
void room_loader_end(struct room_loader *loader);
