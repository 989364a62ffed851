#include "features/class/seating.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "features/class/handouts.h"
#include "features/class/people.h"
#include "features/class/rules.h"
#include "features/class/sheets.h"
#include "room/class_layout.h"
#include "room/roster.h"
#include "room/send.h"
#include "room/session_lifecycle.h"
#include "room/sheet_list.h"

enum { MAX_GROUPS = 16 };

void seating_unseat(const struct room *room, struct person *person)
{
    person->record.round = room->record.rules[RULE_ROUND] - 1;
}

static bool is_seated(const struct room *room, const struct person *person)
{
    return person->record.round == room->record.rules[RULE_ROUND];
}

static bool is_current_group(const struct room *room, const struct live_sheet *live)
{
    return live && live->record.group && live->record.id > room->record.rules[RULE_GROUPS_AFTER];
}

// Those who are away count too, since they may be back in a moment.
static struct live_sheet *smallest_group(const struct room *room)
{
    struct live_sheet *smallest = NULL;
    int fewest = INT_MAX;
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!is_current_group(room, live))
            continue;
        int count = 0;
        for (const struct person *person = room->people; person; person = person->next)
            count += person_is_pupil(person) && person->record.group_sheet == live->record.id;
        if (count < fewest)
            smallest = live, fewest = count;
    }
    return smallest;
}

static bool needs_own_sheet(const struct room *room, const struct person *person, uint32_t after)
{
    return person->record.role == ROLE_PAINTER && !layout_own_sheet(room, person, after);
}

bool seating_owes_sheet(const struct room *room, const struct person *person)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_EACH && needs_own_sheet(room, person, rules[RULE_OWN_AFTER]);
}

static struct sheet_template blank_template(struct live_sheet *live)
{
    const struct sheet_spec *spec = &live->record.spec;
    const struct sheet_traits *traits = &spec->kind->traits;
    if (traits->own_sheet_width == 0)
        return (struct sheet_template){live, spec->width, spec->height};
    return (struct sheet_template){live, traits->own_sheet_width, traits->own_sheet_height};
}

// If the sheet that was being copied has been removed, no other is copied in its place.
static struct sheet_template own_template(const struct room *room)
{
    const uint32_t *rules = room->record.rules;
    struct live_sheet *live = layout_class_sheet(room);
    if (!rules[RULE_OWN_WIDTH] && live->record.id != rules[RULE_CLASS_SHEET])
        return blank_template(live);
    return (struct sheet_template){live, (int)rules[RULE_OWN_WIDTH], (int)rules[RULE_OWN_HEIGHT]};
}

static bool make_group(struct room *room, struct sheet_template template, int number, struct error *error)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "Group %d", number);
    struct live_sheet *live = sheets_make_from(room, template, name, error);
    if (live) {
        live->record.group = true;
        handouts_add_sheet(room, live);
        sheets_announce(room, live);
    }
    return live;
}

static void make_own_sheet(struct room *room, const struct person *person)
{
    struct error error;
    struct live_sheet *live = sheets_make_from(room, own_template(room), person->record.name, &error);
    if (live) {
        live->record.owner = person->record.id;
        live->unused = true;
        handouts_add_sheet(room, live);
        sheets_announce(room, live);
        return;
    }
    error_set_code(&error, NO_OWN_SHEET, person->record.name, &error);
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->person->record.role == ROLE_HOST)
            send_refusal(session, "limit", &error, 0);
}

static void move(struct room *room, struct person *person, struct live_sheet *live)
{
    person->record.round = room->record.rules[RULE_ROUND];
    roster_person_changed(room, person);
    for (struct session *session = room->sessions; session; session = session->next)
        if (session->person == person && session->live != live)
            session_watch(session, live);
}

