#include "features/class/rules.h"

#include "api/keys.h"
#include "base/sentence.h"
#include "features/class/projectors.h"
#include "room/autosave.h"
#include "room/class_layout.h"
#include "room/directory.h"
#include "room/send.h"

enum { MIN_KBIT = 256 };

static void set_rules(struct session *session, const struct client_message *message);
static void change_code(struct session *host, const struct client_message *message);

#define SWITCH(name)             \
    {                            \
        name, .type = EVENT_FLAG \
    }
#define NUMBER(name)                               \
    {                                              \
        name, EVENT_INTEGER, .max = MESSAGE_MAX_ID \
    }

// The keys of "rules" are the first rules, in their order.
const struct message_def RULE_MESSAGES[] = {
    {"rules", ROLE_PROJECTOR, set_rules,
     .keys = {[RULE_FROZEN] = SWITCH("frozen"),
              [RULE_WATCH_ONLY] = SWITCH("watch_only"),
              [RULE_PEN] = NUMBER("pen"),
              [RULE_LOCKED] = SWITCH("locked"),
              [RULE_SHARED_CONTROLS] = SWITCH("shared_controls"),
              [RULE_SHARED_FIX] = SWITCH("shared_fix"),
              [RULE_CLOSED] = SWITCH("closed"),
              [RULE_PROJECTED] = NUMBER("projected"),
              [RULE_OVERVIEW] = SWITCH("overview"),
              [RULE_BLANK] = SWITCH("blank"),
              [RULE_INVITING] = SWITCH("inviting"),
              [RULE_TRACING] = SWITCH("tracing"),
              [RULE_PICK_NAMES] = SWITCH("pick_names"),
              [RULE_KBIT] = {"kbit", EVENT_INTEGER, .max = 1e7}}},
    {"change_code", ROLE_HOST, .run = change_code},
    {0},
};

static json_t *describe(const struct room *room, enum role role)
{
    const struct room_record *record = &room->record;
    json_t *message =
        json_pack("{ss ss ss ss sI sI}", "type", "rules", "name", record->name, "code", record->code,
                  "layout", layout_name(room), "layout_after", (json_int_t)layout_after(room), "photo",
                  (json_int_t)(room->photo.size ? record->rules[RULE_PHOTO] : 0));
    for (int rule = 0; rule <= RULE_KBIT; rule++) {
        const struct event_key *key = &RULE_MESSAGES[0].keys[rule];
        json_object_set_new(message, key->name, event_key_json(key, record->rules[rule]));
    }
    json_object_set_new(message, "lan",
                        json_boolean(public_address_is_any(&room->server->options.public_address)));
    if (role == ROLE_HOST) {
        char key[TOKEN_SIZE];
        keys_derive_projector(room->server->data_dir, record, key);
        json_object_set_new(message, "projector_key", json_string(key));
    }
    return message;
}

void rules_send(const struct room *room, const struct session *session)
{
    for (const struct session *each = room->sessions; each; each = each->next)
        if (!session || each == session)
            send_to_session(each, describe(room, each->person->record.role));
}

void rules_announce(struct room *room)
{
    autosave_change(room, (struct change){SAVE_ROOM, .room = room->record});
    autosave_flush(room);
    rules_send(room, NULL);
}

static bool rules_are_valid(const struct session *host, const struct client_message *message)
{
    uint32_t pen = message_integer(message, "pen"), projected = message_integer(message, "projected");
    uint32_t kbit = message_integer(message, "kbit");
    const struct person *holder = room_find_person(host->room, pen);
    if (pen && (!holder || holder->record.role < ROLE_VIEWER))
        send_refusal(host, "missing", SENTENCE(NO_PERSON_FOR_PEN), 0);
    else if (projected && !room_find_sheet(host->room, projected))
        send_refusal(host, "missing", SENTENCE(NO_SUCH_SHEET), 0);
    else if (kbit && kbit < MIN_KBIT)
        send_refusal(host, "limit", SENTENCE(RATE_TOO_LOW, MIN_KBIT), 0);
    else
        return true;
    return false;
}

// Hosts set the rules, but a presenter's remote may be plugged into the projector, and blanks it from there.
static bool may_set(const struct session *session, const struct client_message *message)
{
    enum role role = session->person->record.role;
    bool only_blank = message_has(message, RULE_NAMES[RULE_BLANK]);
    for (int rule = 0; rule <= RULE_KBIT; rule++)
        only_blank &= rule == RULE_BLANK || !message_has(message, RULE_NAMES[rule]);
    if (role == ROLE_HOST || (role == ROLE_PROJECTOR && only_blank))
        return true;
    send_refusal(session, "role", SENTENCE(ROLE_NEEDED, "host"), 0);
    return false;
}

static void set_rules(struct session *session, const struct client_message *message)
{
    struct room *room = session->room;
    if (!may_set(session, message) || !rules_are_valid(session, message))
        return;
    for (int rule = 0; rule <= RULE_KBIT; rule++)
        if (message_has(message, RULE_NAMES[rule]))
            room->record.rules[rule] = message_integer(message, RULE_NAMES[rule]);
    rules_announce(room);
}

static void change_code(struct session *host, const struct client_message *message)
{
    struct room *room = host->room;
    projectors_keep_only(room, json_object_get(message->json, "keep"));
    directory_new_code(room->server->directory, room->record.id, room->record.code);
    rules_announce(room);
}
