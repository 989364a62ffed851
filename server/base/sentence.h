// Sentences for clients. Each has a code and an English template in sentences.def, and travels as its text,
// its code and its arguments (protocol/sentences.md). A `struct error` holds all three.
#pragma once

#include <jansson.h>

#include "base/error.h"

enum sentence {
    SENTENCE_NONE,
#define X(name, count, template) SENTENCE_##name,
#include "base/sentences.def"
#undef X
    SENTENCE_COUNT
};

// Sets an error from the catalogue, and is always false:
//     return error_set_code(error, OUT_OF_RANGE, key->name, number, key->min, key->max);
// The arguments come in the template's order, and a wrong number of them does not compile. Each is a number,
// a string, a list of strings that ends with NULL, or a pointer to another error, which may be this one.
#define error_set_code(error, ...) \
    sentence_format(error, SENTENCE_PICK(__VA_ARGS__, 5, 4, 3, 2, 1, 0, )(__VA_ARGS__))
// The same for an `enum sentence` that is chosen at run time. It must have no arguments.
#define error_set_code_of(error, sentence) sentence_format(error, sentence, 0, NULL)

// Both give a `const struct error *` to pass to a function, and take what the two macros above take.
#define SENTENCE(...) \
    sentence_make(&(struct error){.text = ""}, SENTENCE_PICK(__VA_ARGS__, 5, 4, 3, 2, 1, 0, )(__VA_ARGS__))
#define SENTENCE_OF(sentence) sentence_make(&(struct error){.text = ""}, sentence, 0, NULL)

// Whether the error was last set to that sentence.
bool sentence_is(const struct error *error, enum sentence sentence);

// A new object with `text`, `code` and `args`. An error from error_set gets the code "other".
json_t *sentence_to_json(const struct error *error);
// Adds those three members to a message, unless `error` is NULL. Returns the message.
json_t *sentence_attach(json_t *message, const struct error *error);

// ---- What the macros expand to

// Both release the arguments.
bool sentence_format(struct error *error, enum sentence sentence, int count, json_t *const *args);
const struct error *sentence_make(struct error *error, enum sentence sentence, int count,
                                  json_t *const *args);

json_t *sentence_number(double number);
json_t *sentence_string(const char *string);
json_t *sentence_list(const char *const *strings);

// SENTENCE_NAME_TAKES_N exists only for the right number of arguments.
enum {
#define X(name, count, template) SENTENCE_##name##_TAKES_##count = SENTENCE_##name,
#include "base/sentences.def"
#undef X
};

// clang-format off
#define SENTENCE_ARG(value) _Generic((value),                               \
    char *: sentence_string, const char *: sentence_string,                 \
    const char **: sentence_list, const char *const *: sentence_list,       \
    struct error *: sentence_to_json, const struct error *: sentence_to_json, \
    default: sentence_number)(value)
#define SENTENCE_PICK(name, a, b, c, d, e, count, ...) SENTENCE_WITH_##count
#define SENTENCE_WITH(name, count, ...) \
    (enum sentence)SENTENCE_##name##_TAKES_##count, count, (json_t *[]){__VA_ARGS__}
#define SENTENCE_WITH_0(name) SENTENCE_WITH(name, 0, NULL)
#define SENTENCE_WITH_1(name, a) SENTENCE_WITH(name, 1, SENTENCE_ARG(a))
#define SENTENCE_WITH_2(name, a, b) SENTENCE_WITH(name, 2, SENTENCE_ARG(a), SENTENCE_ARG(b))
#define SENTENCE_WITH_3(name, a, b, c) SENTENCE_WITH(name, 3, SENTENCE_ARG(a), SENTENCE_ARG(b), SENTENCE_ARG(c))
#define SENTENCE_WITH_4(name, a, b, c, d) \
    SENTENCE_WITH(name, 4, SENTENCE_ARG(a), SENTENCE_ARG(b), SENTENCE_ARG(c), SENTENCE_ARG(d))
#define SENTENCE_WITH_5(name, a, b, c, d, e) \
    SENTENCE_WITH(name, 5, SENTENCE_ARG(a), SENTENCE_ARG(b), SENTENCE_ARG(c), SENTENCE_ARG(d), SENTENCE_ARG(e))
// clang-format on
