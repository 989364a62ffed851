#include "sheet/waves/files/scene_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "event/log_reader.h"
#include "sheet/spec.h"
#include "sheet/waves/files/scene_export.h"
#include "sheet/waves/presets/preset.h"

// The limit on processor time for setting up a scene. A sheet full of objects and marker strokes takes a
// hundredth of this, and only thousands of drops take more.
static const int64_t LONGEST_SETUP_US = US_PER_S;

bool scene_file_supports(const struct sheet_kind *kind)
{
    return kind->read_instruments == wave_read_instruments;
}

static void add_bare_event(const struct sheet_spec *spec, const char *op, long line, struct buffer *events)
{
    struct scene_event next = {.line = line};
    event_init(spec->kind->grammar, op, &next.event);
    buffer_append(events, &next, sizeof next);
}

static bool read_events(struct log_reader *reader, const struct sheet_spec *spec, struct buffer *events,
                        struct error *error)
{
    add_bare_event(spec, "reset", reader->line, events);
    for (int count = 0;; count++) {
        struct scene_event next;
        enum log_item item = log_read_event(reader, spec->kind->grammar, &next.event, error);
        if (item == LOG_INVALID)
            return false;
        if (reader->cut_off)
            return error_set_code(error, SCENE_CUT_OFF);
        if (item != LOG_EVENT)
            break;
        if (next.event.tick > 0)
            return error_set_code(error, SCENE_IS_RECORDING);
        if (count == SCENE_FILE_MAX_EVENTS)
            return error_set_code(error, SCENE_TOO_MANY_EVENTS, SCENE_FILE_MAX_EVENTS);
        next.event.who = 0;
        next.line = reader->line;
        buffer_append(events, &next, sizeof next);
    }
    add_bare_event(spec, "cancel", reader->line, events);
    return true;
}

static bool read_file(struct log_reader *reader, struct sheet_spec *spec, struct buffer *events,
                      struct error *error)
{
    json_t *header = log_read_header(reader, error);
    bool read =
        header && sheet_spec_from_json(header, spec, error) &&
        (scene_file_supports(spec->kind) || error_set_code(error, SCENE_WRONG_KIND, spec->kind->name)) &&
        read_events(reader, spec, events, error);
    json_decref(header);
    return read || error_set_code(error, SCENE_LINE, reader->line, error);
}

bool scene_file_read(FILE *file, struct scene_file *scene, struct error *error)
{
    struct log_reader reader = {.file = file};
    struct buffer events = {0};
    *scene = (struct scene_file){.title = "", .hint = ""};
    if (!read_file(&reader, &scene->spec, &events, error)) {
        buffer_free(&events);
        return false;
    }
    scene->spec.model = scene->spec.kind->model; // a scene holds no waves, so any model will do
    scene->events = (struct scene_event *)events.bytes;
    scene->count = events.size / sizeof *scene->events;
    for (size_t i = 0; i < scene->count; i++) {
        const struct event *event = &scene->events[i].event;
        if (event->op == OP_TITLE || event->op == OP_HINT)
            *(event->op == OP_TITLE ? &scene->title : &scene->hint) = event->text;
    }
    return true;
}

bool scene_file_read_preset(const struct asset *preset, struct scene_file *scene, struct error *error)
{
    FILE *file = fmemopen((char *)preset->bytes, preset->size, "r");
    if (!file) {
        error_set(error, "cannot read %s: %s", preset->name, strerror(errno));
        return false;
    }
    bool read = scene_file_read(file, scene, error);
    fclose(file);
    return read;
}

void scene_file_free(struct scene_file *scene)
{
    free(scene->events);
}

struct sheet *scene_file_open(const struct scene_file *scene, struct compute *compute, struct error *error)
{
    struct sheet *sheet = sheet_create(compute, &scene->spec, error);
    int64_t deadline_us = clock_thread_us() + LONGEST_SETUP_US;
    for (size_t i = 0; sheet && i < scene->count; i++) {
        bool applied = clock_thread_us() < deadline_us ? sheet_apply(sheet, &scene->events[i].event, error)
                                                       : error_set_code(error, SCENE_TOO_SLOW);
        if (!applied) {
            error_set_code(error, SCENE_LINE, scene->events[i].line, error);
            sheet_destroy(sheet);
            return NULL;
        }
    }
    return sheet;
}

const char *scene_file_sheet_title(const struct sheet *sheet)
{
    const struct wave *wave = sheet->state;
    return wave->state.info.title;
}

json_t *scene_file_sheet_marks(const struct sheet *sheet)
{
    const struct marker_strokes *marker = &((const struct wave *)sheet->state)->state.marker;
    json_t *marks = json_array();
    for (int i = 0; i < marker->count; i++)
        json_array_append_new(marks, marker_stroke_to_json(&marker->strokes[i]));
    return marks;
}

bool scene_file_sheet_is_blank(const struct sheet *sheet)
{
    const struct wave_state *state = &((const struct wave *)sheet->state)->state;
    return state->scene.count == 0 && state->marker.count == 0 && !state->info.title[0] &&
           !state->info.hint[0];
}

bool scene_file_matches(const struct scene_file *scene, const struct sheet *sheet)
{
    const struct wave *wave = sheet->state;
    if (scene->spec.kind != sheet->spec.kind || scene->spec.width != sheet->spec.width ||
        scene->spec.height != sheet->spec.height || strcmp(scene->title, scene_file_sheet_title(sheet)) != 0)
        return false;
    struct error error;
    struct sheet *original = scene_file_open(scene, wave->compute, &error);
    bool same = original && scene_export_is_same(original->state, sheet->state);
    sheet_destroy(original);
    return same;
}

bool scene_file_matches_a_preset(const struct sheet *sheet)
{
    bool found = false;
    for (const struct asset *preset = PRESETS; preset->name && !found; preset++) {
        struct scene_file scene;
        struct error error;
        if (!scene_file_read_preset(preset, &scene, &error))
            continue;
        found = scene_file_matches(&scene, sheet);
        scene_file_free(&scene);
    }
    return found;
}

void scene_file_print(const struct sheet *sheet, struct buffer *text)
{
    sheet_spec_print(&sheet->spec, text);
    scene_export_print(sheet->state, text);
}
