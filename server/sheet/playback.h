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
// True, with a warning, if the log's model is no longer simulated.
bool playback_warns_of_model(const struct sheet_spec *spec, struct error *warning);
// Plays until tick `until`, whether that is before or after the log's end. May be called again.
// A log with no `end` ends one step after its last event.
bool playback_run(struct playback *playback, struct sheet *sheet, int64_t until, struct error *error);
// The same, but stops at the log's end if that comes first.
bool playback_run_within(struct playback *playback, struct sheet *sheet, int64_t limit, struct error *error);
bool playback_is_over(const struct playback *playback, const struct sheet *sheet);
// No event comes before this tick. INT64_MAX if none is left.
int64_t playback_next_tick(const struct playback *playback);
// Whether events have been read and not yet applied.
bool playback_holds_events(const struct playback *playback);
void playback_free(struct playback *playback);

// Creates a sheet and plays into it a log that is in memory. NULL on error.
struct sheet *playback_text(struct compute *compute, const char *log, int64_t until, struct error *error);
