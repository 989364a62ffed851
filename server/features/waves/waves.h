// What a room does for its wave sheets: readings and presets (protocol/waves.md).
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def WAVE_MESSAGES[];

// After each live sheet's step, of whatever kind. Returns when it next has something to do.
int64_t waves_run(struct room *room, struct live_sheet *live, int64_t now_us);
