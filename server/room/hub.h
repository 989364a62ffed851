// All the rooms of a server, and the simulation's thread, which is whichever one opens and runs the hub.
#pragma once

#include "room/identity.h"
#include "room/request.h"
#include "room/services.h"

struct hub;

// Opens every room of the folder, or makes a first one. A room that cannot be opened is logged and left
// alone.
struct hub *hub_open(const struct folder *folder, struct compute *compute, struct outlet outlet,
                     struct error *error);
// The code and the host key of the oldest room.
void hub_invitation(const struct hub *hub, char code[ROOM_CODE_SIZE], char key[TOKEN_SIZE]);
// Returns after hub_stop, with everyone sent away; or false, at once, if the back end fails.
bool hub_run(struct hub *hub, struct error *error);
// Once no more requests can come. Waits for the disk. False if something could not be saved.
bool hub_close(struct hub *hub);

// The rest may be called from any thread.
void hub_stop(struct hub *hub);
bool hub_is_stopping(struct hub *hub);
// Takes the request's message. False if the hub is too far behind to accept it; never for REQUEST_GONE.
bool hub_submit(struct hub *hub, struct request request);
// The set of rooms does not change while the hub runs.
bool hub_has_room(const struct hub *hub, const char *code_or_id);
const struct metrics *hub_metrics(const struct hub *hub);
