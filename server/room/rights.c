#include "room/rights.h"

#include "base/sentence.h"
#include "room/class_layout.h"
#include "room/inbox.h"
#include "room/send.h"

static const struct {
    const char *name;
    enum sentence sentence;
} BLOCK_REASONS[] = {
    [BLOCKED_REPLAY] = {"replay", SENTENCE_BLOCKED_REPLAY},
    [BLOCKED_UNLOADABLE] = {"unloadable", SENTENCE_NONE},
    [BLOCKED_HELD] = {"held", SENTENCE_NONE},
    [BLOCKED_SAVING] = {"saving", SENTENCE_BLOCKED_SAVING},
    [BLOCKED_FULL] = {"full", SENTENCE_BLOCKED_FULL},
    [BLOCKED_FROZEN] = {"frozen", SENTENCE_BLOCKED_FROZEN},
    [BLOCKED_PEN] = {"pen", SENTENCE_BLOCKED_PEN},
    [BLOCKED_VIEWER] = {"viewer", SENTENCE_BLOCKED_VIEWER},
    [BLOCKED_PRIVATE] = {"private", SENTENCE_BLOCKED_PRIVATE},
};

// A group's sheet is everyone's while the class is gathered there. A pupil's own is only on show.
static bool is_someone_elses(const struct room *room, const struct person_record *person,
                             const struct live_sheet *live)
{
    const struct sheet_record *sheet = &live->record;
    if (sheet->owner)
        return sheet->owner != person->id;
    return sheet->group && sheet->id != person->group_sheet && !layout_is_gathered_on(room, live);
}

static enum block_reason block_reason_of_rules(const struct room *room, const struct person_record *person,
                                               const struct live_sheet *live)
{
    const uint32_t *rules = room->record.rules;
    bool foreign = is_someone_elses(room, person, live);
    if (rules[RULE_FROZEN])
        return BLOCKED_FROZEN;
    if (rules[RULE_PEN] && rules[RULE_PEN] != person->id)
        return BLOCKED_PEN;
    if (rules[RULE_PEN])
        return foreign && !layout_is_gathered_on(room, live) ? BLOCKED_PRIVATE : NOT_BLOCKED;
    if (rules[RULE_WATCH_ONLY] || person->role < ROLE_PAINTER)
        return BLOCKED_VIEWER;
    return foreign || layout_is_template(room, live) ? BLOCKED_PRIVATE : NOT_BLOCKED;
}

enum block_reason rights_block_reason(const struct room *room, const struct person *person,
                                      const struct live_sheet *live)
{
    if (live->is_replay)
        return BLOCKED_REPLAY;
    if (live->load_outcome == LOAD_FAILED)
        return BLOCKED_UNLOADABLE;
    if ((live->unavailable_reason && !live->removal.unannounced) ||
        live_sheet_holds_person(live, person->record.id))
        return BLOCKED_HELD;
    if (write_queue_is_full(room->write_queue))
        return BLOCKED_SAVING;
    if (write_queue_space(room->write_queue) == SPACE_FULL)
        return BLOCKED_FULL;
    if (person->record.role == ROLE_HOST)
        return NOT_BLOCKED;
    return block_reason_of_rules(room, &person->record, live);
}

enum sentence rights_explain(enum block_reason block_reason, const struct live_sheet *live)
{
    if (block_reason == BLOCKED_HELD && live->removal.person)
        return SENTENCE_HELD_REMOVE_MARKS;
    return block_reason == BLOCKED_HELD || block_reason == BLOCKED_UNLOADABLE
               ? live->unavailable_reason
               : BLOCK_REASONS[block_reason].sentence;
}

bool rights_has_authority(const struct room *room, const struct person *person, const struct live_sheet *live,
                          enum event_authority authority)
{
    const uint32_t *rules = room->record.rules;
    bool owns = live->record.owner == person->record.id, sets = !rules[RULE_LOCKED];
    return person->record.role == ROLE_HOST || authority == EVENT_FOR_PAINTERS ||
           (authority == EVENT_FOR_SHEET_OWNERS && owns) || (authority == EVENT_FOR_SETTERS && sets) ||
           (authority == EVENT_FOR_SETTERS_AND_SHEET_OWNERS && (sets || owns)) ||
           (authority == EVENT_FOR_SHARERS && rules[RULE_SHARED_CONTROLS]);
}

static struct rights rights_of(const struct session *session)
{
    const struct room *room = session->room;
    return (struct rights){session->person->record.role,
                           rights_block_reason(room, session->person, session->live),
                           rights_has_authority(room, session->person, session->live, EVENT_FOR_SETTERS),
                           rights_has_authority(room, session->person, session->live, EVENT_FOR_SHARERS),
                           layout_home(room, session->person)->record.id};
}

json_t *rights_list_ops(const struct session *session)
{
    const struct event_grammar *grammar = session->live->record.spec.kind->grammar;
    bool blocked = rights_block_reason(session->room, session->person, session->live) != NOT_BLOCKED;
    json_t *ops = json_array();
    for (int op = 0; !blocked && op < grammar->form_count; op++)
        if (rights_has_authority(session->room, session->person, session->live, grammar->forms[op].authority))
            json_array_append_new(ops, json_string(grammar->forms[op].op));
    return ops;
}

void rights_send(struct session *session)
{
    struct rights rights = session->rights = rights_of(session);
    json_t *message = json_pack("{ss ss si si so ss*}", "type", "rights", "role", ROLE_NAMES[rights.role],
                                "sheet", session->live->record.id, "home", rights.home, "ops",
                                rights_list_ops(session), "barrier", BLOCK_REASONS[rights.block_reason].name);
    if (rights.block_reason != NOT_BLOCKED)
        sentence_attach(message, SENTENCE_OF(rights_explain(rights.block_reason, session->live)));
    send_to_session(session, message);
}

void rights_update(struct room *room)
{
    for (struct session *session = room->sessions; session; session = session->next) {
        struct rights now = rights_of(session), sent = session->rights;
        if (now.role == sent.role && now.block_reason == sent.block_reason && now.sets == sent.sets &&
            now.shares == sent.shares && now.home == sent.home)
            continue;
        if (now.block_reason != NOT_BLOCKED || now.shares < sent.shares)
            inbox_end_stroke(room, session->hand);
        rights_send(session);
    }
}
