// The messages that a client may send. Each feature lists its own in a table, from which the network's thread
// checks their shape and the simulation's thread checks their sender's role.
#pragma once

#include "event/event.h"
#include "store/room_tables.h"

struct session;
struct client_message;

enum { MESSAGE_MAX_KEYS = 16 };
enum text_presence { TEXT_UNUSED, TEXT_OPTIONAL, TEXT_REQUIRED };
// Which sheet must be in memory before the message is handled. The named one is that of its member "sheet".
enum sheet_need { NEEDS_NAMED_SHEET, NEEDS_OPEN_SHEET, NEEDS_NO_SHEET };

// The largest id or event number. It leaves room below 2^32 for a message's events.
#define MESSAGE_MAX_ID 4e9
// A key that must name a sheet, a person or the like.
#define MESSAGE_ID_KEY(name)                                                   \
    {                                                                          \
        name, EVENT_INTEGER, .min = 1, .max = MESSAGE_MAX_ID, .required = true \
    }

// A table of these ends with a zeroed row, and is listed in hub/message_tables.c.
struct message_def {
    const char *type;
    enum role min_role;
    // On the simulation's thread. It may close the session.
    void (*run)(struct session *session, const struct client_message *message);
    struct event_key keys[MESSAGE_MAX_KEYS];
    enum text_presence name; // of the text member "name"
    enum sheet_need needs;
};
