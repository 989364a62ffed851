#include "features/class/people.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "features/class/hosts.h"
#include "features/class/projectors.h"
#include "features/class/rules.h"
#include "features/class/seating.h"
#include "room/person.h"
#include "room/roster.h"
#include "room/send.h"
#include "room/session_lifecycle.h"

// Each may send everyone the list of sheets, so a flood of them would swamp the class's links.
static const struct rate RENAMES = {.burst = 20, .gap_us = 5 * US_PER_S};

struct person *find_requested_person(const struct session *session, const struct client_message *message,
                                     const char *key)
{
    struct person *person = room_find_person(session->room, message_integer(message, key));
    if (person && person_has_token(person))
        return person;
    send_refusal(session, "missing", SENTENCE(NO_SUCH_PERSON), 0);
    return NULL;
}

static void rename_to(struct room *room, struct person *person, const char *name)
{
    seating_rename_sheets(room, person, name);
    snprintf(person->record.name, sizeof person->record.name, "%s", name);
    roster_person_changed(room, person);
}

static enum sentence check_rename(const struct room *room, struct person *person, const char *name)
{
    if (person_is_pupil(person) && hosts_have_name(room, name))
        return SENTENCE_NAME_OF_HOST;
    if (person->named_by_host && person_is_pupil(person))
        return SENTENCE_NAME_SET_BY_HOST;
    return rate_limiter_take(&person->renames, RENAMES, clock_now_us()) ? SENTENCE_NONE
                                                                        : SENTENCE_TOO_MANY_RENAMES;
}

static void set_own_name(struct session *session, const struct client_message *message)
{
    struct person *person = session->person;
    if (message_has(message, "color") && !person_color_is_valid(message_number(message, "color"))) {
        send_refusal(session, "limit", SENTENCE(COLOR_NOT_OFFERED), 0);
        return;
    }
    if (message_has(message, "color")) {
        person->record.color = message_integer(message, "color");
        roster_person_changed(session->room, person);
    }
    if (!message->name || strcmp(message->name, person->record.name) == 0)
        return;
    enum sentence refusal = check_rename(session->room, person, message->name);
    if (refusal)
        send_refusal(session, "limit", SENTENCE_OF(refusal), 0);
    else
        rename_to(session->room, person, message->name);
}

// The server only keeps the tag, and gives it back to the person's next page.
static void set_language(struct session *session, const struct client_message *message)
{
    struct person *person = session->person;
    const char *tag = message->name ? message->name : "";
    struct error error;
    if (strlen(tag) >= sizeof person->record.language) {
        error_set_code(&error, STRING_TOO_LONG, "name", (int)strlen(tag), LANGUAGE_SIZE - 1);
        send_refusal(session, "limit", &error, 0);
    } else if (strcmp(tag, person->record.language) != 0) {
        snprintf(person->record.language, sizeof person->record.language, "%s", tag);
        roster_person_changed(session->room, person);
    }
}

static void set_away(struct session *session, const struct client_message *message)
{
    roster_set_away(session, message_integer(message, "away"));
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
    send_refusal(host, "limit", SENTENCE(NOT_YOURSELF), 0);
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
        send_refusal(host, "limit", SENTENCE(PROJECTOR_WATCHES), 0);
    else if (person)
        people_set_role(host->room, person, ROLE_VIEWER + message_integer(message, "role"));
}

void people_disconnect(struct room *room, const struct person *person, enum close_code code,
                       enum sentence reason)
{
    for (struct session *session; (session = room_find_session(room, person));)
        session_close(session, code, reason);
}

void people_end_token(struct room *room, struct person *person, enum close_code code, enum sentence reason)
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
        people_disconnect(host->room, person, CLOSE_REMOVED, SENTENCE_CLOSED_REMOVED);
        people_set_role(host->room, person, ROLE_REMOVED);
    }
}

const struct message_def PEOPLE_MESSAGES[] = {
    {"name", ROLE_VIEWER, set_own_name, {{"color", .type = EVENT_COLOR}}, .name = TEXT_OPTIONAL},
    {"language", ROLE_VIEWER, set_language, .name = TEXT_OPTIONAL},
    {"away", ROLE_PROJECTOR, set_away, .keys = {{"away", EVENT_FLAG, .required = true}}},
    {"rename_person", ROLE_HOST, rename_person, {MESSAGE_ID_KEY("person")}, .name = TEXT_REQUIRED},
    {"set_role", ROLE_HOST, set_role,
     .keys = {MESSAGE_ID_KEY("person"),
              {"role", EVENT_WORD, .required = true, .words = ROLE_NAMES + ROLE_VIEWER}}},
    {"remove_person", ROLE_HOST, remove_person, .keys = {MESSAGE_ID_KEY("person")}},
    {0},
};
