// The messages that a client may send. Each feature lists its own in a table, from which the network's thread
// checks their shape and the simulation's thread checks their sender's role.
#pragma once

#include "event/event.h"
#include "store/room_tables.h"

struct member;
struct request;

enum { VERB_MAX_KEYS = 16 };
enum verb_need { VERB_UNUSED, VERB_OPTIONAL, VERB_REQUIRED };

// The largest id or event number. It leaves room below 2^32 for a message's events.
#define VERB_LAST_NUMBER 4e9
// A key that must name a sheet, a person or the like.
#define VERB_ID(name)                                                            \
    {                                                                            \
        name, EVENT_INTEGER, .min = 1, .max = VERB_LAST_NUMBER, .required = true \
    }

// A table of these ends with a zeroed row.
struct verb {
    const char *type;
    enum role least;
    // On the simulation's thread. It may expel the member.
    void (*run)(struct member *member, const struct request *request);
    struct event_key keys[VERB_MAX_KEYS];
    enum verb_need name; // of the text member "name"
};

// Every table, then NULL.
extern const struct verb *const VERB_TABLES[];

// NULL if there is no such message.
const struct verb *verb_find(const char *type);

// The value of one of the verb's keys, or that key's fallback.
double verb_number(const struct request *request, const char *key);
// The same, of a key whose values all fit.
uint32_t verb_integer(const struct request *request, const char *key);
// Whether the message has that member. One that is null counts as left out.
bool verb_gives(const struct request *request, const char *key);