static void seat(struct room *room, struct person *person)
{
    const uint32_t *rules = room->record.rules;
    if (seating_owes_sheet(room, person))
        make_own_sheet(room, person);
    if (rules[RULE_LAYOUT] == LAYOUT_GROUPS &&
        !is_current_group(room, room_find_sheet(room, person->record.group_sheet))) {
        if (!smallest_group(room)) // the host has removed the last
            make_group(room, blank_template(layout_class_sheet(room)), 1, &(struct error){0});
        const struct live_sheet *group = smallest_group(room);
        person->record.group_sheet = group ? group->record.id : 0;
    }
    move(room, person, layout_home(room, person));
}

struct live_sheet *seating_on_arrival(struct room *room, struct person *person, struct live_sheet *previous)
{
    if (person_is_pupil(person) && !is_seated(room, person))
        seat(room, person);
    else if (previous && person->record.role != ROLE_PROJECTOR)
        return previous;
    return layout_home(room, person);
}

// One new sheet a call, so that thirty of them hold up no tick.
int64_t seating_run(struct room *room)
{
    uint32_t *rules = room->record.rules, last_sheet_id = room->last_sheet_id;
    if (rules[RULE_PROJECTED] && !room_find_sheet(room, rules[RULE_PROJECTED])) {
        rules[RULE_PROJECTED] = 0;
        rules_announce(room);
    }
    for (struct session *session = room->sessions; session; session = session->next) {
        struct person *person = session->person;
        if (room->last_sheet_id != last_sheet_id)
            return 0;
        if (person_is_pupil(person) && !is_seated(room, person))
            seat(room, person);
        else if (person->record.role == ROLE_PROJECTOR && session->live != layout_home(room, person))
            session_watch(session, layout_home(room, person));
    }
    return CLOCK_NEVER;
}

void seating_rename_sheets(struct room *room, const struct person *person, const char *name)
{
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        if (live->record.owner == person->record.id && strcmp(live->record.name, person->record.name) == 0)
            sheets_rename(room, live, name);
}

static bool is_unused(const struct live_sheet *live)
{
    return live->fresh || live->unused;
}

// A pupil who already has a sheet stays on it, so the newer one then only takes their name.
void seating_pass_on_sheet(struct room *room, const struct person *from, const struct person *to)
{
    struct live_sheet *own = layout_own_sheet(room, from, 0);
    if (!own || is_unused(own))
        return;
    if (!layout_own_sheet(room, to, room->record.rules[RULE_OWN_AFTER]))
        own->record.owner = to->record.id;
    sheets_rename(room, own, to->record.name);
}

void seating_vacate(struct room *room, const struct live_sheet *live)
{
    if (!live->record.owner && !live->record.group)
        return;
    for (struct person *person = room->people; person; person = person->next) {
        if (person_is_pupil(person) && layout_home(room, person) == live) {
            seating_unseat(room, person);
            roster_person_changed(room, person);
        }
    }
}

void seating_drop_unused_sheet(struct room *room, const struct person *person)
{
    struct live_sheet *own = layout_own_sheet(room, person, 0);
    if (own && is_unused(own))
        sheets_remove(room, own);
}

static void begin_round(struct room *room, enum layout layout)
{
    room->record.rules[RULE_LAYOUT] = layout;
    room->record.rules[RULE_ROUND]++;
    rules_announce(room);
}

void seating_gather(struct room *room, const struct live_sheet *live)
{
    room->record.rules[RULE_CLASS_SHEET] = live->record.id;
    begin_round(room, LAYOUT_TOGETHER);
}

static void gather(struct session *host, const struct client_message *message)
{
    struct live_sheet *live = room_find_requested_sheet(host, message);
    if (!live)
        return;
    seating_gather(host->room, live);
    if (host->live != live)
        session_watch(host, live);
}

static struct sheet_template read_template(const struct session *host, const struct client_message *message)
{
    if (message_integer(message, "copy"))
        return (struct sheet_template){.live = host->live};
    struct sheet_template blank = blank_template(host->live);
    int width = (int)message_integer(message, "width"), height = (int)message_integer(message, "height");
    return (struct sheet_template){host->live, width ? width : blank.width, height ? height : blank.height};
}

