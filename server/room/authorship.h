// Whether one person alone has painted on a sheet, in which case their page may offer what changes all of it.
// It follows live events. After a clear or a rewind it is unknown until the log has been scanned.
#pragma once

#include "event/event.h"

struct live_sheet;
struct hand;

// Zeroed, nothing is known.
struct authorship {
    bool known;
    uint32_t person;  // the only painter, or 0 for none
    bool several;     // then `person` means nothing
    uint32_t clearer; // the hand whose undo may take a clear back
    bool asking;      // a log scan is under way, and `person` and `several` are of what has happened since
    bool outdated;    // that log scan's answer will be of no use
};

// Whether its kind has an op that changes the whole sheet.
bool authorship_matters(const struct live_sheet *live);
void authorship_add_painter(struct live_sheet *live, uint32_t person);
// After the event has been applied.
void authorship_note(struct live_sheet *live, const struct hand *hand, const struct event *event);
void authorship_forget(struct live_sheet *live);
// `painter`, as protocol/wire.md has it, or NULL.
json_t *authorship_describe(const struct live_sheet *live);
