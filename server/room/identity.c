#include "room/identity.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"

enum { TOKEN_BYTES = 16 };

static const char CODE_LETTERS[] = "ACDEFHJKMNPRTUVWXY347"; // no two that look alike on a projector
static const char ID_LETTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789";

static const char *const ANIMALS[] = {"Heron",     "Otter",   "Newt",  "Kingfisher", "Frog",   "Swan",
                                      "Dragonfly", "Beaver",  "Carp",  "Duck",       "Turtle", "Crane",
                                      "Minnow",    "Moorhen", "Snail", "Wren",       "Vole"};
static const struct {
    const char *name, *color;
} HUES[] = {{"Blue", "#2b5fb4"},  {"Red", "#c0392b"},  {"Green", "#2e7d32"}, {"Violet", "#7048a8"},
            {"Amber", "#a05a00"}, {"Teal", "#00747a"}, {"Rose", "#b8336a"},  {"Slate", "#4a5870"}};

static void fill_at_random(char *text, size_t size, char first, const char *letters)
{
    text[0] = first;
    for (size_t i = 1; i < size - 1; i++)
        text[i] = letters[randombytes_uniform(strlen(letters))];
    text[size - 1] = '\0';
}

struct room_record identity_new_room(void)
{
    struct room_record room = {.created = time(NULL)};
    fill_at_random(room.id, sizeof room.id, 'a', ID_LETTERS);
    fill_at_random(room.code, sizeof room.code, 'A', CODE_LETTERS);
    return room;
}

static void spell(const uint8_t bytes[TOKEN_BYTES], char token[TOKEN_SIZE])
{
    sodium_bin2base64(token, TOKEN_SIZE, bytes, TOKEN_BYTES, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

void identity_new_token(char token[TOKEN_SIZE])
{
    uint8_t bytes[TOKEN_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    spell(bytes, token);
}

void identity_hash_token(const char *token, char hash[TOKEN_HASH_SIZE])
{
    uint8_t bytes[TOKEN_HASH_SIZE / 2];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)token, strlen(token), NULL, 0);
    sodium_bin2hex(hash, TOKEN_HASH_SIZE, bytes, sizeof bytes);
}

void identity_host_key(const struct folder *folder, const char *room_id, char key[TOKEN_SIZE])
{
    char purpose[64];
    uint8_t bytes[TOKEN_BYTES];
    int length = snprintf(purpose, sizeof purpose, "host of %s", room_id);
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)purpose, length, folder->secret,
                       sizeof folder->secret);
    spell(bytes, key);
}

bool identity_is_host_key(const struct folder *folder, const char *room_id, const char *key)
{
    char expected[TOKEN_SIZE];
    identity_host_key(folder, room_id, expected);
    return strlen(key) == TOKEN_SIZE - 1 && sodium_memcmp(key, expected, TOKEN_SIZE - 1) == 0;
}

// The two counts share no factor, so every pair comes up before any repeats.
void identity_default_name(uint32_t person, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "%s %s", HUES[(person - 1) % COUNT_OF(HUES)].name,
             ANIMALS[(person - 1) % COUNT_OF(ANIMALS)]);
}

const char *identity_color(uint32_t person)
{
    return HUES[(person - 1) % COUNT_OF(HUES)].color;
}
