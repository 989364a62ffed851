// When a live sheet steps and when it sleeps. It owns the sheet's `clock`.
#pragma once

#include "room/live_sheet.h"

// Puts it to sleep between two steps, as of now.
void sheet_clock_reset(struct live_sheet *live);
// Starts the clock. A sheet that was at rest jumps ahead by the time that has passed, ten seconds at most.
void sheet_clock_wake(struct live_sheet *live, int64_t now_us);
// The same, unless its steps would change nothing.
void sheet_clock_wake_if_moving(struct live_sheet *live);
// An event has been applied at this tick.
void sheet_clock_begin_tick(struct live_sheet *live);
// Takes the step that is due. A late clock loses time rather than hurrying to catch up.
// False if it has stopped short after `until_us`, and must be called again.
bool sheet_clock_step(struct live_sheet *live, struct server *server, int64_t now_us, int64_t until_us);
// Steps early if that is what it takes to be between steps.
void sheet_clock_finish_tick(struct live_sheet *live, struct server *server, int64_t now_us);
// After a step: counts the tiles that it changed, and puts the sheet to sleep if it has no reason to go on.
void sheet_clock_settle(struct live_sheet *live, bool paused);
