// Events: everything that can happen to a sheet. Each kind of sheet declares its events as a grammar; this
// module checks, quantises and prints them from that one table, for logs and for the wire alike.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

enum { TICKS_PER_S = 60, EVENT_MAX_KEYS = 20 };
enum { EVENT_TEXT_SIZE = 248 }; // bytes: 240, then NULs
enum { EVENT_WHITE = -1 };      // the colour "white", which is a paint of its own

enum event_key_type {
    EVENT_NUMBER,  // from min to max, rounded to a multiple of 1 / steps_per_unit
    EVENT_INTEGER, // from min to max; 20.0 counts, 20.5 does not
    EVENT_WORD,    // one of `words`, held as its index
    EVENT_COLOR,   // "#rrggbb", held as 0xrrggbb, or "white"
    EVENT_FLAG,    // true or false, held as 1 or 0
    EVENT_TEXT,    // one line, held in the event's `text`; so a form has at most one
};

struct event_key {
    const char *name;
    enum event_key_type type;
    bool required;
    double min, max;
    double steps_per_unit;    // a power of ten, so that a log reads as it was written; 0 means 1e9
    const char *const *words; // ends with NULL
    double fallback;          // the value when the key is left out
    int figures;              // a number is then rounded to this many significant figures, unless it is 0
    bool for_hosts;           // only a host may give it in a live room, whoever may send the event
};

// The room follows strokes so that it can end one whose painter has gone. Their forms keep x and y, if they
// have them, in keys of those names.
enum event_stroke_part { EVENT_NO_STROKE, EVENT_STROKE_BEGINS, EVENT_STROKE_GOES_ON, EVENT_STROKE_ENDS };

// Who may send an event to a live room, beside its hosts. Replay checks no roles.
enum event_authority {
    EVENT_FOR_PAINTERS,
    EVENT_FOR_SETTERS,      // painters, unless the host has locked the settings
    EVENT_FOR_SHARERS,      // painters, while the host shares the controls
    EVENT_FOR_SHEET_OWNERS, // a painter, on their own sheet
    EVENT_FOR_SETTERS_AND_SHEET_OWNERS,
    EVENT_FOR_HOSTS,
};

struct event_form {
    const char *op;
    const struct event_key *keys;
    int key_count;
    enum event_stroke_part stroke;
    enum event_authority authority;
};

// A grammar with strokes has a form "up" that needs no keys.
struct event_grammar {
    const struct event_form *forms;
    int form_count;
};

struct event {
    uint32_t tick, who;
    int op;                        // index into the grammar's forms
    uint32_t given;                // bit i: keys[i] was written out
    double values[EVENT_MAX_KEYS]; // by key index, fallbacks filled in
    char text[EVENT_TEXT_SIZE];
};

static inline bool event_gives(const struct event *event, int key)
{
    return event->given >> key & 1;
}

// Reads "op" and that form's keys. Any other member is an error: take out the envelope ("tick" and "who" in a
// log) first. Leaves tick and who at 0.
bool event_from_json(const struct event_grammar *grammar, json_t *object, struct event *event,
                     struct error *error);
// The event of that op with no key given. False if there is no such op.
bool event_init(const struct event_grammar *grammar, const char *op, struct event *event);
// The index of a form's key, or -1.
int event_find_key(const struct event_form *form, const char *name);
// Whether the event gives a key that is `for_hosts`.
bool event_needs_host(const struct event_form *form, const struct event *event);
// The place that an event names with its x and y. False if it names none.
bool event_position(const struct event_grammar *grammar, const struct event *event, double *x, double *y);
// Appends the event as one line of a log. Reading that line gives the same event.
void event_print(const struct event_grammar *grammar, const struct event *event, struct buffer *line);

// Checks and quantises one value; `value` is NULL if the key was left out.
bool event_key_read(const struct event_key *key, const json_t *value, double *result, struct error *error);
// The same for a member of an object, which is then removed from it.
bool event_key_take(const struct event_key *key, json_t *object, double *result, struct error *error);
// Whether an event could have held this text.
bool event_text_is_valid(const char text[EVENT_TEXT_SIZE]);
// A new reference to the value's JSON form. Not for a text.
json_t *event_key_json(const struct event_key *key, double value);
