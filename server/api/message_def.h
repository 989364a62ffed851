// The messages that a client may send. Each feature lists its own in a table, from which the network's thread
// checks their shape and the simulation's thread checks their sender's role.
#pragma once

#include "event/event.h"
#include "store/room_tables.h"

struct session;
struct client_message;

enum { MESSAGE_MAX_KEYS = 16 };
enum text_presence { TEXT_UNUSED, TEXT_OPTIONAL, TEXT_REQUIRED };

// The largest id or event number. It leaves room below 2^32 for a message's events.
#define MESSAGE_MAX_ID 4e9
// A key that must name a sheet, a person or the like.
#define MESSAGE_ID_KEY(name)                                                   \
    {                                                                          \
        name, EVENT_INTEGER, .min = 1, .max = MESSAGE_MAX_ID, .required = true \
    }

// A table of these ends with a zeroed row.
struct message_def {
    const char *type;
    enum role min_role;
    // On the simulation's thread. It may expel the member.
    void (*run)(struct session *session, const struct client_message *message);
    struct event_key keys[MESSAGE_MAX_KEYS];
    enum text_presence name; // of the text member "name"
};

// Every table, then NULL.
extern const struct message_def *const MESSAGE_TABLES[];

// NULL if there is no such message.
const struct message_def *message_def_find(const char *type);

// The value of one of the message definition's keys, or that key's fallback.
double message_number(const struct client_message *message, const char *key);
// The same, of a key whose values all fit.
uint32_t message_integer(const struct client_message *message, const char *key);
// Whether the message has that member. One that is null counts as left out.
bool message_has(const struct client_message *message, const char *key);
