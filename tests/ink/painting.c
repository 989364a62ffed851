#include "ink/painting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "compute/box.h"
#include "support/test.h"

static struct compute *compute;

void check_between(const char *what, double value, double least, double most)
{
    print_message("             %s = %.4g\n", what, value);
    if (!(value >= least && value <= most))
        fail_msg("%s is %g, not between %g and %g", what, value, least, most);
}

int painting_set_up(void **state)
{
    struct error error;
    *state = compute = compute_create(&(struct compute_options){.threads = 1}, &error);
    return compute ? 0 : -1;
}

int painting_tear_down(void **state)
{
    compute_destroy(*state);
    return 0;
}

struct sheet *new_sheet(int width, int height)
{
    struct error error;
    struct sheet *sheet = sheet_create(
        compute, &(struct sheet_spec){SHEET_KINDS[0], width, height, 7, SHEET_KINDS[0]->model}, &error);
    assert_non_null(sheet);
    return sheet;
}

void apply_event(struct sheet *sheet, uint32_t who, const char *op, const char *format, ...)
{
    char keys[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(keys, sizeof keys, format, arguments);
    va_end(arguments);
    char text[sizeof keys + 2];
    snprintf(text, sizeof text, "{%s}", keys);

    json_t *object = json_loads(text, 0, NULL);
    assert_non_null(object);
    json_object_set_new(object, "op", json_string(op));
    struct event event;
    struct error error;
    if (!event_from_json(sheet->spec.kind->grammar, object, &event, &error))
        fail_msg("%s: %s", text, error.text);
    json_decref(object);
    event.tick = sheet->tick;
    event.who = who;
    assert_true(sheet_apply(sheet, &event, &error));
}

void apply_op(struct sheet *sheet, uint32_t who, const char *op)
{
    apply_event(sheet, who, op, "%s", "");
}

void advance_ticks(struct sheet *sheet, uint32_t ticks)
{
    sheet_advance(sheet, sheet->tick + ticks);
}

void begin_stroke(struct sheet *sheet, uint32_t who, const char *tool, struct line line, double pressure,
                  double speed)
{
    int ticks = (int)ceil(hypot(line.x1 - line.x0, line.y1 - line.y0) / speed);
    apply_event(sheet, who, "down", "%s,\"x\":%f,\"y\":%f,\"pressure\":%f,\"ms\":0", tool, line.x0, line.y0,
                pressure);
    for (int tick = 1; tick <= ticks; tick++) {
        double share = (double)tick / ticks;
        advance_ticks(sheet, 1);
        apply_event(sheet, who, "move", "\"x\":%f,\"y\":%f,\"ms\":%f", line.x0 + share * (line.x1 - line.x0),
                    line.y0 + share * (line.y1 - line.y0), tick * 1000.0 / TICKS_PER_S);
    }
}

void draw_stroke(struct sheet *sheet, uint32_t who, const char *tool, struct line line, double pressure,
                 double speed)
{
    begin_stroke(sheet, who, tool, line, pressure, speed);
    apply_op(sheet, who, "up");
}

void draw_circles(struct sheet *sheet, const char *tool, struct circle circle, double turns, double speed)
{
    const double TURN = 6.283185307179586;
    apply_event(sheet, 1, "down", "%s,\"x\":%f,\"y\":%f,\"pressure\":1,\"ms\":0", tool,
                circle.x + circle.radius, circle.y);
    for (int tick = 1; tick * speed <= turns * TURN * circle.radius; tick++) {
        double angle = tick * speed / circle.radius;
        advance_ticks(sheet, 1);
        apply_event(sheet, 1, "move", "\"x\":%f,\"y\":%f,\"ms\":%f", circle.x + circle.radius * cos(angle),
                    circle.y + circle.radius * sin(angle), tick * 1000.0 / TICKS_PER_S);
    }
    apply_op(sheet, 1, "up");
}

void flood_sheet(struct sheet *sheet, const char *tool)
{
    apply_event(sheet, 0, "down", "%s,\"x\":-100,\"y\":0,\"pressure\":1", tool);
    for (int y = 0; y < sheet->spec.height + 40; y += 20) {
        int x = y % 40 ? -100 : sheet->spec.width + 100;
        apply_event(sheet, 0, "move", "\"x\":%d,\"y\":%d", x, y);
        apply_event(sheet, 0, "move", "\"x\":%d,\"y\":%d", x, y + 20);
    }
    apply_op(sheet, 0, "up");
}

double wait_until_dry(struct sheet *sheet)
{
    uint32_t start = sheet->tick;
    while (!sheet_at_rest(sheet)) {
        assert_true(sheet->tick - start < 600 * TICKS_PER_S);
        advance_ticks(sheet, 1);
    }
    return (double)(sheet->tick - start) / TICKS_PER_S;
}

struct sheet_field read_field(struct sheet *sheet, const char *name)
{
    struct sheet_field field;
    struct error error;
    assert_true(sheet_read_field(sheet, name, &field, &error));
    return field;
}

double sum_in_box(struct sheet_field field, struct compute_box box)
{
    box = box_intersection(box, BOX(0, 0, field.width, field.height));
    double sum = 0;
    for (int y = box.y0; y < box.y1; y++)
        for (int i = box.x0 * field.channels; i < box.x1 * field.channels; i++)
            sum += fabsf(field.values[y * field.width * field.channels + i]);
    return sum;
}

double field_sum(struct sheet *sheet, const char *name, struct compute_box box)
{
    struct sheet_field field = read_field(sheet, name);
    double sum = sum_in_box(field, box);
    free(field.values);
    return sum;
}

struct rgb mean_colour(struct sheet *sheet, struct compute_box box)
{
    struct picture picture = sheet_picture(sheet);
    double share = 1.0 / ((box.x1 - box.x0) * (box.y1 - box.y0));
    struct rgb mean = {0};
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++) {
            uint32_t pixel = picture.pixels[y * picture.stride + x];
            mean.red += share * (pixel & 255);
            mean.green += share * (pixel >> 8 & 255);
            mean.blue += share * (pixel >> 16 & 255);
        }
    return mean;
}

int count_differences(struct sheet *a, struct sheet *b, struct compute_box box)
{
    struct sheet_field fields[] = {read_field(a, "pigment"), read_field(b, "pigment"), read_field(a, "wet"),
                                   read_field(b, "wet")};
    box = box_intersection(box, BOX(0, 0, a->spec.width, a->spec.height));
    int count = 0;
    for (int y = box.y0; y < box.y1; y++)
        for (int i = y * a->spec.width + box.x0; i < y * a->spec.width + box.x1; i++) {
            bool differs = fields[2].values[i] != fields[3].values[i];
            for (int channel = 0; channel < 4; channel++)
                differs |= fields[0].values[4 * i + channel] != fields[1].values[4 * i + channel];
            count += differs;
        }
    for (int i = 0; i < 4; i++)
        free(fields[i].values);
    return count;
}
