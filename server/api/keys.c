#include "api/keys.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { KEY_BYTES = 16 };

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

void keys_new_token(char token[TOKEN_SIZE])
{
    uint8_t bytes[KEY_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2base64(token, TOKEN_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

void keys_hash_token(const char *token, char hash[TOKEN_HASH_SIZE])
{
    uint8_t bytes[TOKEN_HASH_SIZE / 2];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)token, strlen(token), NULL, 0);
    sodium_bin2hex(hash, TOKEN_HASH_SIZE, bytes, sizeof bytes);
}

static void derive(const struct data_dir *data_dir, enum role role, const char *place, uint32_t withdrawn,
                   char key[TOKEN_SIZE])
{
    char purpose[128];
    uint8_t bytes[KEY_BYTES];
    int length = snprintf(purpose, sizeof purpose, "%s of %s", ROLE_NAMES[role], place);
    if (withdrawn > 0)
        snprintf(purpose + length, sizeof purpose - length, " after %u", withdrawn);
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)purpose, strlen(purpose), data_dir->secret,
                       sizeof data_dir->secret);
    sodium_bin2base64(key, TOKEN_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

void keys_derive_owner(const struct data_dir *data_dir, char key[TOKEN_SIZE])
{
    derive(data_dir, ROLE_HOST, "the server", 0, key);
}

void keys_derive_host(const struct data_dir *data_dir, const char *room_id, uint32_t withdrawn,
                      char key[TOKEN_SIZE])
{
    derive(data_dir, ROLE_HOST, room_id, withdrawn, key);
}

void keys_derive_projector(const struct data_dir *data_dir, const struct room_record *room,
                           char key[TOKEN_SIZE])
{
    char place[ROOM_ID_SIZE + ROOM_CODE_SIZE];
    snprintf(place, sizeof place, "%s %s", room->id, room->code);
    derive(data_dir, ROLE_PROJECTOR, place, room->rules[RULE_PROJECTOR_KEYS], key);
}

static bool are_equal(const char expected[TOKEN_SIZE], const char *key)
{
    return strlen(key) == TOKEN_SIZE - 1 && sodium_memcmp(key, expected, TOKEN_SIZE - 1) == 0;
}

bool keys_match_owner(const struct data_dir *data_dir, const char *key)
{
    char expected[TOKEN_SIZE];
    keys_derive_owner(data_dir, expected);
    return are_equal(expected, key);
}

bool keys_match_host(const struct data_dir *data_dir, const char *room_id, uint32_t withdrawn,
                     const char *key)
{
    char expected[TOKEN_SIZE];
    keys_derive_host(data_dir, room_id, withdrawn, expected);
    return are_equal(expected, key);
}

bool keys_match_projector(const struct data_dir *data_dir, const struct room_record *room, const char *key)
{
    char expected[TOKEN_SIZE];
    keys_derive_projector(data_dir, room, expected);
    return are_equal(expected, key);
}
