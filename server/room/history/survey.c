#include "room/history/survey.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "event/json.h"

// Lines come from event_print, so a member can be found by its text. That is ten times as quick as parsing.
#define MEMBER(line, key) text_after(line, "\"" key "\":")

static const char *text_after(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found ? found + strlen(label) : NULL;
}

static bool is_word(const char *text, const char *word)
{
    return text && strncmp(text + 1, word, strlen(word)) == 0 && text[1 + strlen(word)] == '"';
}

static enum event_stroke_part part_of(const struct event_grammar *grammar, const char *line)
{
    const char *op = MEMBER(line, "op");
    for (int i = 0; i < grammar->form_count; i++)
        if (is_word(op, grammar->forms[i].op))
            return grammar->forms[i].stroke;
    return EVENT_NO_STROKE;
}

static bool begins_mark(enum event_stroke_part part)
{
    return part == EVENT_STROKE_BEGINS || part == EVENT_NO_STROKE;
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
static double distance_to(const struct survey *survey, const struct trace *trace, double x, double y)
{
    double dx = x - trace->x, dy = y - trace->y, sx = survey->x - trace->x, sy = survey->y - trace->y;
    double along = fmin(fmax((sx * dx + sy * dy) / (dx * dx + dy * dy + 1e-9), 0), 1);
    return hypot(sx - along * dx, sy - along * dy);
}

static void follow(const struct survey *survey, struct trace *trace, const char *line,
                   enum event_stroke_part part)
{
    const char *x_text = MEMBER(line, "x"), *y_text = MEMBER(line, "y");
    if (!x_text || !y_text)
        return;
    double x = strtod(x_text, NULL), y = strtod(y_text, NULL);
    if (begins_mark(part)) {
        trace->x = x;
        trace->y = y;
        trace->reach =
            part == EVENT_STROKE_BEGINS && survey->spec->kind->reach ? reach_of(survey->spec, line) : 0;
    }
    if (distance_to(survey, trace, x, y) <= survey->radius + trace->reach)
        trace->here = trace->began;
    trace->x = x;
    trace->y = y;
}

static int compare_hands(const void *a, const void *b)
{
    uint32_t first = ((const struct trace *)a)->who, second = ((const struct trace *)b)->who;
    return (first > second) - (first < second);
}

static struct trace *trace_of(struct survey *survey, void **index, uint32_t who, uint32_t tick)
{
    struct trace fresh = {who, .first = tick, .here = PAST_END, .began = tick, .next = survey->traces};
    struct trace **found = tfind(&fresh, index, compare_hands);
    if (found)
        return *found;
    survey->traces = memory_copy(&fresh, sizeof fresh);
    if (!tsearch(survey->traces, index, compare_hands))
        abort();
    return survey->traces;
}

static void read_line(struct survey *survey, void **index, const char *line)
{
    const char *who = MEMBER(line, "who");
    uint32_t tick = (uint32_t)strtoul(MEMBER(line, "tick"), NULL, 10);
    struct trace *trace = trace_of(survey, index, who ? (uint32_t)strtoul(who, NULL, 10) : 0, tick);
    enum event_stroke_part part = part_of(survey->spec->kind->grammar, line);
    bool begins = begins_mark(part);
    trace->last = tick;
    trace->marks += begins;
    if (begins)
        trace->began = tick;
    if (part != EVENT_NO_STROKE)
        trace->open = part != EVENT_STROKE_ENDS;
    if (survey->has_spot)
        follow(survey, trace, line, part);
}

static void keep_trace(void *trace)
{
    (void)trace;
}

bool survey_run(struct survey *survey, const struct past *past, const struct progress *progress,
                struct error *error)
{
    FILE *log = past_open_log(past, survey->from, survey->until);
    void *index = NULL;
    char *line = NULL;
    for (size_t capacity = 0; !progress->cancelled && getline(&line, &capacity, log) > 0;)
        read_line(survey, &index, line);
    bool whole = feof(log);
    free(line);
    tdestroy(index, keep_trace);
    fclose(log);
    return whole || error_set(error, "The sheet's log cannot be read.");
}

void survey_free(struct survey *survey)
{
    for (struct trace *trace; (trace = survey->traces); free(trace))
        survey->traces = trace->next;
}
