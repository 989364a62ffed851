#include "room/class/rights.h"

#include "room/class/seating.h"
#include "room/inbox.h"
#include "room/tell.h"

static const struct {
    const char *name, *text;
} BARRIERS[] = {
    [BARRIER_REPLAY] = {"replay", "This is a replay, so nobody can paint on it."},
    [BARRIER_HELD] = {"held", NULL},
    [BARRIER_SAVING] = {"saving", "Painting is paused, because the server cannot save."},
    [BARRIER_FULL] = {"full", "Painting is paused, because this room is full. The host can make space."},
    [BARRIER_FROZEN] = {"frozen", "The host has paused painting."},
    [BARRIER_PEN] = {"pen", "Someone else has the pen."},
    [BARRIER_VIEWER] = {"viewer", "You are watching. The host can let you paint."},
    [BARRIER_PRIVATE] = {"private", "This sheet is someone else's, so you can only look."},
};

// A group's sheet is everyone's while the class is gathered there. A pupil's own is only on show.
static bool is_someone_elses(const struct room *room, const struct person_record *person,
                             const struct easel *easel)
{
    const struct sheet_record *sheet = &easel->record;
    if (sheet->owner)
        return sheet->owner != person->id;
    return sheet->group && sheet->id != person->group_sheet && !seating_is_gathered_on(room, easel);
}

static enum barrier barrier_of_rules(const struct room *room, const struct person_record *person,
                                     const struct easel *easel)
{
    const uint32_t *rules = room->record.rules;
    bool foreign = is_someone_elses(room, person, easel);
    if (rules[RULE_FROZEN])
        return BARRIER_FROZEN;
    if (rules[RULE_PEN] && rules[RULE_PEN] != person->id)
        return BARRIER_PEN;
    if (rules[RULE_PEN])
        return foreign && !seating_is_gathered_on(room, easel) ? BARRIER_PRIVATE : BARRIER_NONE;
    if (rules[RULE_WATCH_ONLY] || person->role < ROLE_PAINTER)
        return BARRIER_VIEWER;
    return foreign || seating_is_pattern(room, easel) ? BARRIER_PRIVATE : BARRIER_NONE;
}

enum barrier rights_barrier(const struct room *room, const struct person *person, const struct easel *easel)
{
    if (easel->replay)
        return BARRIER_REPLAY;
    if (easel->held)
        return BARRIER_HELD;
    if (write_queue_is_full(room->write_queue))
        return BARRIER_SAVING;
    if (write_queue_space(room->write_queue) == SPACE_FULL)
        return BARRIER_FULL;
    if (person->record.role == ROLE_HOST)
        return BARRIER_NONE;
    return barrier_of_rules(room, &person->record, easel);
}

const char *rights_explain(enum barrier barrier, const struct easel *easel)
{
    return barrier == BARRIER_HELD ? easel->held : BARRIERS[barrier].text;
}

bool rights_grant(const struct room *room, const struct person *person, enum event_authority authority)
{
    const uint32_t *rules = room->record.rules;
    return person->record.role == ROLE_HOST || authority == EVENT_FOR_PAINTERS ||
           (authority == EVENT_FOR_SETTERS && !rules[RULE_LOCKED]) ||
           (authority == EVENT_FOR_SHARERS && rules[RULE_SHARED_CONTROLS]);
}

static struct rights rights_of(const struct member *member)
{
    const struct room *room = member->room;
    return (struct rights){member->person->record.role, rights_barrier(room, member->person, member->easel),
                           rights_grant(room, member->person, EVENT_FOR_SETTERS),
                           rights_grant(room, member->person, EVENT_FOR_SHARERS),
                           seating_home(room, member->person)->record.id};
}

json_t *rights_list_ops(const struct member *member)
{
    const struct event_grammar *grammar = member->easel->record.spec.kind->grammar;
    bool barred = rights_barrier(member->room, member->person, member->easel) != BARRIER_NONE;
    json_t *ops = json_array();
    for (int op = 0; !barred && op < grammar->form_count; op++)
        if (rights_grant(member->room, member->person, grammar->forms[op].authority))
            json_array_append_new(ops, json_string(grammar->forms[op].op));
    return ops;
}

void rights_tell(struct member *member)
{
    struct rights rights = member->rights = rights_of(member);
    tell_member(member,
                json_pack("{ss ss si si so ss* ss*}", "type", "rights", "role", ROLE_NAMES[rights.role],
                          "sheet", member->easel->record.id, "home", rights.home, "ops",
                          rights_list_ops(member), "barrier", BARRIERS[rights.barrier].name, "text",
                          rights_explain(rights.barrier, member->easel)));
}

void rights_review(struct room *room)
{
    for (struct member *member = room->members; member; member = member->next) {
        struct rights now = rights_of(member), told = member->rights;
        if (now.role == told.role && now.barrier == told.barrier && now.sets == told.sets &&
            now.shares == told.shares && now.home == told.home)
            continue;
        if (now.barrier != BARRIER_NONE || now.shares < told.shares)
            inbox_lift(room, member->hand);
        rights_tell(member);
    }
}