static bool make_groups(struct room *room, struct sheet_template template, int count, struct error *error)
{
    if (!sheets_can_make(room, template, count, error))
        return false;
    room->record.rules[RULE_GROUPS_AFTER] = room->last_sheet_id;
    for (int number = 1; number <= count; number++)
        if (!make_group(room, template, number, error))
            return false;
    return true;
}

static void split_into_groups(struct session *host, const struct client_message *message)
{
    int count = (int)message_integer(message, "count");
    struct error error = *SENTENCE(NO_GROUPS);
    if (count ? make_groups(host->room, read_template(host, message), count, &error)
              : smallest_group(host->room) != NULL)
        begin_round(host->room, LAYOUT_GROUPS);
    else
        send_refusal(host, "limit", &error, 0);
}

// Pupils may have several pages open, so this can count too many, but never too few.
static int count_sheets_needed(const struct room *room, uint32_t after)
{
    int count = 0;
    for (const struct session *session = room->sessions; session; session = session->next)
        count += needs_own_sheet(room, session->person, after);
    return count;
}

// Sending the class back to its sheets goes on with the same hand-out, whatever the host has open by then.
static struct sheet_template read_own_template(const struct session *host,
                                               const struct client_message *message)
{
    const uint32_t *rules = host->room->record.rules;
    struct live_sheet *earlier = room_find_sheet(host->room, rules[RULE_OWN_PATTERN]);
    if (!earlier || message_integer(message, "fresh") || message_has(message, "copy") ||
        message_has(message, "width") || message_has(message, "height"))
        return read_template(host, message);
    return (struct sheet_template){earlier, (int)rules[RULE_OWN_WIDTH], (int)rules[RULE_OWN_HEIGHT]};
}

static void give_a_sheet_each(struct session *host, const struct client_message *message)
{
    struct room *room = host->room;
    uint32_t *rules = room->record.rules;
    uint32_t after = message_integer(message, "fresh") ? room->last_sheet_id : rules[RULE_OWN_AFTER];
    struct sheet_template template = read_own_template(host, message);
    struct error error;
    if (!sheets_can_make(room, template, count_sheets_needed(room, after), &error)) {
        send_refusal(host, "limit", &error, 0);
        return;
    }
    rules[RULE_CLASS_SHEET] = rules[RULE_OWN_PATTERN] = template.live->record.id;
    rules[RULE_OWN_AFTER] = after;
    rules[RULE_OWN_WIDTH] = template.width;
    rules[RULE_OWN_HEIGHT] = template.height;
    begin_round(room, LAYOUT_EACH);
}

static void place(struct session *host, const struct client_message *message)
{
    struct person *person = find_requested_person(host, message, "person");
    struct live_sheet *live = person ? room_find_requested_sheet(host, message) : NULL;
    if (!live)
        return;
    if (live->record.group)
        person->record.group_sheet = live->record.id;
    move(host->room, person, live);
}

#define TEMPLATE_KEYS                                                             \
    {"copy", .type = EVENT_FLAG}, {"width", EVENT_INTEGER, .min = 1, .max = 1e6}, \
    {                                                                             \
        "height", EVENT_INTEGER, .min = 1, .max = 1e6                             \
    }

const struct message_def SEATING_MESSAGES[] = {
    {"gather", ROLE_HOST, gather, .keys = {MESSAGE_ID_KEY("sheet")}},
    {"groups", ROLE_HOST, split_into_groups,
     .keys = {{"count", EVENT_INTEGER, .min = 2, .max = MAX_GROUPS}, TEMPLATE_KEYS},
     .needs = NEEDS_OPEN_SHEET},
    {"each", ROLE_HOST, give_a_sheet_each, .keys = {{"fresh", .type = EVENT_FLAG}, TEMPLATE_KEYS},
     .needs = NEEDS_OPEN_SHEET},
    {"place", ROLE_HOST, place, .keys = {MESSAGE_ID_KEY("person"), MESSAGE_ID_KEY("sheet")}},
    {0},
};
