// A connected page: how it joins and leaves, and what it may ask for.
#pragma once

#include "api/client_message.h"
#include "room/room.h"

extern const struct message_def SESSION_MESSAGES[];

// Seats a page that has been let in. `wish` is the sheet that it had open, or NULL.
void session_start(struct session joining, const char *token, struct live_sheet *previous);
// May expel the session.
void session_handle(struct session *session, const struct client_message *message);
// Moves it to that sheet or replay, and sends it the whole picture.
void session_watch(struct session *session, struct live_sheet *live);
// The same, to where it belongs.
void session_send_home(struct session *session);
// Ends its stroke, closes its connection and frees it.
void session_close(struct session *session, enum close_code code, const char *reason);

// Whether it is a screen that the whole class may be looking at: a projector's or a host's.
bool session_is_presenter(const struct session *session);
