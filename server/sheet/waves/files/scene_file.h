// A wave sheet's scene as a file: a log whose events are all of tick 0. Errors read "line N: cause".
#pragma once

#include <stdio.h>

#include "base/asset.h"
#include "sheet/sheet.h"

enum { SCENE_FILE_MAX_BYTES = 1 << 20, SCENE_FILE_MAX_EVENTS = 20000 };

struct scene_event {
    struct event event; // of tick 0, with `who` 0
    long line;
};

struct scene_file {
    struct sheet_spec spec;
    struct scene_event *events; // they start with `reset`, and leave no pointer down
    size_t count;
    const char *title, *hint; // within the events, or empty
};

// After a failure there is nothing to free.
bool scene_file_read(FILE *file, struct scene_file *scene, struct error *error);
bool scene_file_read_preset(const struct asset *preset, struct scene_file *scene, struct error *error);
void scene_file_free(struct scene_file *scene);

// A new sheet with the scene on it. NULL if the sheet refuses an event, or if setting it up would hold this
// thread up for long.
struct sheet *scene_file_open(const struct scene_file *scene, struct compute *compute, struct error *error);

bool scene_file_supports(const struct sheet_kind *kind);

// These are for sheets of a supported kind.

// Whether nothing is on it: no object, marker stroke, title or hint.
bool scene_file_sheet_is_blank(const struct sheet *sheet);
// Whether the sheet holds that scene, unedited. A change of speed, view or `conceal` is not an edit, and
// nor is the motion of a boat.
bool scene_file_matches(const struct scene_file *scene, const struct sheet *sheet);
// Whether it holds one of the presets, in that sense.
bool scene_file_matches_a_preset(const struct sheet *sheet);
// Empty if it has none.
const char *scene_file_sheet_title(const struct sheet *sheet);
// A new list of the marker's strokes, as readings give them.
json_t *scene_file_sheet_marks(const struct sheet *sheet);
// Appends the present scene.
void scene_file_print(const struct sheet *sheet, struct buffer *text);
