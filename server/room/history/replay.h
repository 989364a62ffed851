// A replay as its room holds it: an easel with a screen, fed by a player (protocol/history.md).
#pragma once

#include "room/history/chore.h"
#include "room/request.h"

void replay_open(struct member *member, const struct request *request);
void replay_steer(struct member *member, const struct request *request);
// Ends the member's own, if it has one.
void replay_end(struct member *member);
void replays_end_of(struct room *room, const struct easel *source);
// Shows what the players have drawn, and tells their viewers.
void replays_run(struct room *room);

// What it plays: its source's record, branch and end.
const struct chore *replay_chore(const struct replay *replay);
// The sheet that the request's key "sheet" names, or the source of the replay that it names. If there is
// none, the member is told.
struct easel *replay_source_named(const struct member *member, const struct request *request);
