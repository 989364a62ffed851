#include "sheet/playback.h"

#include <errno.h>
#include <string.h>

#include "base/sentence.h"
#include "sheet/spec.h"

struct held_event {
    struct event event;
    long line;
};

static bool prefix_line_number(long line, struct error *error)
{
    return error_set_code(error, LOG_LINE, line, error);
}

bool playback_read_spec(struct playback *playback, struct sheet_spec *spec, struct error *error)
{
    json_t *header = log_read_header(&playback->reader, error);
    bool valid = header && sheet_spec_from_json(header, spec, error);
    json_decref(header);
    return valid || prefix_line_number(playback->reader.line, error);
}

bool playback_warns_of_model(const struct sheet_spec *spec, struct error *warning)
{
    if (sheet_model_is_supported(spec))
        return false;
    error_set_code(warning, LOG_MODEL_OLDER, spec->kind->name, spec->model, sheet_oldest_model(spec->kind));
    return true;
}

// Applies the held events that come before `tick`. All but the last one held share a tick.
static bool apply_held(struct playback *playback, struct sheet *sheet, int64_t tick, struct error *error)
{
    struct held_event *held = (struct held_event *)playback->held.bytes;
    size_t count = playback->held.size / sizeof *held, done = 0;
    for (; done < count && held[done].event.tick < tick; done++) {
        sheet_advance(sheet, held[done].event.tick);
        if (!sheet_apply(sheet, &held[done].event, error))
            return prefix_line_number(held[done].line, error);
    }
    if (done > 0) {
        playback->held.size -= done * sizeof *held;
        memmove(held, held + done, playback->held.size);
    }
    return true;
}

static bool hold_next(struct playback *playback, const struct sheet *sheet, struct error *error)
{
    struct held_event next;
    playback->last = log_read_event(&playback->reader, sheet->spec.kind->grammar, &next.event, error);
    next.line = playback->reader.line;
    if (playback->last == LOG_EVENT)
        buffer_append(&playback->held, &next, sizeof next);
    return playback->last != LOG_INVALID || prefix_line_number(next.line, error);
}

// Reads on until the log is known to reach tick `until`, or is over. Applies what lies before the last read.
static bool read_until(struct playback *playback, struct sheet *sheet, int64_t until, struct error *error)
{
    while (playback->last == LOG_EVENT && playback->reader.tick < until) {
        if (!apply_held(playback, sheet, playback->reader.tick, error))
            return false;
        if (playback->held.size > PLAYBACK_MAX_EVENTS_PER_TICK * sizeof(struct held_event))
            return error_set_code(error, LOG_LINE, playback->reader.line,
                                  SENTENCE(LOG_TOO_MANY_EVENTS, PLAYBACK_MAX_EVENTS_PER_TICK));
        if (!hold_next(playback, sheet, error))
            return false;
    }
    return true;
}

static bool step_until(struct playback *playback, struct sheet *sheet, int64_t until, struct error *error)
{
    if (!apply_held(playback, sheet, until, error))
        return false;
    if (until > sheet->tick)
        sheet_advance(sheet, (uint32_t)until);
    return true;
}

bool playback_run(struct playback *playback, struct sheet *sheet, int64_t until, struct error *error)
{
    if (until == PLAYBACK_TO_END)
        return playback_run_within(playback, sheet, INT64_MAX, error);
    return read_until(playback, sheet, until, error) && step_until(playback, sheet, until, error);
}

bool playback_run_within(struct playback *playback, struct sheet *sheet, int64_t limit, struct error *error)
{
    if (!read_until(playback, sheet, limit, error))
        return false;
    int64_t end = playback->last == LOG_EVENT ? limit : playback->reader.end;
    return step_until(playback, sheet, end < limit ? end : limit, error);
}

bool playback_is_over(const struct playback *playback, const struct sheet *sheet)
{
    return playback->last != LOG_EVENT && sheet->tick >= playback->reader.end;
}

int64_t playback_next_tick(const struct playback *playback)
{
    if (playback_holds_events(playback))
        return ((const struct held_event *)playback->held.bytes)->event.tick;
    return playback->last == LOG_EVENT ? playback->reader.tick : INT64_MAX;
}

bool playback_holds_events(const struct playback *playback)
{
    return playback->held.size > 0;
}

void playback_free(struct playback *playback)
{
    buffer_free(&playback->held);
}

struct sheet *playback_text(struct compute *compute, const char *log, int64_t until, struct error *error)
{
    struct playback playback = {.reader.file = fmemopen((char *)log, strlen(log), "r")};
    if (!playback.reader.file) {
        error_set(error, "cannot read a log from memory: %s", strerror(errno));
        return NULL;
    }
    struct sheet_spec spec;
    struct sheet *sheet =
        playback_read_spec(&playback, &spec, error) ? sheet_create(compute, &spec, error) : NULL;
    if (sheet && !playback_run(&playback, sheet, until, error)) {
        sheet_destroy(sheet);
        sheet = NULL;
    }
    fclose(playback.reader.file);
    playback_free(&playback);
    return sheet;
}
