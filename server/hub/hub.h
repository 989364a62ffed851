// All the rooms of a server, and the simulation's thread, which is whichever one opens and runs the hub.
#pragma once

#include "api/incoming.h"
#include "room/server.h"

struct hub;

// Lists the folder's rooms, and makes one if none can be read. It opens none.
struct hub *hub_open(const struct data_dir *data_dir, struct compute *compute, struct sender sender,
                     const struct server_options *options, struct error *error);
// Returns after hub_stop, with everyone sent away and every room closed. False if the back end has failed.
bool hub_run(struct hub *hub, struct error *error);
// Once no more messages can come. False if something could not be saved.
bool hub_close(struct hub *hub);

// The rest may be called from any thread.
void hub_stop(struct hub *hub);
// Whether connections should not be read just now.
bool hub_is_crowded(struct hub *hub);
// Takes `incoming`. If the hub is stopping, or too far behind for a request, it says so, and has freed
// the message or left the request to be answered. MESSAGE_DISCONNECT is always taken.
enum refusal hub_submit(struct hub *hub, struct incoming incoming);
struct server *hub_server(struct hub *hub);
struct hub *hub_of(struct server *server);

// Has the simulation's thread call `run` soon. Work for a room must hold it until then (api/hold.h).
void hub_post(struct server *server, void (*run)(void *argument), void *argument);
