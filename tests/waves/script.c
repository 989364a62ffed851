#include "script.h"

#include <stdio.h>
#include <stdlib.h>

#include "event/json.h"
#include "sheet/spec.h"

struct sheet *script_open(struct compute *compute, const char *kind, int width, int height)
{
    json_t *header = json_pack("{ss si si si}", "kind", kind, "width", width, "height", height, "seed", 7);
    struct sheet_spec spec;
    struct error error;
    struct sheet *sheet =
        sheet_spec_from_json(header, &spec, &error) ? sheet_create(compute, &spec, &error) : NULL;
    json_decref(header);
    if (!sheet)
        fail_msg("%s", error.text);
    return sheet;
}

bool script_try(struct sheet *sheet, uint32_t who, const char *text, struct error *error)
{
    char line[512];
    snprintf(line, sizeof line, "{%s}", text);
    for (char *quote = strchr(line, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *object = json_parse_object(line, strlen(line), error);
    struct event event;
    bool valid = object && event_from_json(sheet->spec.kind->grammar, object, &event, error);
    json_decref(object);
    event.tick = sheet->tick;
    event.who = who;
    return valid && sheet_apply(sheet, &event, error);
}

void script_do(struct sheet *sheet, const char *format, ...)
{
    char text[500];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    struct error error;
    if (!script_try(sheet, 1, text, &error))
        fail_msg("%s: %s", text, error.text);
}

void script_expect_refusal(struct sheet *sheet, const char *text, const char *reason)
{
    struct hash before = script_hash(sheet);
    struct error error;
    assert_false(script_try(sheet, 1, text, &error));
    assert_contains(error.text, reason);
    struct hash after = script_hash(sheet);
    assert_string_equal(after.text, before.text);
}

void script_run(struct sheet *sheet, uint32_t ticks)
{
    sheet_advance(sheet, sheet->tick + ticks);
}

static struct sheet_field read_field(struct sheet *sheet, const char *name)
{
    struct sheet_field field;
    struct error error;
    assert_true(sheet_read_field(sheet, name, &field, &error));
    return field;
}

struct summary script_summarise(struct sheet *sheet, const char *field)
{
    struct sheet_field read = read_field(sheet, field);
    struct summary summary = {0};
    for (int y = 0; y < read.height; y++)
        for (int x = 0; x < read.width; x++) {
            double value = read.values[y * read.width + x];
            summary.sum += value;
            summary.sum_of_squares += value * value;
            summary.largest = fmax(summary.largest, fabs(value));
            summary.centre_x += value * value * x;
            summary.centre_y += value * value * y;
        }
    free(read.values);
    assert_true(isfinite(summary.sum_of_squares));
    summary.centre_x /= summary.sum_of_squares;
    summary.centre_y /= summary.sum_of_squares;
    return summary;
}

double script_cell(struct sheet *sheet, const char *field, int x, int y)
{
    struct sheet_field read = read_field(sheet, field);
    double value = read.values[y * read.width + x];
    free(read.values);
    return value;
}

struct hash script_hash(struct sheet *sheet)
{
    struct hash hash;
    sheet_hash(sheet, hash.text);
    return hash;
}
