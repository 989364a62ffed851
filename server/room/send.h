// The text messages that a room sends (protocol/wire.md).
#pragma once

#include "api/client_message.h"
#include "base/sentence.h"
#include "room/room.h"

// Who a message is for. What is left out does not narrow it.
struct audience {
    const struct session *session;
    const struct live_sheet *live;
    bool hosts;
    enum out_message_type type;
    enum out_message_topic topic; // of an OUT_NEWEST_TEXT
};

// Both release the message.
void send_to(const struct room *room, struct audience audience, json_t *message);
void send_to_session(const struct session *session, json_t *message);

// To one session, or with NULL to all.
void send_sheets(const struct room *room, const struct session *session);
// The sheet that the session now watches. Takes the list of ops that it may send there.
void send_sheet(const struct session *session, json_t *ops);
// `event` is 0 unless an event was refused.
void send_refusal(const struct session *session, const char *reason, const struct error *why, uint32_t event);
void send_close(const struct server *server, uint64_t connection, enum close_code code, enum sentence reason);
// Tells hosts whether saving works.
void send_storage(const struct room *room);
// Unless the sheet has loaded normally, warns one host of that, or with NULL all hosts.
void send_load_warning(const struct room *room, const struct live_sheet *live, const struct session *host);

// Sends the sheet's status and cursors if they have changed and it is time. Returns when to call again.
int64_t send_changes(const struct room *room, struct live_sheet *live, int64_t now_us);
