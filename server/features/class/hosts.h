// A room's hosts and its host key. When the key is replaced, other hosts who joined with the old key lose
// their access, and appointed hosts become painters again (protocol/class.md).
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def HOST_MESSAGES[];

bool hosts_match_key(const struct room *room, const char *key);
// Whether `name` could be mistaken for the name of one of the hosts.
bool hosts_have_name(const struct room *room, const char *name);

// The value of RULE_HOST_KEY_CHECK for the room's present key.
uint32_t hosts_digest_key(const struct data_dir *data_dir, const struct room_record *room);
// As a room opens: if its key has changed with the server's secret, ends its hosts and projectors.
void hosts_check_key(struct room *room);
// Call it before any room opens, when the server's secret has changed. A room file of version 1 has no digest
// from which to detect the change, so this stores a digest that matches no key. It blocks.
void hosts_invalidate_keys(const struct data_dir *data_dir);
