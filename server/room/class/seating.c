#include "room/class/seating.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "room/class/people.h"
#include "room/class/rules.h"
#include "room/class/sheets.h"
#include "room/member.h"
#include "room/tell.h"

enum layout { LAYOUT_TOGETHER, LAYOUT_GROUPS, LAYOUT_EACH }; // stored as these numbers
enum { MAX_GROUPS = 16 };
enum { BLANK_INK_WIDTH = 1280, BLANK_INK_HEIGHT = 720 }; // fills a tablet, and thirty fit a laptop's memory

const char *seating_layout_name(const struct room *room)
{
    uint32_t layout = room->record.rules[RULE_LAYOUT];
    return layout == LAYOUT_EACH ? "each" : layout == LAYOUT_GROUPS ? "groups" : "together";
}

uint32_t seating_layout_after(const struct room *room)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_EACH     ? rules[RULE_OWN_AFTER]
           : rules[RULE_LAYOUT] == LAYOUT_GROUPS ? rules[RULE_GROUPS_AFTER]
                                                 : 0;
}

static struct easel *class_sheet(const struct room *room)
{
    struct easel *easel = room_find_easel(room, room->record.rules[RULE_CLASS_SHEET]);
    if (!easel)
        for (easel = room->easels; easel->replay;)
            easel = easel->next;
    return easel;
}

bool seating_is_gathered_on(const struct room *room, const struct easel *easel)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_TOGETHER && class_sheet(room) == easel;
}

bool seating_is_pattern(const struct room *room, const struct easel *easel)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_EACH && !rules[RULE_OWN_WIDTH] && !easel->record.owner &&
           rules[RULE_CLASS_SHEET] == easel->record.id;
}

void seating_unseat(const struct room *room, struct person *person)
{
    person->record.round = room->record.rules[RULE_ROUND] - 1;
}

static bool is_seated(const struct room *room, const struct person *person)
{
    return person->record.round == room->record.rules[RULE_ROUND];
}

static bool is_current_group(const struct room *room, const struct easel *easel)
{
    return easel && easel->record.group && easel->record.id > room->record.rules[RULE_GROUPS_AFTER];
}

struct easel *seating_own_sheet(const struct room *room, const struct person *person, uint32_t after)
{
    struct easel *own = NULL;
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        if (easel->record.owner == person->record.id && easel->record.id > after && !easel->replay)
            own = easel;
    return own;
}

struct easel *seating_home(const struct room *room, const struct person *person)
{
    const uint32_t *rules = room->record.rules;
    struct easel *home = NULL;
    if (person->record.role == ROLE_PROJECTOR)
        home = room_find_easel(room, rules[RULE_PROJECTED] ? rules[RULE_PROJECTED] : room->hosts_sheet);
    else if (people_is_pupil(person) && rules[RULE_LAYOUT] == LAYOUT_GROUPS)
        home = room_find_easel(room, person->record.group_sheet);
    else if (people_is_pupil(person) && rules[RULE_LAYOUT] == LAYOUT_EACH)
        home = seating_own_sheet(room, person, rules[RULE_OWN_AFTER]);
    return home ? home : class_sheet(room);
}

// Those who are away count too, since they may be back in a moment.
static struct easel *smallest_group(const struct room *room)
{
    struct easel *smallest = NULL;
    int fewest = INT_MAX;
    for (struct easel *easel = room->easels; easel; easel = easel->next) {
        if (!is_current_group(room, easel))
            continue;
        int count = 0;
        for (const struct person *person = room->people; person; person = person->next)
            count += people_is_pupil(person) && person->record.group_sheet == easel->record.id;
        if (count < fewest)
            smallest = easel, fewest = count;
    }
    return smallest;
}

static bool needs_own_sheet(const struct room *room, const struct person *person, uint32_t after)
{
    return person->record.role == ROLE_PAINTER && !seating_own_sheet(room, person, after);
}

bool seating_owes_sheet(const struct room *room, const struct person *person)
{
    const uint32_t *rules = room->record.rules;
    return rules[RULE_LAYOUT] == LAYOUT_EACH && needs_own_sheet(room, person, rules[RULE_OWN_AFTER]);
}

static struct pattern blank_pattern(struct easel *easel)
{
    const struct sheet_spec *spec = &easel->record.spec;
    return spec->kind->moves_everywhere ? (struct pattern){easel, spec->width, spec->height}
                                        : (struct pattern){easel, BLANK_INK_WIDTH, BLANK_INK_HEIGHT};
}

