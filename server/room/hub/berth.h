// A room's stay in memory. It is opened when someone comes, who waits meanwhile, and it leaves when it has
// been idle for a while, is deleted, or the server stops. For the simulation's thread, except where marked.
//
//     OPENING ----> OPEN ----> CLOSING ----> FILING
//     the opener    runs       waits for     the compressor and then the storage thread
//     rebuilds                 its holders   finish with it
#pragma once

#include "room/hub/errand.h"

// Takes the errand to its room, now or once that is open.
void berth_receive(struct services *services, struct errand *errand);
// Unlists the room, sends everyone away, removes its files and then answers the call.
void berth_delete(struct services *services, struct call *call);
bool berth_exists(const struct services *services, const char *id);
// The pages that are in the room.
int berth_count_people(const struct services *services, const char *id);

// Does whatever is due in any room, and returns when something next will be.
int64_t berths_run(struct services *services);
// Whether any wait in an open room.
bool berths_have_requests(const struct services *services);
// Starts to close them all, and drops the requests that wait. They have gone when services->berths is NULL.
void berths_close(struct services *services);

// For work on other threads. A held room is never idle. It may still be closed, and so lose its easels and
// members, but `struct room` and its write queue stay until every hold has been released.
void room_hold(struct room *room);
// These two from any thread.
void room_release(struct room *room);
bool room_is_closed(const struct room *room);
