// Adds sheets to a room and removes them, within the room's limits.
#pragma once

#include "api/client_message.h"
#include "room/room.h"

// The sheet or replay that the message's key "sheet" names. If there is none, the session is told.
struct live_sheet *room_find_requested_sheet(const struct session *session,
                                             const struct client_message *message);

// False while the server is under such strain that one more sheet would slow those that are running.
bool room_can_run_another_sheet(const struct room *room, struct error *error);
// Whether so many more sheets of that size would be within the room's limits.
bool room_has_space(const struct room *room, struct sheet_spec spec, int count, struct error *error);
// Whether an unloaded sheet of that size may come back into memory now.
bool room_can_load(const struct room *room, struct sheet_spec spec);
// The seed is chosen here. Without a name, it is numbered.
struct sheet_record room_new_sheet_record(uint32_t id, struct sheet_spec spec, const char *name);
// Puts a live sheet at the end of the list. Its id must be the highest.
void room_append_live_sheet(struct room *room, struct live_sheet *live);
// Puts a blank sheet at the end of the list, and saves nothing. NULL on error.
struct live_sheet *room_append_sheet(struct room *room, const struct sheet_record *record,
                                     struct error *error);
// Makes a record, appends the sheet and saves it, within the room's limits. NULL on error.
struct live_sheet *room_add_sheet(struct room *room, struct sheet_spec spec, const char *name,
                                  struct error *error);
// Its strokes must have been ended. Those who watch it are sent home.
void room_remove_sheet(struct room *room, struct live_sheet *live);
// Frees one removed sheet, since a hand-out's all at once would hold up other rooms. False if none was left.
bool room_free_removed_sheet(struct room *room);
// For a room that is closing, once all its sessions have left. Removed sheets go first. Nothing is saved.
void room_destroy_first_sheet(struct room *room);
void room_destroy_sheets(struct room *room);
