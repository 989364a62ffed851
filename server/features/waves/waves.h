// What a room does for its wave sheets: readings, presets and pupils' limits (protocol/waves.md).
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def WAVE_MESSAGES[];

// After each live sheet's step, of whatever kind. Returns when it next has something to do.
int64_t waves_run(struct room *room, struct live_sheet *live, int64_t now_us);
// As live_sheet_apply, for whatever kind of sheet. It then logs an `outdate` for each reading that the event
// spoils.
bool waves_apply(struct live_sheet *live, struct event *event, int64_t now_us, struct error *error);
// Sees each event, on whatever kind of sheet, from a painter who does not share the controls. It may tame the
// event, or refuse it.
bool waves_admit(struct session *session, struct live_sheet *live, struct event *event, struct error *error);
