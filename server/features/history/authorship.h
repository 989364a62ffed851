// Whether one person alone has painted on a sheet, in which case their page may offer what changes all of it.
// It follows live events, and asks the log again when it has lost track, as after a clear or a rewind.
#pragma once

#include "event/event.h"

struct live_sheet;
struct hand;
struct room;

// Zeroed, nothing is known.
struct authorship {
    bool known;
    uint32_t person;  // the only painter, or 0 for none
    bool several;     // then `person` means nothing
    uint32_t clearer; // the hand whose undo may take a clear back
    bool asking;      // a log scan is under way, and `person` and `several` are of what has happened since
    bool outdated;    // that log scan's answer will be of no use
};

// After the event has been applied.
void authorship_note(struct live_sheet *live, const struct hand *hand, const struct event *event);
void authorship_forget(struct live_sheet *live);
// Starts to find out about the sheets that pupils have open.
void authorship_run(struct room *room);
// `painter`, as protocol/wire.md has it, or NULL.
json_t *authorship_describe(const struct live_sheet *live);
