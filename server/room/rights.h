// What a person may do on a sheet, given their role and the room's rules (protocol/class.md).
#pragma once

#include "base/sentence.h"
#include "room/room.h"

// Why the person may send no event to the sheet, or BLOCK_REASON_NONE.
enum block_reason rights_block_reason(const struct room *room, const struct person *person,
                                      const struct live_sheet *live);
// A sentence for the person who meets it.
enum sentence rights_explain(enum block_reason block_reason, const struct live_sheet *live);
// Whether, blocks aside, the person may send the sheet events that need this authority.
bool rights_has_authority(const struct room *room, const struct person *person, const struct live_sheet *live,
                          enum event_authority authority);

// A new list of the ops that the session may send to its sheet.
json_t *rights_list_ops(const struct session *session);
void rights_send(struct session *session);
// Tells each session whose rights have changed, and ends the strokes that they no longer allow.
void rights_update(struct room *room);
