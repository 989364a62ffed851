#include "history/log_scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/sentence.h"
#include "event/json.h"

// Lines come from event_print, so a JSON member can be found by searching the text. That is ten times as
// quick as parsing.
#define JSON_MEMBER(line, key) text_after(line, "\"" key "\":")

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
    const char *op = JSON_MEMBER(line, "op");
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

// The distance from the spot to the segment from the hand's last position to (x, y).
static double distance_to_spot(const struct log_scan *scan, const struct hand_tally *hand, double x, double y)
{
    double dx = x - hand->x, dy = y - hand->y, sx = scan->x - hand->x, sy = scan->y - hand->y;
    double along = fmin(fmax((sx * dx + sy * dy) / (dx * dx + dy * dy + 1e-9), 0), 1);
    return hypot(sx - along * dx, sy - along * dy);
}

// Whether that segment's bounding box, widened by the stroke's reach, overlaps the sheet.
static bool touches_sheet(const struct sheet_spec *spec, const struct hand_tally *hand, double x, double y)
{
    return fmax(x, hand->x) >= -hand->reach && fmin(x, hand->x) <= spec->width + hand->reach &&
           fmax(y, hand->y) >= -hand->reach && fmin(y, hand->y) <= spec->height + hand->reach;
}

static void follow_path(const struct log_scan *scan, struct hand_tally *hand, const char *line,
                        struct tally_event *event)
{
    enum event_stroke_part part = event->form->stroke;
    const char *x_text = JSON_MEMBER(line, "x"), *y_text = JSON_MEMBER(line, "y");
    if (!x_text || !y_text) {
        // A drawing follows no path, and always counts as being on the sheet.
        event->on_sheet |= part != EVENT_STROKE_ENDS && event_find_key(event->form, "x") < 0;
        return;
    }
    double x = strtod(x_text, NULL), y = strtod(y_text, NULL);
    if (part == EVENT_NO_STROKE) {
        event->at_spot = scan->has_spot && hypot(x - scan->x, y - scan->y) <= scan->radius;
        return;
    }
    if (part == EVENT_STROKE_BEGINS) {
        hand->x = x;
        hand->y = y;
        hand->reach = scan->spec->kind->reach ? reach_of(scan->spec, line) : 0;
    }
    event->on_sheet = touches_sheet(scan->spec, hand, x, y);
    event->at_spot = scan->has_spot && distance_to_spot(scan, hand, x, y) <= scan->radius + hand->reach;
    hand->x = x;
    hand->y = y;
}

static bool read_line(struct log_scan *scan, const char *line)
{
    struct tally_event event = {form_of(scan->spec->kind->grammar, line),
                                .tick = integer_at(JSON_MEMBER(line, "tick"))};
    if (!event.form)
        return false;
    if (event.form->stroke == EVENT_NO_STROKE) {
        event.on_sheet = true;
        event.object = integer_at(JSON_MEMBER(line, "id"));
    }
    event.marker = event.form->stroke == EVENT_STROKE_BEGINS && is_word(JSON_MEMBER(line, "tool"), "marker");
    struct hand_tally *hand = tally_for_hand(&scan->tally, integer_at(JSON_MEMBER(line, "who")));
    follow_path(scan, hand, line, &event);
    struct event_effect effect = tally_add(&scan->tally, hand, &event);
    if (scan->visit)
        scan->visit(scan->context, &effect);
    return true;
}

bool log_scan_continue(struct log_scan *scan, uint32_t until, const struct branch_reader *branch_reader,
                       const struct progress *progress, struct error *error)
{
    FILE *log = branch_reader_open_log(branch_reader, scan->until, until);
    scan->until = until;
    char *line = NULL;
    for (size_t capacity = 0;
         !progress->cancelled && getline(&line, &capacity, log) > 0 && read_line(scan, line);)
        ;
    bool whole = feof(log);
    free(line);
    fclose(log);
    return whole || error_set_code(error, HISTORY_UNREADABLE);
}

bool log_scan_run(struct log_scan *scan, const struct branch_reader *branch_reader,
                  const struct progress *progress, struct error *error)
{
    uint32_t until = scan->until;
    scan->until = scan->from;
    scan->tally.painted = scan->from > 0; // as far as it knows
    bool read = log_scan_continue(scan, until, branch_reader, progress, error);
    tally_sum(&scan->tally);
    return read;
}

void log_scan_free(struct log_scan *scan)
{
    tally_free(&scan->tally);
}
