#include "features/session/join.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "api/keys.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "features/class/hosts.h"
#include "features/class/projectors.h"
#include "features/class/rules.h"
#include "features/class/seating.h"
#include "features/history/history.h"
#include "room/autosave.h"
#include "room/inbox.h"
#include "room/person.h"
#include "room/send.h"
#include "room/session_lifecycle.h"

enum { UNGUESSABLE_HAND_BYTES = 20 };

// The role that a page is given, or else why it is refused.
struct admission {
    enum role role;
    enum sentence refusal;
};

static struct admission refuse(enum sentence reason)
{
    return (struct admission){ROLE_REMOVED, reason};
}

static struct admission decide_for_stranger(const struct room *room, const struct client_message *hello)
{
    if (hello->projector_key)
        return keys_match_projector(room->server->data_dir, &room->record, hello->projector_key)
                   ? (struct admission){.role = ROLE_PROJECTOR}
                   : refuse(SENTENCE_CLOSED_OLD_PROJECTOR_LINK);
    if (strcasecmp(hello->room, room->record.code) != 0)
        return refuse(SENTENCE_CLOSED_NEEDS_ROOM_CODE);
    if (room->record.rules[RULE_CLOSED])
        return refuse(SENTENCE_CLOSED_DOOR);
    return (struct admission){.role = ROLE_PAINTER};
}

static struct admission decide_admission(const struct room *room, const struct client_message *hello,
                                         const struct person *known)
{
    if (hello->key)
        return hosts_match_key(room, hello->key) ? (struct admission){.role = ROLE_HOST}
                                                 : refuse(SENTENCE_CLOSED_WRONG_HOST_KEY);
    if (known && known->record.role == ROLE_REMOVED)
        return refuse(SENTENCE_CLOSED_REMOVED);
    if (known && known->record.role == ROLE_HOST)
        return (struct admission){.role = ROLE_HOST};
    uint32_t max_hands = known ? ROOM_MAX_HANDS : ROOM_MAX_HANDS / 2; // strangers cannot shut the class out
    if (room->hands && room->hands->record.who >= max_hands)
        return refuse(SENTENCE_CLOSED_TOO_MANY_VISITORS);
    return known ? (struct admission){.role = known->record.role} : decide_for_stranger(room, hello);
}

static struct person *add_person(struct room *room, enum role role, const char *name)
{
    uint32_t id = room->people ? room->people->record.id + 1 : 1;
    struct person person = {{id, .role = role, .color = person_default_color(id)},
                            .joined_us = clock_now_us(),
                            .next = room->people};
    if (name && (role == ROLE_HOST || !hosts_have_name(room, name)))
        snprintf(person.record.name, sizeof person.record.name, "%s", name);
    else if (role == ROLE_PROJECTOR)
        projectors_new_name(room, person.record.name);
    else
        person_default_name(id, person.record.name);
    return room->people = memory_copy(&person, sizeof person);
}

// A page whose link dropped before its welcome comes again with the same hand, and still no token.
static struct person *find_unwelcomed(const struct room *room, const char *key, enum role role)
{
    const struct hand *hand = strlen(key) >= UNGUESSABLE_HAND_BYTES ? room->hands : NULL;
    while (hand && strcmp(hand->record.key, key) != 0)
        hand = hand->next;
    struct person *person = hand ? room_find_person(room, hand->record.person) : NULL;
    return person && person->token_unconfirmed && person->record.role == role ? person : NULL;
}

static struct person *admit_stranger(struct room *room, const struct client_message *hello, enum role role,
                                     char token[TOKEN_SIZE])
{
    struct person *person = find_unwelcomed(room, hello->hand, role);
    if (!person)
        person = add_person(room, role, hello->name);
    keys_new_token(token);
    keys_hash_token(token, person->record.token_hash);
    person->unsaved = true;
    return person;
}

static void send_welcome(const struct session *session, const char *token)
{
    const struct room_record *room = &session->room->record;
    const char *language = session->person->record.language;
    send_to_session(session,
                    json_pack("{ss si s{ss ss} ss si si ss sI so sb ss*}", "type", "welcome", "version",
                              WIRE_VERSION, "room", "id", room->id, "code", room->code, "token", token,
                              "person", session->person->record.id, "who", session->hand->record.who, "role",
                              ROLE_NAMES[session->person->record.role], "applied",
                              (json_int_t)inbox_last_event(session->room, session->hand), "colors",
                              person_colors_to_json(), "local", session->is_local, "language",
                              language[0] ? language : NULL));
}

static void close_earlier_session(struct room *room, const struct hand *hand)
{
    struct session *session = room->sessions;
    while (session && session->hand != hand)
        session = session->next;
    if (session)
        session_close(session, CLOSE_REPLACED, SENTENCE_CLOSED_REPLACED);
}

// `previous` is the sheet that the page had open, or NULL.
static void start_session(struct session joining, const char *token, struct live_sheet *previous)
{
    struct room *room = joining.room;
    close_earlier_session(room, joining.hand);
    struct live_sheet *live = seating_on_arrival(room, joining.person, previous);
    struct session *session = session_add(joining);
    send_welcome(session, token);
    rules_send(room, session);
    send_sheets(room, session);
    session_watch(session, live);
    if ((room->reported_failing || room->reported_space != SPACE_ENOUGH) &&
        session->person->record.role == ROLE_HOST)
        send_storage(room);
    for (const struct live_sheet *each = room->live_sheets; each; each = each->next)
        send_load_warning(room, each, session);
}

void join_room(struct room *room, const struct client_message *hello)
{
    struct person *known = hello->token ? room_find_person_by_token(room, hello->token) : NULL;
    if (known && hello->projector_key && known->record.role > ROLE_PROJECTOR)
        known = NULL; // a projector is never the person who set it up
    struct admission admission = decide_admission(room, hello, known);
    if (admission.refusal) {
        bool removed = known && known->record.role == ROLE_REMOVED && !hello->key;
        send_close(room->server, hello->connection, removed ? CLOSE_REMOVED : CLOSE_FORBIDDEN,
                   admission.refusal);
        return;
    }

    char token[TOKEN_SIZE];
    struct person *person = known ? known : admit_stranger(room, hello, admission.role, token);
    struct hand *hand = room_find_or_add_hand(room, person->record.id, hello->hand);
    person->unsaved |= person->record.role != admission.role || (hello->key && person->record.appointed);
    person->record.role = admission.role;
    person->record.appointed &= !hello->key;
    person->token_unconfirmed = !known;
    person->expected_until_us = 0;
    if (person->unsaved)
        autosave_flush(room); // a token that is handed out must outlive a crash
    start_session((struct session){hello->connection, room, person, hand, .on_leave = history_session_left,
                                   .is_local = hello->is_local},
                  known ? hello->token : token,
                  room_find_stored_sheet(room, message_integer(hello, "sheet")));
}
