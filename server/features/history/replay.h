// A replay in a room: a live sheet that shows what a player (history/player.h) draws. See
// protocol/history.md.
#pragma once

#include "api/client_message.h"
#include "room/background_task.h"

void replay_open(struct session *session, const struct client_message *message);
void replay_steer(struct session *session, const struct client_message *message);
// Ends the session's own, if it has one.
void replay_end(struct session *session);
void replays_end_for_source(struct room *room, const struct live_sheet *source);
// Shows what the players have drawn, and tells their viewers.
void replays_run(struct room *room);

// The sheet that the message's key "sheet" names, or the source of the replay that it names. If there is
// none, the session is told.
struct live_sheet *replay_source_named(const struct session *session, const struct client_message *message);
