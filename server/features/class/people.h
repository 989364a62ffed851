// The people of a room: their names, their roles, and who is here (protocol/class.md).
#pragma once

#include "api/client_message.h"
#include "room/room.h"

extern const struct message_def PEOPLE_MESSAGES[];

// NULL if there is none.
struct person *room_find_person(const struct room *room, uint32_t id);
// The same for the message's key of that name, and tells the session if there is none.
struct person *find_requested_person(const struct session *session, const struct client_message *message,
                                     const char *key);
// The same for the key "person", but never the host who asks.
struct person *find_requested_other_person(const struct session *host, const struct client_message *message);

bool person_is_pupil(const struct person *person);
bool room_has_session_of(const struct room *room, const struct person *person);
// Whether they still have the name that the server picked.
bool person_is_unnamed(const struct person *person);
// One who has none can never come back, and remains only so that their marks have a name.
bool person_has_token(const struct person *person);
// A new reference to their entry in a list of people.
json_t *person_describe(const struct person *person);

// After a change to the person's record.
void roster_person_changed(struct room *room, struct person *person);
// Saves it at once.
void people_set_role(struct room *room, struct person *person, enum role role);
// Closes all their pages.
void people_disconnect(struct room *room, const struct person *person, enum close_code code,
                       const char *reason);
// The same, and their token is unknown from now on.
void people_end_token(struct room *room, struct person *person, enum close_code code, const char *reason);

// Changes are gathered for a moment, so that a class joining at once makes few lists.
void roster_send_soon(struct room *room);
// Watches everyone's link, and sends the list when it is due. Returns when to call again.
int64_t roster_run(struct room *room, int64_t now_us);
