#include "room/history/authorship.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "room/history/chore.h"
#include "room/history/survey.h"

struct inquiry {
    struct chore chore;
    struct survey survey;
    uint32_t imported_until;
};

// The sample painting is person 0's, and so nobody's.
static void add_painter(struct easel *easel, uint32_t person)
{
    struct authorship *authorship = &easel->authorship;
    if (!person || person == authorship->person || authorship->several)
        return;
    authorship->several = authorship->person != 0;
    authorship->person = person;
    easel->status_changed = true;
}

void authorship_forget(struct easel *easel)
{
    easel->authorship.known = false;
    easel->authorship.outdated = easel->status_changed = true;
}

static bool can_be_fixed(const struct easel *easel)
{
    return event_init(easel->record.spec.kind->grammar, "fix", &(struct event){0});
}

void authorship_note(struct easel *easel, const struct hand *hand, const struct event *event)
{
    const struct event_form *form = &easel->record.spec.kind->grammar->forms[event->op];
    if (form->stroke == EVENT_STROKE_BEGINS || strcmp(form->op, "redo") == 0) {
        add_painter(easel, hand->record.person);
    } else if (strcmp(form->op, "clear") == 0) {
        easel->authorship.clearer = event->who;
        authorship_forget(easel);
    } else if (strcmp(form->op, "unclear") == 0 ||
               (strcmp(form->op, "undo") == 0 && event->who == easel->authorship.clearer)) {
        authorship_forget(easel);
    }
}

json_t *authorship_describe(const struct easel *easel)
{
    const struct authorship *authorship = &easel->authorship;
    bool told = authorship->known && !authorship->several && can_be_fixed(easel);
    return told ? json_integer(authorship->person) : NULL;
}

static bool read_traces(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    struct inquiry *inquiry = (struct inquiry *)chore;
    inquiry->imported_until = branch_reader->imported_until;
    inquiry->survey = (struct survey){&chore->sheet.spec, .until = chore->tick};
    return survey_run(&inquiry->survey, branch_reader, &chore->progress, error);
}

// A log that cannot be read may hold anyone's work, and an uploaded one is somebody else's.
static void take_answer(const struct room *room, struct easel *easel, const struct inquiry *inquiry)
{
    const struct tally *tally = &inquiry->survey.tally;
    struct authorship *authorship = &easel->authorship;
    authorship->several |= !inquiry->chore.succeeded;
    for (const struct trace *trace = tally->traces; trace && !authorship->several; trace = trace->next) {
        if (trace->marks == 0 && !trace->open)
            continue;
        const struct hand *hand = room->hands;
        while (hand && hand->record.who != trace->who)
            hand = hand->next;
        if (hand && (trace->marks == 0 || trace->first >= inquiry->imported_until))
            add_painter(easel, hand->record.person);
        else
            authorship->several = true;
    }
    authorship->clearer = tally->clear.stands ? tally->clear.who : 0;
    authorship->known = easel->status_changed = true;
}

static void finish(struct room *room, struct chore *chore)
{
    struct inquiry *inquiry = (struct inquiry *)chore;
    struct easel *easel = room_find_easel(room, chore->sheet.id);
    if (easel && !easel->authorship.outdated)
        take_answer(room, easel, inquiry);
    if (easel)
        easel->authorship.asking = false;
    survey_free(&inquiry->survey);
    free(inquiry);
}

static void ask(struct room *room, struct easel *easel)
{
    easel->authorship = (struct authorship){.clearer = easel->authorship.clearer, .asking = true};
    // A chore that is turned away never learns its sheet.
    struct inquiry inquiry = {.chore = {read_traces, finish, .lenient = true, .sheet = easel->record}};
    chore_send(room, easel, memory_copy(&inquiry, sizeof inquiry));
}

void authorship_run(struct room *room)
{
    for (const struct member *member = room->members; member; member = member->next) {
        struct easel *easel = member->easel;
        enum role role = member->person->record.role;
        bool matters = (role == ROLE_VIEWER || role == ROLE_PAINTER) && !easel->record.owner;
        bool unknown = !easel->authorship.known && !easel->authorship.asking;
        if (matters && unknown && !easel->replay && !easel->arriving && can_be_fixed(easel))
            ask(room, easel);
    }
}
