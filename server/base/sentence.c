#include "base/sentence.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"

static const struct {
    const char *name, *template;
} CATALOGUE[] = {
#define X(name, count, template) [SENTENCE_##name] = {#name, template},
#include "base/sentences.def"
#undef X
};

#define X(name, count, template) _Static_assert(sizeof #name <= sizeof(struct error){0}.code, #name);
#include "base/sentences.def"
#undef X

// ---- Arguments

json_t *sentence_number(double number)
{
    if (!isfinite(number))
        return json_null();
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

// It may quote a file or a client, so it is cut and cleaned like an error's text, and made valid UTF-8.
json_t *sentence_string(const char *string)
{
    struct error line;
    error_set(&line, "%s", string);
    json_t *json = json_string(line.text);
    if (json)
        return json;
    for (char *c = line.text; *c; c++)
        if ((unsigned char)*c >= 0x80)
            *c = '?';
    return json_string(line.text);
}

json_t *sentence_list(const char *const *strings)
{
    json_t *list = json_array();
    for (; *strings; strings++)
        json_array_append_new(list, sentence_string(*strings));
    return list;
}

// ---- The English text

static void append_arg(struct buffer *text, const json_t *arg)
{
    if (json_is_string(arg)) {
        buffer_append_text(text, json_string_value(arg));
    } else if (json_is_object(arg)) {
        buffer_append_text(text, json_string_value(json_object_get(arg, "text")));
    } else if (json_is_array(arg)) {
        for (size_t i = 0; i < json_array_size(arg); i++) {
            buffer_append_text(text, i > 0 ? ", " : "");
            buffer_append_text(text, json_string_value(json_array_get(arg, i)));
        }
    } else {
        char number[32];
        snprintf(number, sizeof number, "%.12g", json_is_number(arg) ? json_number_value(arg) : NAN);
        buffer_append_text(text, number);
    }
}

// The length of NAME if the template goes on with "{NAME}", or else 0.
static size_t placeholder_length(const char *at)
{
    size_t length = *at == '{' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    return length > 0 && at[1 + length] == '}' ? length : 0;
}

// Returns the arguments as an object, under their placeholders' names.
static json_t *fill_template(const char *template, int count, json_t *const *args, struct buffer *text)
{
    json_t *named = json_object();
    int used = 0;
    for (const char *at = template; *at; at++) {
        size_t length = placeholder_length(at);
        if (length == 0) {
            buffer_append(text, at, 1);
            continue;
        }
        assert(used < count);
        append_arg(text, args[used]);
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)length, at + 1);
        json_object_set_new(named, name, args[used++]);
        at += length + 1;
    }
    assert(used == count);
    buffer_append(text, "", 1);
    return named;
}

bool sentence_format(struct error *error, enum sentence sentence, int count, json_t *const *args)
{
    assert(sentence > SENTENCE_NONE && sentence < SENTENCE_COUNT);
    struct buffer text = {0};
    json_t *named = fill_template(CATALOGUE[sentence].template, count, args, &text);
    error_set(error, "%s", (const char *)text.bytes);
    buffer_free(&text);

    // If the arguments do not fit, the error is left with only its text.
    size_t size =
        json_dumpb(named, error->args, sizeof error->args - 1, JSON_COMPACT | JSON_REAL_PRECISION(15));
    bool fits = size < sizeof error->args;
    error->args[fits ? size : 0] = '\0';
    for (size_t i = 0; fits && CATALOGUE[sentence].name[i]; i++)
        error->code[i] = (char)tolower(CATALOGUE[sentence].name[i]);
    json_decref(named);
    return false;
}

bool sentence_is(const struct error *error, enum sentence sentence)
{
    return strcasecmp(error->code, CATALOGUE[sentence].name) == 0;
}

const struct error *sentence_make(struct error *error, enum sentence sentence, int count, json_t *const *args)
{
    sentence_format(error, sentence, count, args);
    return error;
}

// ---- For clients

json_t *sentence_to_json(const struct error *error)
{
    struct error other;
    if (!error->code[0])
        error = sentence_make(&other, SENTENCE_OTHER, 1, (json_t *[]){sentence_string(error->text)});
    return json_pack("{ss ss so}", "text", error->text, "code", error->code, "args",
                     json_loads(error->args, 0, NULL));
}

json_t *sentence_attach(json_t *message, const struct error *error)
{
    if (error)
        json_object_update_new(message, sentence_to_json(error));
    return message;
}
