// Answers the messages `timeline` and `who_painted`: a sheet's versions, and who painted where
// (protocol/history.md).
#pragma once

#include "api/client_message.h"
#include "room/room.h"

void timeline_answer(struct session *session, const struct client_message *message);
void timeline_send_viewers(struct room *room, struct live_sheet *live);
void timeline_answer_who_painted(struct session *host, const struct client_message *message);
