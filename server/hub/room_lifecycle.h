// The life of a room in memory. It is opened when someone comes, who waits meanwhile. It is closed when it
// has been idle for a while, is deleted, or the server stops. For the simulation's thread.
//
//     OPENING   the loader thread rebuilds its sheets
//     OPEN      it runs
//     CLOSING   it frees any sheets that are left, and waits for its holds to be released
//     SAVING    the compressor and then the storage thread finish with it
#pragma once

#include "api/incoming.h"
#include "room/server.h"

// Takes `incoming` to its room, now or once that is open.
void room_lifecycle_receive(struct server *server, struct incoming *incoming);
// Unlists the room, sends everyone away, removes its files and then answers the request.
void room_lifecycle_delete(struct server *server, struct http_request *request);
bool room_lifecycle_is_in_memory(const struct server *server, const char *id);
// The pages that are in the room.
int room_lifecycle_count_people(const struct server *server, const char *id);
void room_lifecycle_for_each_open(const struct server *server, void (*visit)(struct room *room));

// Does whatever is due in any room, and returns when something next will be.
int64_t room_lifecycle_run(struct server *server);
// Whether any messages wait in an open room.
bool room_lifecycle_has_messages(const struct server *server);
// Starts to close them all, and drops the messages that wait. They have gone when the server's `room_slots`
// is NULL.
void room_lifecycle_close_all(struct server *server);
