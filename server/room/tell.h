// The text messages that a room sends (protocol/wire.md).
#pragma once

#include "room/request.h"
#include "room/room.h"

// Who a message is for. What is left out does not narrow it.
struct audience {
    const struct member *member;
    const struct easel *easel;
    bool hosts;
    enum out_message_type type;
    enum out_message_topic topic; // of a OUT_NEWEST_TEXT
};

// Both release the message.
void tell(const struct room *room, struct audience audience, json_t *message);
void tell_member(const struct member *member, json_t *message);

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

// Each of these clears the flag that asked for it.
void tell_status(const struct room *room, struct easel *easel);
void tell_cursors(const struct room *room, struct easel *easel);
