// What a person may do on a sheet, given their role and the room's rules (protocol/class.md).
#pragma once

#include "room/room.h"

// Why the person may send no event to the sheet, or BARRIER_NONE.
enum barrier rights_barrier(const struct room *room, const struct person *person, const struct easel *easel);
// A sentence for the person who meets it.
const char *rights_explain(enum barrier barrier, const struct easel *easel);
// Whether, barriers aside, the person may send events that need this authority.
bool rights_grant(const struct room *room, const struct person *person, enum event_authority authority);

// A new list of the ops that the member may send to its sheet.
json_t *rights_list_ops(const struct member *member);
void rights_tell(struct member *member);
// Tells each member whose rights have changed, and ends the strokes that they no longer allow.
void rights_review(struct room *room);
