// Adds a session to its room, passes its messages to their handlers, moves it between sheets, and ends it.
#pragma once

#include "api/client_message.h"
#include "base/sentence.h"
#include "room/room.h"

// Appends a copy to its room. It must then be given a sheet to watch.
struct session *session_add(struct session joining);
// Checks the sender's role and runs the message's handler. This may free the session.
void session_handle(struct session *session, const struct client_message *message);
// Moves it to that sheet or replay, and sends it the whole picture.
void session_watch(struct session *session, struct live_sheet *live);
// The same, to where it belongs.
void session_send_home(struct session *session);
// Ends its stroke, closes its connection and frees it.
void session_close(struct session *session, enum close_code code, enum sentence reason);
