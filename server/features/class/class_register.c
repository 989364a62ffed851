#include "features/class/class_register.h"

#include <string.h>

#include "api/keys.h"
#include "api/route.h"
#include "base/clock.h"
#include "base/sentence.h"
#include "features/class/people.h"
#include "features/class/projectors.h"
#include "features/class/seating.h"
#include "room/autosave.h"
#include "room/class_layout.h"
#include "room/person.h"
#include "room/roster.h"
#include "room/send.h"

enum { REGISTER_LENGTH = 1000 };
// About a lesson. Someone who first came longer ago may not be the pupil who has the tablet now.
static const int64_t NEWCOMER_US = 3600 * US_PER_S;
static const int64_t RETURN_US = 10 * US_PER_S; // ample for a page that is sent off to come back

static bool has_painted(const struct room *room, const struct person *person)
{
    const struct hand *hand = room->hands;
    while (hand && (hand->record.person != person->record.id || hand->record.applied == 0))
        hand = hand->next;
    return hand;
}

static bool is_newcomer(const struct person *person)
{
    return person->joined_us && clock_now_us() < person->joined_us + NEWCOMER_US && person_is_unnamed(person);
}

static bool is_in_use(const struct room *room, const struct person *person)
{
    return room_find_session(room, person) || clock_now_us() < person->expected_until_us;
}

// Gives the person that token, and sends their pages off to come back as whoever has theirs now.
static void assign_token(struct room *room, struct person *person, const char token_hash[TOKEN_HASH_SIZE])
{
    memcpy(person->record.token_hash, token_hash, TOKEN_HASH_SIZE);
    seating_unseat(room, person);
    roster_person_changed(room, person);
    people_disconnect(room, person, CLOSE_RESTORED, SENTENCE_CLOSED_NAME_RESTORED);
}

// Shared tablets each remember last week's pupil. So the person whom a tablet appeared to be must stay on
// the register, with a token that nobody holds, until they are found on another.
static void restore_identity(struct room *room, struct person *apparent, struct person *real)
{
    char apparent_hash[TOKEN_HASH_SIZE], left_hash[TOKEN_HASH_SIZE] = "", token[TOKEN_SIZE];
    memcpy(apparent_hash, apparent->record.token_hash, TOKEN_HASH_SIZE);
    if (is_in_use(room, real)) {
        memcpy(left_hash, real->record.token_hash, TOKEN_HASH_SIZE);
        apparent->expected_until_us = clock_now_us() + RETURN_US;
    } else if (has_painted(room, apparent) || !person_is_unnamed(apparent)) {
        keys_new_token(token);
        keys_hash_token(token, left_hash);
    }
    real->expected_until_us = clock_now_us() + RETURN_US;
    assign_token(room, real, apparent_hash);
    assign_token(room, apparent, left_hash);
    if (!person_has_token(apparent)) {
        people_set_role(room, apparent, ROLE_REMOVED);
        seating_drop_unused_sheet(room, apparent);
    }
    autosave_flush(room);
}

static void restore_person(struct session *host, const struct client_message *message)
{
    struct person *apparent = find_requested_other_person(host, message);
    struct person *real = apparent ? find_requested_person(host, message, "as") : NULL;
    if (!real)
        return;
    if (real == apparent || !person_is_pupil(real) || !person_is_pupil(apparent)) {
        send_refusal(host, "limit", SENTENCE(NEEDS_TWO_PUPILS), 0);
        return;
    }
    real->picked_name = apparent->picked_name = false;
    restore_identity(host->room, apparent, real);
}

// Children paint first and look for their name afterwards. What they painted meanwhile is theirs.
static void pass_on_work(struct room *room, const struct person *newcomer, const struct person *real)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next) {
        if (hand->record.person == newcomer->record.id) {
            hand->record.person = real->record.id;
            hand->unsaved = true;
        }
    }
    seating_pass_on_sheet(room, newcomer, real);
}

static bool can_be_picked(const struct room *room, const struct person *person)
{
    return person_is_pupil(person) && (!person_is_unnamed(person) || has_painted(room, person));
}

static bool may_pick(const struct session *session)
{
    bool may = session->room->record.rules[RULE_PICK_NAMES] && person_is_pupil(session->person);
    if (!may)
        send_refusal(session, "role", SENTENCE(ASK_HOST_FOR_NAME), 0);
    return may;
}

static void pick_name(struct session *session, const struct client_message *message)
{
    struct room *room = session->room;
    struct person *apparent = session->person;
    struct person *real = may_pick(session) ? find_requested_person(session, message, "person") : NULL;
    if (!real)
        return;
    if (!can_be_picked(room, real)) {
        send_refusal(session, "missing", SENTENCE(NAME_NOT_REGISTERED), 0);
    } else if (is_in_use(room, real)) {
        send_refusal(session, "limit", SENTENCE(NAME_IN_USE), 0);
    } else {
        real->picked_name = true;
        if (is_newcomer(apparent) && has_painted(room, apparent))
            pass_on_work(room, apparent, real);
        restore_identity(room, apparent, real);
        send_to(
            room, (struct audience){.hosts = true},
            json_pack("{ss si ss}", "type", "picked", "person", real->record.id, "name", real->record.name));
    }
}

static json_t *describe(const struct room *room, const struct person *person)
{
    const struct live_sheet *own = layout_own_sheet(room, person, 0);
    json_t *entry = person_describe(person);
    json_object_update_new(entry, json_pack("{sb so*}", "here", room_find_session(room, person) != NULL,
                                            "own_sheet", own ? json_integer(own->record.id) : NULL));
    return entry;
}

static bool is_registered(const struct room *room, const struct person *person)
{
    (void)room;
    return person_has_token(person) && person->record.role != ROLE_PROJECTOR;
}

static json_t *list(const struct room *room, bool (*includes)(const struct room *, const struct person *))
{
    json_t *people = json_array();
    for (const struct person *person = room->people; person && json_array_size(people) < REGISTER_LENGTH;
         person = person->next)
        if (includes(room, person))
            json_array_append_new(people, describe(room, person));
    return people;
}

static void send_register(struct session *host, const struct client_message *message)
{
    (void)message;
    send_to_session(host,
                    json_pack("{ss so so}", "type", "register", "people", list(host->room, is_registered),
                              "projectors", projectors_list(host->room)));
}

static void send_names(struct session *session, const struct client_message *message)
{
    (void)message;
    if (may_pick(session))
        send_to_session(session,
                        json_pack("{ss so}", "type", "names", "people", list(session->room, can_be_picked)));
}

// Lets a page ask "Are you Ada?" before it takes Ada's place.
static void identify(struct room *room, struct http_request *request)
{
    const struct person *person = room_find_person(room, request->person);
    http_respond_json(request, json_pack("{ss so*}", "room", room->record.id, "me",
                                         person ? person_describe(person) : NULL));
}

const struct message_def REGISTER_MESSAGES[] = {
    {"restore_person", ROLE_HOST, restore_person, .keys = {MESSAGE_ID_KEY("person"), MESSAGE_ID_KEY("as")}},
    {"register", ROLE_HOST, .run = send_register},
    {"names", ROLE_VIEWER, .run = send_names},
    {"pick_name", ROLE_VIEWER, pick_name, .keys = {MESSAGE_ID_KEY("person")}},
    {0},
};

const struct route REGISTER_ROUTES[] = {
    {METHOD_GET, "me", ROLE_REMOVED, .handle = identify},
    {0},
};
