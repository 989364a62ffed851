// The text messages that a room sends (protocol/wire.md).
#pragma once

#include "room/request.h"
#include "room/room.h"

void tell_welcome(const struct member *member, const char *token);
// To one member, or with NULL to all.
void tell_sheets(const struct room *room, const struct member *member);
// The sheet that the member now watches.
void tell_sheet(const struct member *member);
// `event` is 0 unless an event was refused.
void tell_refusal(const struct member *member, const char *reason, const char *text, uint32_t event);
void tell_close(const struct services *services, uint64_t connection, enum close_code code,
                const char *reason);
// Tells hosts whether saving works.
void tell_storage(const struct room *room);

// Each of these clears the flag or the time that asked for it.
void tell_status(const struct room *room, struct easel *easel);
void tell_cursors(const struct room *room, struct easel *easel);
void tell_people(struct room *room);
// Changes are gathered for a moment, so that a class joining at once makes few lists.
void tell_people_soon(struct room *room);
