// Saves a room and frees it. room_lifecycle.h decides when.
#pragma once

#include "room/room.h"

// Whether closing the room now would cut work short or lose changes.
bool room_is_busy(struct room *room);
// Once everyone has left: submits all that is unsaved, and frees the sheets.
void room_close(struct room *room);
// The same for a room that is being deleted, but it takes no keyframes and leaves the sheets to the caller.
void room_abandon(struct room *room);
// On the storage thread, after every task that the room has caused. False if something could not be saved.
bool room_destroy(struct room *room);