// If the sheet that was being copied has been removed, no other is copied in its place.
static struct pattern own_pattern(const struct room *room)
{
    const uint32_t *rules = room->record.rules;
    struct easel *easel = class_sheet(room);
    if (!rules[RULE_OWN_WIDTH] && easel->record.id != rules[RULE_CLASS_SHEET])
        return blank_pattern(easel);
    return (struct pattern){easel, (int)rules[RULE_OWN_WIDTH], (int)rules[RULE_OWN_HEIGHT]};
}

static bool make_group(struct room *room, struct pattern pattern, int number, struct error *error)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "Group %d", number);
    struct easel *easel = sheets_make_from(room, pattern, name, error);
    if (easel) {
        easel->record.group = true;
        sheets_announce(room, easel);
    }
    return easel;
}

static void make_own_sheet(struct room *room, const struct person *person)
{
    struct error error;
    struct easel *easel = sheets_make_from(room, own_pattern(room), person->record.name, &error);
    if (easel) {
        easel->record.owner = person->record.id;
        easel->unused = true;
        sheets_announce(room, easel);
        return;
    }
    error_set(&error, "%s has no sheet of their own. %s", person->record.name, error.text);
    for (const struct member *member = room->members; member; member = member->next)
        if (member->person->record.role == ROLE_HOST)
            tell_refusal(member, "limit", error.text, 0);
}

static void move(struct room *room, struct person *person, struct easel *easel)
{
    person->record.round = room->record.rules[RULE_ROUND];
    people_changed(room, person);
    for (struct member *member = room->members; member; member = member->next)
        if (member->person == person && member->easel != easel)
            member_watch(member, easel);
}

static void seat(struct room *room, struct person *person)
{
    const uint32_t *rules = room->record.rules;
    if (seating_owes_sheet(room, person))
        make_own_sheet(room, person);
    if (rules[RULE_LAYOUT] == LAYOUT_GROUPS &&
        !is_current_group(room, room_find_easel(room, person->record.group_sheet))) {
        if (!smallest_group(room)) // the host has removed the last
            make_group(room, blank_pattern(class_sheet(room)), 1, &(struct error){0});
        const struct easel *group = smallest_group(room);
        person->record.group_sheet = group ? group->record.id : 0;
    }
    move(room, person, seating_home(room, person));
}

struct easel *seating_on_arrival(struct room *room, struct person *person, struct easel *wish)
{
    if (people_is_pupil(person) && !is_seated(room, person))
        seat(room, person);
    else if (wish && person->record.role != ROLE_PROJECTOR)
        return wish;
    return seating_home(room, person);
}

// One new sheet a call, so that thirty of them hold up no tick.
int64_t seating_run(struct room *room)
{
    uint32_t *rules = room->record.rules, last_sheet_id = room->last_sheet_id;
    if (rules[RULE_PROJECTED] && !room_find_easel(room, rules[RULE_PROJECTED])) {
        rules[RULE_PROJECTED] = 0;
        rules_announce(room);
    }
    for (struct member *member = room->members; member; member = member->next) {
        struct person *person = member->person;
        if (room->last_sheet_id != last_sheet_id)
            return 0;
        if (people_is_pupil(person) && !is_seated(room, person))
            seat(room, person);
        else if (person->record.role == ROLE_PROJECTOR && member->easel != seating_home(room, person))
            member_watch(member, seating_home(room, person));
    }
    return CLOCK_NEVER;
}

void seating_rename_sheets(struct room *room, const struct person *person, const char *name)
{
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        if (easel->record.owner == person->record.id && !easel->replay &&
            strcmp(easel->record.name, person->record.name) == 0)
            sheets_rename(room, easel, name);
}

static bool is_unused(const struct easel *easel)
{
    return easel->fresh || easel->unused;
}

// A pupil who already has a sheet stays on it, so the newer one then only takes their name.
void seating_pass_on_sheet(struct room *room, const struct person *from, const struct person *to)
{
    struct easel *own = seating_own_sheet(room, from, 0);
    if (!own || is_unused(own))
        return;
    if (!seating_own_sheet(room, to, room->record.rules[RULE_OWN_AFTER]))
        own->record.owner = to->record.id;
    sheets_rename(room, own, to->record.name);
}

void seating_vacate(struct room *room, const struct easel *easel)
{
    if (!easel->record.owner && !easel->record.group)
        return;
    for (struct person *person = room->people; person; person = person->next) {
        if (people_is_pupil(person) && seating_home(room, person) == easel) {
            seating_unseat(room, person);
            people_changed(room, person);
        }
    }
}

void seating_drop_unused_sheet(struct room *room, const struct person *person)
{
    struct easel *own = seating_own_sheet(room, person, 0);
    if (own && is_unused(own))
        sheets_remove(room, own);
}

static void begin_round(struct room *room, enum layout layout)
{
    room->record.rules[RULE_LAYOUT] = layout;
    room->record.rules[RULE_ROUND]++;
    rules_announce(room);
}

