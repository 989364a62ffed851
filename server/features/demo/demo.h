// The sample painting that a fresh sheet offers: a log built into the binary, which plays as the sheet's
// event source.
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def DEMO_MESSAGES[];

// The kind and size of sheet that it was painted on.
struct sheet_spec demo_read_spec(void);
// Does nothing unless it is playing.
void demo_stop(struct room *room, struct live_sheet *live);
