// A person whom a room knows, their hands, and the names and colours that people start with.
#pragma once

#include "base/rate_limiter.h"
#include "store/records.h"

struct person {
    struct person_record record;
    bool unsaved;
    int64_t served_us; // the time spent on their messages (inbox.c)
    struct rate_limiter drops, renames;
    // The next two are not stored, so they are false again when the room is next opened.
    bool named_by_host;        // a host set their name
    bool picked_name;          // they chose their own name from the register
    int64_t joined_us;         // when they first came, or 0 if that was before the room was last opened
    int64_t expected_until_us; // a page that has been given their name is reconnecting until then
    bool token_unconfirmed;    // they have sent only "hello", and so may never have received their token
    struct person *next;
};

// One open page's numbering of events. It outlasts the page's connections.
struct hand {
    struct hand_record record;
    bool unsaved;
    bool has_cursor; // at x and y
    double x, y;
    struct hand *next;
};

bool person_is_pupil(const struct person *person);
// Whether they still have the name that the server picked.
bool person_is_unnamed(const struct person *person);
// A person without a token can never rejoin, and is kept only so that their marks have a name.
bool person_has_token(const struct person *person);
// A new reference to their entry in a list of people.
json_t *person_describe(const struct person *person);

void person_default_name(uint32_t person, char name[NAME_SIZE]);
// People's colours are 0xrrggbb, from a few that are dark enough to carry white text.
uint32_t person_default_color(uint32_t person);
bool person_color_is_valid(double color);
// Both return new references.
json_t *person_color_to_json(uint32_t color);
json_t *person_colors_to_json(void);
