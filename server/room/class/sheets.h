// A room's list of sheets, as its hosts change it.
#pragma once

#include "room/room.h"
#include "room/verb.h"

extern const struct verb SHEET_VERBS[];

// What new sheets are made from: blank ones of a sheet's kind and this size, or with no size, copies of it.
struct pattern {
    struct easel *easel;
    int width, height;
};

// The sheet or replay that the request's key "sheet" names. If there is none, the member is told.
struct easel *sheets_named(const struct member *member, const struct request *request);

// False while the server is under such strain that one more sheet would slow those that are running.
bool sheets_are_welcome(const struct room *room, struct error *error);
// Whether so many would be valid, and fit the room.
bool sheets_can_make(const struct room *room, struct pattern pattern, int count, struct error *error);
// NULL on error. Finish its record, then announce it.
struct easel *sheets_make_from(struct room *room, struct pattern pattern, const char *name,
                               struct error *error);
// Saves the sheet's record, and sends everyone the list.
void sheets_announce(struct room *room, const struct easel *easel);
void sheets_rename(struct room *room, struct easel *easel, const char *name);
// Sends those who watch it home. False if it is the room's last.
bool sheets_remove(struct room *room, struct easel *easel);
