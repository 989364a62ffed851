#include "room/person.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static const char *const ANIMALS[] = {"Heron",     "Otter",   "Newt",  "Kingfisher", "Frog",   "Swan",
                                      "Dragonfly", "Beaver",  "Carp",  "Duck",       "Turtle", "Crane",
                                      "Minnow",    "Moorhen", "Snail", "Wren",       "Vole"};
static const struct {
    const char *name;
    uint32_t color;
} HUES[] = {{"Blue", 0x2b5fb4},  {"Red", 0xc0392b},  {"Green", 0x2e7d32}, {"Violet", 0x7048a8},
            {"Amber", 0xa05a00}, {"Teal", 0x00747a}, {"Rose", 0xb8336a},  {"Slate", 0x4a5870}};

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

bool person_is_pupil(const struct person *person)
{
    return person->record.role == ROLE_PAINTER || person->record.role == ROLE_VIEWER;
}

bool person_has_token(const struct person *person)
{
    return person->record.token_hash[0] != '\0';
}

bool person_is_unnamed(const struct person *person)
{
    char name[NAME_SIZE];
    person_default_name(person->record.id, name);
    return strcmp(name, person->record.name) == 0;
}

json_t *person_describe(const struct person *person)
{
    const struct person_record *record = &person->record;
    return json_pack("{si ss so ss so* so* so*}", "person", record->id, "name", record->name, "color",
                     person_color_to_json(record->color), "role", ROLE_NAMES[record->role], "unnamed",
                     person_is_unnamed(person) ? json_true() : NULL, "picked",
                     person->picked_name ? json_true() : NULL, "appointed",
                     record->appointed ? json_true() : NULL);
}
