#include "room/hub/keys.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { KEY_BYTES = 16, INVITATION_SIZE = ROOM_ID_SIZE + ROOM_CODE_SIZE };

static void fill_at_random(char *text, size_t size, int first, const char *letters)
{
    text[0] = (char)first;
    for (size_t i = 1; i < size - 1; i++)
        text[i] = letters[randombytes_uniform(strlen(letters))];
    text[size - 1] = '\0';
}

void keys_new_id(char node, char id[ROOM_ID_SIZE])
{
    fill_at_random(id, ROOM_ID_SIZE, tolower(node), "abcdefghijklmnopqrstuvwxyz0123456789");
}

void keys_new_code(char node, char code[ROOM_CODE_SIZE])
{
    fill_at_random(code, ROOM_CODE_SIZE, toupper(node), KEYS_CODE_LETTERS);
}

void keys_derive(const struct folder *folder, enum role role, const char *room_id, char key[TOKEN_SIZE])
{
    char purpose[128];
    uint8_t bytes[KEY_BYTES];
    snprintf(purpose, sizeof purpose, "%s of %s", ROLE_NAMES[role], room_id ? room_id : "the server");
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)purpose, strlen(purpose), folder->secret,
                       sizeof folder->secret);
    sodium_bin2base64(key, TOKEN_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

bool keys_match(const struct folder *folder, enum role role, const char *room_id, const char *key)
{
    char expected[TOKEN_SIZE];
    keys_derive(folder, role, room_id, expected);
    return strlen(key) == TOKEN_SIZE - 1 && sodium_memcmp(key, expected, TOKEN_SIZE - 1) == 0;
}

static void name_invitation(const struct room_record *room, char name[INVITATION_SIZE])
{
    snprintf(name, INVITATION_SIZE, "%s %s", room->id, room->code);
}

void keys_derive_projector(const struct folder *folder, const struct room_record *room, char key[TOKEN_SIZE])
{
    char invitation[INVITATION_SIZE];
    name_invitation(room, invitation);
    keys_derive(folder, ROLE_PROJECTOR, invitation, key);
}

bool keys_match_projector(const struct folder *folder, const struct room_record *room, const char *key)
{
    char invitation[INVITATION_SIZE];
    name_invitation(room, invitation);
    return keys_match(folder, ROLE_PROJECTOR, invitation, key);
}
