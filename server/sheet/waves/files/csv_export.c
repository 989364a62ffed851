#include "sheet/waves/files/csv_export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/sentence.h"

enum { TIME_FIGURES = 10, PLACE_FIGURES = 6, VALUE_FIGURES = 7, COUNT_FIGURES = 10 };

// ---- Writing cells

struct table {
    struct buffer *csv;
    struct csv_format format;
    struct wave_units units;
    bool in_row;
};

static struct table begin_table(const struct wave *wave, struct csv_format format, struct buffer *csv)
{
    if (format.units == UNITS_SHOWN) // without a byte order mark, Excel misreads the heading "µm"
        buffer_append_text(csv, "\xef\xbb\xbf");
    return (struct table){csv, format, wave->physics->units(wave, format.units), false};
}

static void begin_cell(struct table *table)
{
    static const char *const SEPARATORS[] = {[CSV_COMMA] = ",", [CSV_SEMICOLON] = ";", [CSV_TAB] = "\t"};
    if (table->in_row)
        buffer_append_text(table->csv, SEPARATORS[table->format.separator]);
    table->in_row = true;
}

static void end_row(struct table *table)
{
    buffer_append_text(table->csv, "\r\n");
    table->in_row = false;
}

static void print_number(struct table *table, double value, int figures)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", figures, value);
    char *point = strchr(text, '.');
    if (point && table->format.decimal == CSV_DECIMAL_COMMA)
        *point = ',';
    buffer_append_text(table->csv, text);
}

static void add_number(struct table *table, double value, int figures)
{
    begin_cell(table);
    print_number(table, value, figures);
}

// `unit` may be NULL.
static void add_heading(struct table *table, const char *quantity, const char *unit)
{
    begin_cell(table);
    buffer_append_text(table->csv, quantity);
    if (!unit)
        return;
    buffer_append_text(table->csv, " (");
    buffer_append_text(table->csv, unit);
    buffer_append_text(table->csv, ")");
}

// The unit that follows an x or a y. Native tables give none.
static const char *coordinate_unit(const struct table *table)
{
    return table->format.units == UNITS_NATIVE ? NULL : table->units.length.name;
}

// ---- The probes

static void print_coordinate(struct table *table, const char *label, double cells)
{
    buffer_append_text(table->csv, label);
    print_number(table, table->units.length.factor * cells, PLACE_FIGURES);
    const char *unit = coordinate_unit(table);
    if (!unit)
        return;
    buffer_append_text(table->csv, " ");
    buffer_append_text(table->csv, unit);
}

// The sample taken `age` before the next. A probe that was placed after it leaves its cell empty.
static void add_samples(struct table *table, const struct wave *wave, const struct instrument_values *values,
                        uint32_t age)
{
    const struct traces *traces = &values->status.traces;
    uint64_t column = (traces->taken - age) % TRACE_SAMPLES;
    add_number(table, table->units.time.factor * wave->state.instruments.sample_times[column], TIME_FIGURES);
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        if (age <= traces->probes[ring].kept)
            add_number(table, table->units.probe.factor * values->instrument_data[ROW_TRACES + ring][column],
                       VALUE_FIGURES);
        else if (traces->probes[ring].id != 0)
            begin_cell(table);
    }
    end_row(table);
}

bool csv_export_probes(struct wave *wave, struct csv_format format, struct buffer *csv, struct error *error)
{
    if (!scene_first(&wave->state.scene, OBJECT_PROBE))
        return error_set_code(error, NO_PROBE);
    struct instrument_values *values = readings_read_now(wave);
    const struct traces *traces = &values->status.traces;
    struct table table = begin_table(wave, format, csv);
    uint32_t rows = 0;
    add_heading(&table, "time", table.units.time.name);
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        const struct object *probe = scene_find(&wave->state.scene, traces->probes[ring].id);
        if (probe) {
            add_heading(&table, table.units.probe_quantity, table.units.probe.name);
            print_coordinate(&table, " at x=", probe->x);
            print_coordinate(&table, " y=", probe->y);
        }
        rows = traces->probes[ring].kept > rows ? traces->probes[ring].kept : rows;
    }
    end_row(&table);
    for (uint32_t age = rows; age > 0; age--)
        add_samples(&table, wave, values, age);
    free(values);
    return true;
}

// ---- The screen

bool csv_export_screen(struct wave *wave, struct csv_format format, struct buffer *csv, struct error *error)
{
    const struct object *screen = scene_first(&wave->state.scene, OBJECT_SCREEN);
    if (!screen)
        return error_set_code(error, NO_SCREEN);
    struct instrument_values *values = readings_read_now(wave);
    const float *graph = values->instrument_data[wave_screen_row(wave)];
    struct detector detector = {0};
    const uint32_t *hits =
        wave_has_particle(wave) ? readings_count_hits(wave, screen, graph, &detector) : NULL;
    struct table table = begin_table(wave, format, csv);
    add_heading(&table, "from centre", table.units.length.name);
    add_heading(&table, "x", coordinate_unit(&table));
    add_heading(&table, "y", coordinate_unit(&table));
    add_heading(&table, table.units.screen_quantity, table.units.screen.name);
    if (hits)
        add_heading(&table, "hits", NULL);
    end_row(&table);

    struct sampled_line line = instruments_line(screen);
    double cell = table.units.length.factor;
    for (int i = 0; i < SCREEN_SAMPLES; i++) {
        add_number(&table, cell * ((i + 0.5) / SCREEN_SAMPLES - 0.5) * screen->length, PLACE_FIGURES);
        add_number(&table, cell * (line.first.x + i * line.step.x), PLACE_FIGURES);
        add_number(&table, cell * (line.first.y + i * line.step.y), PLACE_FIGURES);
        add_number(&table, table.units.screen.factor * graph[i], VALUE_FIGURES);
        if (hits)
            add_number(&table, hits[i], COUNT_FIGURES);
        end_row(&table);
    }
    free(values);
    return true;
}
