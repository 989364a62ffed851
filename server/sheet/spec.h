// A sheet's spec as JSON: the header of a log, and the request for a new sheet.
#pragma once

#include "sheet/kind.h"

// Reads kind, width, height, seed and model, taking them out of the object. Any other member is an error.
bool sheet_spec_from_json(json_t *object, struct sheet_spec *spec, struct error *error);
// Appends the header line of a log.
void sheet_spec_print(const struct sheet_spec *spec, struct buffer *line);
int sheet_spec_picture_scale(const struct sheet_spec *spec);
// About how many bytes a live sheet takes once it has been used all over.
int64_t sheet_spec_memory(const struct sheet_spec *spec);
