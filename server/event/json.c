#include "event/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/sentence.h"

// Enough digits for any quantised value to come back unchanged, and few enough that 0.6 prints as 0.6.
enum { DIGITS = 15 };

json_t *json_parse_object(const char *text, size_t size, struct error *error)
{
    json_error_t cause;
    json_t *value = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (json_is_object(value))
        return value;
    for (char *c = cause.text; *c; c++) // it quotes the input, and may stop in mid-character
        if ((unsigned char)*c >= 0x80)
            *c = '?';
    if (value)
        error_set_code(error, NOT_AN_OBJECT);
    else
        error_set_code(error, NOT_JSON, cause.column, cause.text);
    json_decref(value);
    return NULL;
}

static int append(const char *bytes, size_t size, void *text)
{
    buffer_append(text, bytes, size);
    return 0;
}

void json_print(const json_t *value, struct buffer *text)
{
    json_dump_callback(value, append, text, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
}

void json_print_line(json_t *value, struct buffer *text)
{
    json_print(value, text);
    buffer_append_text(text, "\n");
    json_decref(value);
}

json_t *json_number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

double json_round_significant(double value, int digits)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}
