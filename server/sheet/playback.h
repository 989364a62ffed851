// Plays a log into a sheet, in one pass. Errors read "LINE: cause".
#pragma once

#include "event/log_reader.h"
#include "sheet/sheet.h"

enum { PLAYBACK_MAX_EVENTS_PER_TICK = 100000 };
#define PLAYBACK_TO_END INT64_C(-1)

struct playback {
    struct log_reader reader; // set its file, and zero everything else
    // A tick's events wait here until a step is known to follow them, since a log that stops at tick N
    // stops before the events of tick N.
    struct buffer held;
    enum log_item last; // what the reader last gave
};

// Reads the header.
bool playback_read_spec(struct playback *playback, struct sheet_spec *spec, struct error *error);
// Plays on until tick `until`, whether that is before or after the log's end. May be called again.
// A log with no `end` ends one step after its last event.
bool playback_run(struct playback *playback, struct sheet *sheet, int64_t until, struct error *error);
// Whether events have been read and not yet applied.
bool playback_holds_events(const struct playback *playback);
void playback_free(struct playback *playback);

// All of the above, for a log that is in memory. NULL on error.
struct sheet *playback_text(struct compute *compute, const char *log, int64_t until, struct error *error);
