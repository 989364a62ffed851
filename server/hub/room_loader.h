// How a room comes out of its file, and goes back. room slot.h decides when.
#pragma once

#include "hub/room_slot.h"

// Makes the file of a new room with one ink sheet. It blocks.
bool room_create_file(const struct data_dir *data_dir, const struct listing *listing, struct error *error);

// A room is opened by calling `read` and `take` a sheet at a time. `take` says which comes next.
struct room_loader;
enum loader_step { LOADER_READ, LOADER_LOAD, LOADER_DONE, LOADER_FAILED };

// Gives the room, which is empty for now. However the opening goes, it needs room_destroy.
struct room_loader *room_loader_begin(struct server *server, const char *id, struct room **room);
// On another thread. It blocks while it replays what a sheet's keyframe lacks.
void room_loader_read(struct room_loader *loader);
// A few milliseconds a request.
enum loader_step room_loader_load(struct room_loader *loader, struct error *error);
// Hurries `read` to a failure.
void room_loader_cancel(struct room_loader *loader);
// Unless the opening was done, this leaves the room as room_close would.
void room_loader_end(struct room_loader *loader);

// Whether closing the room now would cut work short or lose changes.
bool room_is_busy(struct room *room);
// Once everyone has left: submits all that is unsaved, and frees the sheets.
void room_close(struct room *room, bool with_keyframes);
// On the storage thread, after every job that the room has caused. False if something could not be saved.
bool room_destroy(struct room *room);
