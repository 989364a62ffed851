// One value of an event, to and from JSON.
#include "event/event.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/sentence.h"
#include "event/json.h"

enum { MAX_TEXT_BYTES = 240 };

static bool read_number(const struct event_key *key, const json_t *value, double *result, struct error *error)
{
    if (!json_is_number(value))
        return error_set_code(error, NOT_A_NUMBER, key->name);
    double number = json_number_value(value);
    if (number < key->min || number > key->max)
        return error_set_code(error, OUT_OF_RANGE, key->name, number, key->min, key->max);
    if (key->type == EVENT_INTEGER && number != floor(number))
        return error_set_code(error, NOT_WHOLE, key->name, number);
    double steps = key->type == EVENT_INTEGER ? 1 : key->steps_per_unit > 0 ? key->steps_per_unit : 1e9;
    *result = floor(number * steps + 0.5) / steps;
    if (key->figures > 0)
        *result = json_round_significant(*result, key->figures);
    return true;
}

static bool read_word(const struct event_key *key, const json_t *value, double *result, struct error *error)
{
    const char *word = json_string_value(value);
    for (int i = 0; word && key->words[i]; i++) {
        if (strcmp(word, key->words[i]) == 0) {
            *result = i;
            return true;
        }
    }
    return word ? error_set_code(error, UNKNOWN_WORD, key->name, word, key->words)
                : error_set_code(error, NOT_A_WORD, key->name, key->words);
}

static bool read_color(const struct event_key *key, const json_t *value, double *result, struct error *error)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    if (strcmp(text, "white") == 0)
        *result = EVENT_WHITE;
    else if (strlen(text) == 7 && text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6)
        *result = (double)strtol(text + 1, NULL, 16);
    else
        return error_set_code(error, NOT_A_COLOR, key->name);
    return true;
}

static bool read_text(const struct event_key *key, const json_t *value, struct error *error)
{
    if (!json_is_string(value))
        return error_set_code(error, NOT_A_STRING, key->name);
    size_t length = json_string_length(value);
    if (length > MAX_TEXT_BYTES)
        return error_set_code(error, STRING_TOO_LONG, key->name, length, MAX_TEXT_BYTES);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)json_string_value(value)[i] < ' ')
            return error_set_code(error, NOT_ONE_LINE, key->name);
    return true;
}

bool event_text_is_valid(const char text[EVENT_TEXT_SIZE])
{
    json_t *string = json_stringn(text, strnlen(text, EVENT_TEXT_SIZE)); // NULL unless it is UTF-8
    bool valid = read_text(&(struct event_key){.name = "text"}, string, &(struct error){0});
    json_decref(string);
    return valid;
}

bool event_key_read(const struct event_key *key, const json_t *value, double *result, struct error *error)
{
    *result = key->fallback;
    if (!value)
        return !key->required || error_set_code(error, KEY_MISSING, key->name);
    switch (key->type) {
    case EVENT_WORD:
        return read_word(key, value, result, error);
    case EVENT_COLOR:
        return read_color(key, value, result, error);
    case EVENT_TEXT:
        return read_text(key, value, error);
    case EVENT_FLAG:
        *result = json_is_true(value);
        return json_is_boolean(value) || error_set_code(error, NOT_A_FLAG, key->name);
    default:
        return read_number(key, value, result, error);
    }
}

bool event_key_take(const struct event_key *key, json_t *object, double *result, struct error *error)
{
    bool valid = event_key_read(key, json_object_get(object, key->name), result, error);
    json_object_del(object, key->name);
    return valid;
}

json_t *event_key_json(const struct event_key *key, double value)
{
    switch (key->type) {
    case EVENT_WORD:
        return json_string(key->words[(int)value]);
    case EVENT_COLOR:
        return value == EVENT_WHITE ? json_string("white") : json_sprintf("#%06x", (unsigned)value);
    case EVENT_FLAG:
        return json_boolean(value != 0);
    default:
        return json_number(value);
    }
}
