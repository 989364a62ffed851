// A room's hosts and their key: withdrawing it ends every host that it made (protocol/class.md).
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def HOST_MESSAGES[];

bool hosts_match_key(const struct room *room, const char *key);
// Whether a reader would take it for the name of one of the hosts.
bool hosts_have_name(const struct room *room, const char *name);

// The value of RULE_HOST_KEY_CHECK for the room's present key.
uint32_t hosts_digest_key(const struct data_dir *data_dir, const struct room_record *room);
// As a room opens: if its key has changed with the server's secret, ends its hosts and projectors.
void hosts_check_key(struct room *room);
// Before any room opens. A file of version 1 has no digest to give the change away, so this writes it one
// that matches no key. It blocks.
void hosts_invalidate_keys(const struct data_dir *data_dir);
