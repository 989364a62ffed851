// Ids, codes, tokens, keys and first names.
#pragma once

#include "store/folder.h"
#include "store/records.h"

enum { TOKEN_SIZE = 23 }; // 128 bits as URL-safe base64; host keys too

// A new id and code. Both start with the letter of the node that holds the room.
struct room_record identity_new_room(void);
void identity_new_token(char token[TOKEN_SIZE]);
// Only this is stored, so a copy of a room file lets nobody in.
void identity_hash_token(const char *token, char hash[TOKEN_HASH_SIZE]);
void identity_host_key(const struct folder *folder, const char *room_id, char key[TOKEN_SIZE]);
bool identity_is_host_key(const struct folder *folder, const char *room_id, const char *key);

void identity_default_name(uint32_t person, char name[NAME_SIZE]);
// "#rrggbb", dark enough to carry white text.
const char *identity_color(uint32_t person);
