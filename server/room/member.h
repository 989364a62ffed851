// A connected page: how it joins and leaves, and what it may ask for.
#pragma once

#include "room/request.h"
#include "room/room.h"

extern const struct verb MEMBER_VERBS[];

// Seats a page that has been let in. `wish` is the sheet that it had open, or NULL.
void member_enter(struct member arrival, const char *token, struct easel *wish);
// May expel the member.
void member_handle(struct member *member, const struct request *request);
// Moves it to that sheet or replay, and sends it the whole picture.
void member_watch(struct member *member, struct easel *easel);
// The same, to where it belongs.
void member_send_home(struct member *member);
// Ends its stroke, closes its connection and frees it.
void member_expel(struct member *member, enum close_code code, const char *reason);

// Whether it is a screen that the whole class may be looking at: a projector's or a host's.
bool member_is_in_front(const struct member *member);
