// JSON text as logs and the wire write it: compact, one object at a time.
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"

// NULL unless the text is exactly one object, with no key twice.
json_t *json_parse_object(const char *text, size_t size, struct error *error);
void json_print(const json_t *value, struct buffer *text);
// Adds a newline, and releases the value.
void json_print_line(json_t *value, struct buffer *text);

// A new reference to a number that prints without a point if it is whole.
json_t *json_number(double value);
// The value rounded to that many significant digits, which is then all that it prints.
double json_round_significant(double value, int digits);
