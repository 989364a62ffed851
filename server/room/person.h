// People's tokens, first names and colours.
#pragma once

#include "store/records.h"

enum { TOKEN_SIZE = 23 }; // 128 bits as URL-safe base64; host keys too

void keys_new_token(char token[TOKEN_SIZE]);
// Only this is stored, so a copy of a room file lets nobody in.
void keys_hash_token(const char *token, char hash[TOKEN_HASH_SIZE]);

void person_default_name(uint32_t person, char name[NAME_SIZE]);
// People's colours are 0xrrggbb, from a few that are dark enough to carry white text.
uint32_t person_default_color(uint32_t person);
bool person_color_is_valid(double color);
// Both give new references.
json_t *person_color_to_json(uint32_t color);
json_t *person_colors_to_json(void);
