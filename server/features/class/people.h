// The messages that change a room's people: their names, their roles, and removing them (protocol/class.md).
#pragma once

#include "api/client_message.h"
#include "base/sentence.h"
#include "room/room.h"

extern const struct message_def PEOPLE_MESSAGES[];

// The person whose id is in that key of the message. If there is none, the session is told.
struct person *find_requested_person(const struct session *session, const struct client_message *message,
                                     const char *key);
// The same for the key "person", but never the host who asks.
struct person *find_requested_other_person(const struct session *host, const struct client_message *message);

// Saves it at once.
void people_set_role(struct room *room, struct person *person, enum role role);
// Closes all their pages.
void people_disconnect(struct room *room, const struct person *person, enum close_code code,
                       enum sentence reason);
// The same, and their token is unknown from now on.
void people_end_token(struct room *room, struct person *person, enum close_code code, enum sentence reason);