void seating_gather(struct room *room, const struct easel *easel)
{
    room->record.rules[RULE_CLASS_SHEET] = easel->record.id;
    begin_round(room, LAYOUT_TOGETHER);
}

static void gather(struct member *host, const struct request *request)
{
    struct easel *easel = sheets_named(host, request);
    if (!easel)
        return;
    seating_gather(host->room, easel);
    if (host->easel != easel)
        member_watch(host, easel);
}

static struct pattern read_pattern(const struct member *host, const struct request *request)
{
    if (verb_integer(request, "copy"))
        return (struct pattern){.easel = host->easel};
    struct pattern blank = blank_pattern(host->easel);
    int width = (int)verb_integer(request, "width"), height = (int)verb_integer(request, "height");
    return (struct pattern){host->easel, width ? width : blank.width, height ? height : blank.height};
}

static bool make_groups(struct room *room, struct pattern pattern, int count, struct error *error)
{
    if (!sheets_can_make(room, pattern, count, error))
        return false;
    room->record.rules[RULE_GROUPS_AFTER] = room->last_sheet_id;
    for (int number = 1; number <= count; number++)
        if (!make_group(room, pattern, number, error))
            return false;
    return true;
}

static void split_into_groups(struct member *host, const struct request *request)
{
    int count = (int)verb_integer(request, "count");
    struct error error = {"There are no groups yet. Say how many you want."};
    if (count ? make_groups(host->room, read_pattern(host, request), count, &error)
              : smallest_group(host->room) != NULL)
        begin_round(host->room, LAYOUT_GROUPS);
    else
        tell_refusal(host, "limit", error.text, 0);
}

// Pupils may have several pages open, so this can count too many, but never too few.
static int count_sheets_needed(const struct room *room, uint32_t after)
{
    int count = 0;
    for (const struct member *member = room->members; member; member = member->next)
        count += needs_own_sheet(room, member->person, after);
    return count;
}

// Sending the class back to its sheets goes on with the same hand-out, whatever the host has open by then.
static struct pattern read_own_pattern(const struct member *host, const struct request *request)
{
    const uint32_t *rules = host->room->record.rules;
    struct easel *earlier = room_find_easel(host->room, rules[RULE_OWN_PATTERN]);
    if (!earlier || verb_integer(request, "fresh") || verb_gives(request, "copy") ||
        verb_gives(request, "width") || verb_gives(request, "height"))
        return read_pattern(host, request);
    return (struct pattern){earlier, (int)rules[RULE_OWN_WIDTH], (int)rules[RULE_OWN_HEIGHT]};
}

static void give_a_sheet_each(struct member *host, const struct request *request)
{
    struct room *room = host->room;
    uint32_t *rules = room->record.rules;
    uint32_t after = verb_integer(request, "fresh") ? room->last_sheet_id : rules[RULE_OWN_AFTER];
    struct pattern pattern = read_own_pattern(host, request);
    struct error error;
    if (!sheets_can_make(room, pattern, count_sheets_needed(room, after), &error)) {
        tell_refusal(host, "limit", error.text, 0);
        return;
    }
    rules[RULE_CLASS_SHEET] = rules[RULE_OWN_PATTERN] = pattern.easel->record.id;
    rules[RULE_OWN_AFTER] = after;
    rules[RULE_OWN_WIDTH] = pattern.width;
    rules[RULE_OWN_HEIGHT] = pattern.height;
    begin_round(room, LAYOUT_EACH);
}

static void place(struct member *host, const struct request *request)
{
    struct person *person = people_named(host, request, "person");
    struct easel *easel = person ? sheets_named(host, request) : NULL;
    if (!easel)
        return;
    if (easel->record.group)
        person->record.group_sheet = easel->record.id;
    move(host->room, person, easel);
}

#define PATTERN_KEYS                                                              \
    {"copy", .type = EVENT_FLAG}, {"width", EVENT_INTEGER, .min = 1, .max = 1e6}, \
    {                                                                             \
        "height", EVENT_INTEGER, .min = 1, .max = 1e6                             \
    }

const struct verb SEATING_VERBS[] = {
    {"gather", ROLE_HOST, gather, .keys = {VERB_ID("sheet")}},
    {"groups", ROLE_HOST, split_into_groups,
     .keys = {{"count", EVENT_INTEGER, .min = 2, .max = MAX_GROUPS}, PATTERN_KEYS}},
    {"each", ROLE_HOST, give_a_sheet_each, .keys = {{"fresh", .type = EVENT_FLAG}, PATTERN_KEYS}},
    {"place", ROLE_HOST, place, .keys = {VERB_ID("person"), VERB_ID("sheet")}},
    {0},
};
