// A room's list of sheets, as its hosts change it.
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def SHEET_MESSAGES[];

// What new sheets are made from: blank ones of a sheet's kind and this size, or with no size, copies of it.
struct sheet_template {
    struct live_sheet *live;
    int width, height;
};

// Whether so many would be valid, and fit the room and the memory budget. If so, they must be made next.
bool sheets_can_make(struct room *room, struct sheet_template template, int count, struct error *error);
// NULL on error. Finish its record, then announce it.
struct live_sheet *sheets_make_from(struct room *room, struct sheet_template template, const char *name,
                                    struct error *error);
// Saves the sheet's record, and sends everyone the list.
void sheets_announce(struct room *room, const struct live_sheet *live);
void sheets_rename(struct room *room, struct live_sheet *live, const char *name);
// Sends those who watch it home. False if it is the room's last.
bool sheets_remove(struct room *room, struct live_sheet *live);
// The same for one of several, which must leave the room a sheet. Send the list after the last of them.
void sheets_remove_unannounced(struct room *room, struct live_sheet *live);
