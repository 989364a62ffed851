#include "sheet/waves/files/csv_export.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/sentence.h"

__attribute__((format(printf, 2, 3))) static void print(struct buffer *csv, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_append_text(csv, text);
}

// Of a cell, in the tables' unit of length.
static double cell_length(const struct wave *wave)
{
    return wave->physics->cell_size ? wave->physics->cell_size(wave) : 1;
}

// The sample taken `age` before the next. A probe that was placed after it leaves its cell empty.
static void print_samples(const struct wave *wave, const struct instrument_values *values, uint32_t age,
                          struct buffer *csv)
{
    const struct traces *traces = &values->status.traces;
    uint64_t column = (traces->taken - age) % TRACE_SAMPLES;
    print(csv, "%.10g", wave->state.instruments.sample_times[column]);
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        if (age <= traces->probes[ring].kept)
            print(csv, ",%.7g", values->instrument_data[ROW_TRACES + ring][column]);
        else if (traces->probes[ring].id != 0)
            print(csv, ",");
    }
    print(csv, "\r\n");
}

bool csv_export_probes(struct wave *wave, struct buffer *csv, struct error *error)
{
    if (!scene_first(&wave->state.scene, OBJECT_PROBE))
        return error_set_code(error, NO_PROBE);
    struct instrument_values *values = readings_read_now(wave);
    const struct traces *traces = &values->status.traces;
    double cell = cell_length(wave);
    uint32_t rows = 0;
    print(csv, "%s", wave->physics->headings.time);
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        const struct object *probe = scene_find(&wave->state.scene, traces->probes[ring].id);
        if (probe)
            print(csv, ",%s at x=%.6g y=%.6g", wave->physics->headings.probe, cell * probe->x,
                  cell * probe->y);
        rows = traces->probes[ring].kept > rows ? traces->probes[ring].kept : rows;
    }
    print(csv, "\r\n");
    for (uint32_t age = rows; age > 0; age--)
        print_samples(wave, values, age, csv);
    free(values);
    return true;
}

bool csv_export_screen(struct wave *wave, struct buffer *csv, struct error *error)
{
    const struct object *screen = scene_first(&wave->state.scene, OBJECT_SCREEN);
    if (!screen)
        return error_set_code(error, NO_SCREEN);
    struct instrument_values *values = readings_read_now(wave);
    struct sampled_line line = instruments_line(screen);
    struct detector detector = {0};
    detector_count(&detector, wave->spec.seed, values->instrument_data[ROW_GATHERED], screen->hits);
    double cell = cell_length(wave);
    print(csv, "from centre (%s),x,y,%s%s\r\n", wave->physics->cell_size ? "m" : "cells",
          wave->physics->headings.screen, wave_has_particle(wave) ? ",hits" : "");
    for (int i = 0; i < SCREEN_SAMPLES; i++) {
        print(csv, "%.6g,%.6g,%.6g,%.7g", cell * ((i + 0.5) / SCREEN_SAMPLES - 0.5) * screen->length,
              cell * (line.first.x + i * line.step.x), cell * (line.first.y + i * line.step.y),
              values->instrument_data[wave_screen_row(wave)][i]);
        if (wave_has_particle(wave))
            print(csv, ",%u", detector.hits[i]);
        print(csv, "\r\n");
    }
    free(values);
    return true;
}
