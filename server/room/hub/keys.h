// A room's id and code, and the keys that derive from the server's secret and so can be printed again.
#pragma once

#include "room/class/identity.h"
#include "store/folder.h"

// No two that look alike on a projector. The first letter of a code or an id names the room's node.
#define KEYS_CODE_LETTERS "ACDEFHJKMNPRTUVWXY347"

void keys_new_id(char node, char id[ROOM_ID_SIZE]);
void keys_new_code(char node, char code[ROOM_CODE_SIZE]);

// The key for that role in that room. With no room, the key of the server's owner.
void keys_derive(const struct folder *folder, enum role role, const char *room_id, char key[TOKEN_SIZE]);
// Takes the same time however much of the key is right.
bool keys_match(const struct folder *folder, enum role role, const char *room_id, const char *key);

// A projector's key changes with the room's code, which a projector shows.
void keys_derive_projector(const struct folder *folder, const struct room_record *room, char key[TOKEN_SIZE]);
bool keys_match_projector(const struct folder *folder, const struct room_record *room, const char *key);
