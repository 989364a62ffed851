// Tells each painter what their brush carries: the `brush` message of protocol/wire.md.
#pragma once

#include <stdint.h>

struct live_sheet;
struct room;
struct session;

// A `struct sheet_brush` as a page is told it. Zeroed, it is a full brush that has picked nothing up.
struct brush_report {
    uint32_t rgb;
    int opacity_percent, spent_percent;
};

// Call when a session has begun a stroke on that sheet.
void brush_report_begin(struct session *session, struct live_sheet *live);

// Sends the reports that have changed, if it is time. Returns when to call again.
int64_t brush_report_run(const struct room *room, struct live_sheet *live, int64_t now_us);
