#include "history/log_scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "event/json.h"

// Lines come from event_print, so a session can be found by its text. That is ten times as quick as parsing.
#define SESSION(line, key) text_after(line, "\"" key "\":")

static const char *text_after(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found ? found + strlen(label) : NULL;
}

static bool is_word(const char *text, const char *word)
{
    return text && strncmp(text + 1, word, strlen(word)) == 0 && text[1 + strlen(word)] == '"';
}

static uint32_t integer_at(const char *text)
{
    return text ? (uint32_t)strtoul(text, NULL, 10) : 0;
}

static const struct event_form *form_of(const struct event_grammar *grammar, const char *line)
{
    const char *op = SESSION(line, "op");
    for (int i = 0; i < grammar->form_count; i++)
        if (is_word(op, grammar->forms[i].op))
            return &grammar->forms[i];
    return NULL;
}

static double reach_of(const struct sheet_spec *spec, const char *line)
{
    struct error error;
    struct event down;
    json_t *object = json_parse_object(line, strlen(line), &error);
    json_object_del(object, "tick");
    json_object_del(object, "who");
    bool valid = event_from_json(spec->kind->grammar, object, &down, &error);
    json_decref(object);
    return valid ? spec->kind->reach(spec, &down) : 0;
}

// From the spot to the line from where the hand was to (x, y).
static double distance_to(const struct log_scan *scan, const struct trace *trace, double x, double y)
{
    double dx = x - trace->x, dy = y - trace->y, sx = scan->x - trace->x, sy = scan->y - trace->y;
    double along = fmin(fmax((sx * dx + sy * dy) / (dx * dx + dy * dy + 1e-9), 0), 1);
    return hypot(sx - along * dx, sy - along * dy);
}

// Whether the box round that line reaches the sheet.
static bool nears_sheet(const struct sheet_spec *spec, const struct trace *trace, double x, double y)
{
    return fmax(x, trace->x) >= -trace->reach && fmin(x, trace->x) <= spec->width + trace->reach &&
           fmax(y, trace->y) >= -trace->reach && fmin(y, trace->y) <= spec->height + trace->reach;
}

static void follow(const struct log_scan *scan, struct trace *trace, const char *line,
                   struct tally_event *event)
{
    enum event_stroke_part part = event->form->stroke;
    const char *x_text = SESSION(line, "x"), *y_text = SESSION(line, "y");
    if (!x_text || !y_text)
        return;
    double x = strtod(x_text, NULL), y = strtod(y_text, NULL);
    if (part == EVENT_NO_STROKE) {
        event->here = scan->has_spot && hypot(x - scan->x, y - scan->y) <= scan->radius;
        return;
    }
    if (part == EVENT_STROKE_BEGINS) {
        trace->x = x;
        trace->y = y;
        trace->reach = scan->spec->kind->reach ? reach_of(scan->spec, line) : 0;
    }
    event->lands = nears_sheet(scan->spec, trace, x, y);
    event->here = scan->has_spot && distance_to(scan, trace, x, y) <= scan->radius + trace->reach;
    trace->x = x;
    trace->y = y;
}

static bool read_line(struct log_scan *scan, const char *line)
{
    struct tally_event event = {form_of(scan->spec->kind->grammar, line),
                                .tick = integer_at(SESSION(line, "tick"))};
    if (!event.form)
        return false;
    if (event.form->stroke == EVENT_NO_STROKE) {
        event.lands = true;
        event.object = integer_at(SESSION(line, "id"));
    }
    event.marker = event.form->stroke == EVENT_STROKE_BEGINS && is_word(SESSION(line, "tool"), "marker");
    struct trace *trace = tally_trace(&scan->tally, integer_at(SESSION(line, "who")));
    follow(scan, trace, line, &event);
    struct effect effect = tally_add(&scan->tally, trace, &event);
    if (scan->visit)
        scan->visit(scan->context, &effect);
    return true;
}

bool log_scan_run(struct log_scan *scan, const struct branch_reader *branch_reader,
                  const struct progress *progress, struct error *error)
{
    FILE *log = branch_reader_open_log(branch_reader, scan->from, scan->until);
    scan->tally.painted = scan->from > 0; // as far as it knows
    char *line = NULL;
    for (size_t capacity = 0;
         !progress->cancelled && getline(&line, &capacity, log) > 0 && read_line(scan, line);)
        ;
    bool whole = feof(log);
    free(line);
    fclose(log);
    tally_sum(&scan->tally);
    return whole || error_set(error, "The sheet's log cannot be read.");
}

void log_scan_free(struct log_scan *scan)
{
    tally_free(&scan->tally);
}
