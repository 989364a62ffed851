#include "room/person.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { TOKEN_BYTES = 16 };

static const char *const ANIMALS[] = {"Heron",     "Otter",   "Newt",  "Kingfisher", "Frog",   "Swan",
                                      "Dragonfly", "Beaver",  "Carp",  "Duck",       "Turtle", "Crane",
                                      "Minnow",    "Moorhen", "Snail", "Wren",       "Vole"};
static const struct {
    const char *name;
    uint32_t color;
} HUES[] = {{"Blue", 0x2b5fb4},  {"Red", 0xc0392b},  {"Green", 0x2e7d32}, {"Violet", 0x7048a8},
            {"Amber", 0xa05a00}, {"Teal", 0x00747a}, {"Rose", 0xb8336a},  {"Slate", 0x4a5870}};

void keys_new_token(char token[TOKEN_SIZE])
{
    uint8_t bytes[TOKEN_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2base64(token, TOKEN_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

void keys_hash_token(const char *token, char hash[TOKEN_HASH_SIZE])
{
    uint8_t bytes[TOKEN_HASH_SIZE / 2];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)token, strlen(token), NULL, 0);
    sodium_bin2hex(hash, TOKEN_HASH_SIZE, bytes, sizeof bytes);
}

// The two counts share no factor, so every pair comes up before any repeats.
void person_default_name(uint32_t person, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "%s %s", HUES[(person - 1) % COUNT_OF(HUES)].name,
             ANIMALS[(person - 1) % COUNT_OF(ANIMALS)]);
}

uint32_t person_default_color(uint32_t person)
{
    return HUES[(person - 1) % COUNT_OF(HUES)].color;
}

bool person_color_is_valid(double color)
{
    for (int i = 0; i < COUNT_OF(HUES); i++)
        if (HUES[i].color == color)
            return true;
    return false;
}

json_t *person_color_to_json(uint32_t color)
{
    return json_sprintf("#%06x", color);
}

json_t *person_colors_to_json(void)
{
    json_t *colors = json_array();
    for (int i = 0; i < COUNT_OF(HUES); i++)
        json_array_append_new(colors, person_color_to_json(HUES[i].color));
    return colors;
}
