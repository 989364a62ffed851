#include "features/class/people.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "features/class/hosts.h"
#include "features/class/projectors.h"
#include "features/class/rules.h"
#include "features/class/seating.h"
#include "features/session/session_messages.h"
#include "room/autosave.h"
#include "room/person.h"
#include "room/send.h"

static const int64_t ROSTER_DELAY_US = 50 * US_PER_MS, ROSTER_DELAY_EACH_US = 4 * US_PER_MS,
                     LINK_CHECK_US = US_PER_S;
// Each may send everyone the list of sheets, so a flood of them would swamp the class's links.
static const struct rate RENAMES = {.burst = 20, .gap_us = 5 * US_PER_S};

struct person *room_find_person(const struct room *room, uint32_t id)
{
    struct person *person = room->people;
    while (person && person->record.id != id)
        person = person->next;
    return person;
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

struct person *find_requested_person(const struct session *session, const struct client_message *message,
                                     const char *key)
{
    struct person *person = room_find_person(session->room, message_integer(message, key));
    if (person && person_has_token(person))
        return person;
    send_refusal(session, "missing", "There is no such person.", 0);
    return NULL;
}

static struct session *find_session(const struct room *room, const struct person *person)
{
    struct session *session = room->sessions;
    while (session && session->person != person)
        session = session->next;
    return session;
}

bool room_has_session_of(const struct room *room, const struct person *person)
{
    return find_session(room, person) != NULL;
}

void roster_person_changed(struct room *room, struct person *person)
{
    person->unsaved = true;
    autosave_schedule(room);
    roster_send_soon(room);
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

static json_t *describe_session(const struct session *session)
{
    json_t *entry = person_describe(session->person);
    const char *link = session->away ? "away" : session->poor_link ? "poor" : "good";
    json_object_update_new(entry, json_pack("{si si ss}", "who", session->hand->record.who, "sheet",
                                            session->live->record.id, "link", link));
    return entry;
}

// Takes the list.
static void send_list(const struct room *room, struct audience audience, json_t *people)
{
    audience.type = OUT_NEWEST_TEXT;
    audience.topic = TOPIC_PEOPLE;
    send_to(room, audience,
            json_pack("{ss so si}", "type", "people", "people", people, "count", room->session_count));
}

static bool is_prominent(const struct session *session)
{
    return session->person->record.role == ROLE_HOST || session->hand->record.applied > 0;
}

// The whole list for each of a crowd would grow with the square of its size. So those who are not hosts hear
// only of themselves and of the first who are hosts or have painted.
static void send_short_lists(const struct room *room)
{
    json_t *prominent = json_array();
    const struct session *unlisted = room->sessions; // the first whom the list has no room for
    for (; unlisted && json_array_size(prominent) < ROOM_LARGE_SESSIONS; unlisted = unlisted->next)
        if (is_prominent(unlisted))
            json_array_append_new(prominent, describe_session(unlisted));
    bool past_the_list = false;
    for (const struct session *session = room->sessions; session; session = session->next) {
        past_the_list |= session == unlisted;
        if (session->person->record.role == ROLE_HOST)
            continue;
        json_t *people = json_copy(prominent);
        if (past_the_list || !is_prominent(session))
            json_array_append_new(people, describe_session(session));
        send_list(room, (struct audience){.session = session}, people);
    }
    json_decref(prominent);
}

static void send_people(const struct room *room)
{
    bool large = room->session_count > ROOM_LARGE_SESSIONS;
    json_t *people = json_array();
    for (const struct session *session = room->sessions; session; session = session->next)
        json_array_append_new(people, describe_session(session));
    send_list(room, (struct audience){.hosts = large}, people);
    if (large)
        send_short_lists(room);
}

void roster_send_soon(struct room *room)
{
    int64_t delay_us = ROSTER_DELAY_US + room->session_count * ROSTER_DELAY_EACH_US;
    room->roster_us = clock_earlier(room->roster_us, clock_now_us() + delay_us);
}

static void check_links(struct room *room, int64_t now_us)
{
    room->link_check_us = now_us + LINK_CHECK_US;
    for (struct session *session = room->sessions; session; session = session->next) {
        bool poor_link = !session->away && link_stats_is_poor(session->link_stats, now_us);
        if (poor_link != session->poor_link)
            roster_send_soon(room);
        session->poor_link = poor_link;
    }
}

int64_t roster_run(struct room *room, int64_t now_us)
{
    if (now_us >= room->link_check_us)
        check_links(room, now_us);
    if (now_us >= room->roster_us) {
        room->roster_us = CLOCK_NEVER;
        send_people(room);
    }
    return room->sessions ? clock_earlier(room->roster_us, room->link_check_us) : room->roster_us;
}

static void rename_to(struct room *room, struct person *person, const char *name)
{
    seating_rename_sheets(room, person, name);
    snprintf(person->record.name, sizeof person->record.name, "%s", name);
    roster_person_changed(room, person);
}

static const char *check_rename(const struct room *room, struct person *person, const char *name)
{
    if (person_is_pupil(person) && hosts_have_name(room, name))
        return "That is a host's name. Choose another.";
    if (person->named_by_host && person_is_pupil(person))
        return "The host has chosen your name. Ask them to change it.";
    return rate_limiter_take(&person->renames, RENAMES, clock_now_us())
               ? NULL
               : "That is a lot of names. Wait a moment before the next.";
}

static void set_own_name(struct session *session, const struct client_message *message)
{
    struct person *person = session->person;
    if (message_has(message, "color") && !person_color_is_valid(message_number(message, "color"))) {
        send_refusal(session, "limit", "Choose one of the colours on offer.", 0);
        return;
    }
    if (message_has(message, "color")) {
        person->record.color = message_integer(message, "color");
        roster_person_changed(session->room, person);
    }
    if (!message->name || strcmp(message->name, person->record.name) == 0)
        return;
    const char *refusal = check_rename(session->room, person, message->name);
    if (refusal)
        send_refusal(session, "limit", refusal, 0);
    else
        rename_to(session->room, person, message->name);
}

static void set_away(struct session *session, const struct client_message *message)
{
    session->away = message_integer(message, "away");
    session->room->link_check_us = clock_now_us() + LINK_CHECK_US; // time to acknowledge what it held back
    roster_send_soon(session->room);
}

static void rename_person(struct session *host, const struct client_message *message)
{
    struct person *person = find_requested_person(host, message, "person");
    if (!person)
        return;
    person->named_by_host = true;
    rename_to(host->room, person, message->name);
}

struct person *find_requested_other_person(const struct session *host, const struct client_message *message)
{
    struct person *person = find_requested_person(host, message, "person");
    if (person != host->person)
        return person;
    send_refusal(host, "limit", "You cannot do that to yourself. Another host can.", 0);
    return NULL;
}

void people_set_role(struct room *room, struct person *person, enum role role)
{
    if (role != person->record.role)
        person->record.appointed = role == ROLE_HOST;
    person->record.role = role;
    if (seating_owes_sheet(room, person))
        seating_unseat(room, person);
    roster_person_changed(room, person);
    if (role == ROLE_REMOVED && room->record.rules[RULE_PEN] == person->record.id)
        room->record.rules[RULE_PEN] = 0;
    rules_announce(room); // which also saves the role, and gives a new host the projector's key
}

static void set_role(struct session *host, const struct client_message *message)
{
    struct person *person = find_requested_other_person(host, message);
    if (person && person->record.role == ROLE_PROJECTOR)
        send_refusal(host, "limit", "A projector can only watch.", 0);
    else if (person)
        people_set_role(host->room, person, ROLE_VIEWER + message_integer(message, "role"));
}

void people_disconnect(struct room *room, const struct person *person, enum close_code code,
                       const char *reason)
{
    for (struct session *session; (session = find_session(room, person));)
        session_close(session, code, reason);
}

void people_end_token(struct room *room, struct person *person, enum close_code code, const char *reason)
{
    people_disconnect(room, person, code, reason);
    person->record.token_hash[0] = '\0';
    people_set_role(room, person, ROLE_REMOVED);
}

static void remove_person(struct session *host, const struct client_message *message)
{
    struct person *person = find_requested_other_person(host, message);
    if (person && person->record.role == ROLE_PROJECTOR) {
        projectors_remove(host->room, person);
    } else if (person) {
        people_disconnect(host->room, person, CLOSE_REMOVED, "the host has removed you from this room");
        people_set_role(host->room, person, ROLE_REMOVED);
    }
}

const struct message_def PEOPLE_MESSAGES[] = {
    {"name", ROLE_VIEWER, set_own_name, {{"color", .type = EVENT_COLOR}}, TEXT_OPTIONAL},
    {"away", ROLE_PROJECTOR, set_away, .keys = {{"away", EVENT_FLAG, .required = true}}},
    {"rename_person", ROLE_HOST, rename_person, {MESSAGE_ID_KEY("person")}, TEXT_REQUIRED},
    {"set_role", ROLE_HOST, set_role,
     .keys = {MESSAGE_ID_KEY("person"),
              {"role", EVENT_WORD, .required = true, .words = ROLE_NAMES + ROLE_VIEWER}}},
    {"remove_person", ROLE_HOST, remove_person, .keys = {MESSAGE_ID_KEY("person")}},
    {0},
};
