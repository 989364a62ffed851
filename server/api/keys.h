// Rooms' ids and codes, people's tokens, and the keys that derive from the server's secret and so can be
// printed again.
#pragma once

#include "store/data_dir.h"
#include "store/records.h"

enum { TOKEN_SIZE = 23 }; // 128 bits as URL-safe base64; keys too

// No two that look alike on a projector. The first letter of a code or an id names the room's node.
#define KEYS_CODE_LETTERS "ACDEFHJKMNPRTUVWXY347"

void keys_new_id(char node, char id[ROOM_ID_SIZE]);
void keys_new_code(char node, char code[ROOM_CODE_SIZE]);

void keys_new_token(char token[TOKEN_SIZE]);
// Only this is stored, so a copy of a room file lets nobody in.
void keys_hash_token(const char *token, char hash[TOKEN_HASH_SIZE]);

void keys_derive_owner(const struct data_dir *data_dir, char key[TOKEN_SIZE]);
// `withdrawn` counts the room's earlier host keys.
void keys_derive_host(const struct data_dir *data_dir, const char *room_id, uint32_t withdrawn,
                      char key[TOKEN_SIZE]);
// It also changes with the room's code, which a projector shows.
void keys_derive_projector(const struct data_dir *data_dir, const struct room_record *room,
                           char key[TOKEN_SIZE]);

// Each takes the same time however much of the key is right.
bool keys_match_owner(const struct data_dir *data_dir, const char *key);
bool keys_match_host(const struct data_dir *data_dir, const char *room_id, uint32_t withdrawn,
                     const char *key);
bool keys_match_projector(const struct data_dir *data_dir, const struct room_record *room, const char *key);
