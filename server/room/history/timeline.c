#include "room/history/timeline.h"

#include <stdlib.h>

#include "base/memory.h"
#include "room/class/identity.h"
#include "room/class/people.h"
#include "room/history/replay.h"
#include "room/history/revision.h"
#include "room/history/survey.h"
#include "room/tell.h"
#include "room/verb.h"

enum { MAX_VERSIONS = 100, MAX_PAINTERS = 64 };

struct question {
    struct chore chore;
    uint64_t connection; // that asked, or 0 if the answer is for the sheet's viewers
    struct buffer versions;
    struct survey survey;
};

// Takes the answer, which is sent only if the chore succeeded, and frees the question.
static void answer(struct room *room, struct question *question, json_t *message)
{
    for (const struct member *member = room->members; member; member = member->next) {
        bool asked = member->connection == question->connection;
        bool watches = !question->connection && member->easel->record.id == question->chore.sheet.id;
        if (question->chore.succeeded && (asked || watches))
            tell_member(member, json_incref(message));
        else if (asked)
            tell_refusal(member, "sheet", question->chore.error.text, 0);
    }
    json_decref(message);
    buffer_free(&question->versions);
    survey_free(&question->survey);
    free(question);
}

// ---- Versions

static bool read_versions(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    return branch_reader_read_versions(branch_reader->file, chore->sheet.id,
                                       &((struct question *)chore)->versions, error);
}

static json_t *describe_version(const struct room *room, const struct branch_record *version, uint32_t end)
{
    const struct person *person = people_find(room, version->person);
    return json_pack("{sI ss sI so* ss* sI sI}", "version", (json_int_t)version->id, "cause", version->cause,
                     "tick", (json_int_t)version->fork, "person",
                     person ? json_integer(person->record.id) : NULL, "name",
                     person ? person->record.name : NULL, "began", (json_int_t)revision_began(version), "end",
                     (json_int_t)end);
}

static void tell_versions(struct room *room, struct chore *chore)
{
    struct question *question = (struct question *)chore;
    const struct branch_record *versions = (const void *)question->versions.bytes;
    json_t *list = json_array();
    uint32_t end = chore->tick;
    for (size_t i = question->versions.size / sizeof *versions;
         i-- > 0 && json_array_size(list) < MAX_VERSIONS;) {
        if (versions[i].id > chore->branch || !revision_is_version(&versions[i]))
            continue;
        json_array_append_new(list, describe_version(room, &versions[i], end));
        end = versions[i].left_at;
    }
    const struct sheet_spec *spec = &chore->sheet.spec;
    answer(room, question,
           json_pack("{ss si sI sb so}", "type", "timeline", "sheet", chore->sheet.id, "end",
                     (json_int_t)chore->tick, "older_model", spec->kind && spec->model < spec->kind->model,
                     "versions", list));
}

static void ask_versions(struct room *room, struct easel *easel, uint64_t connection)
{
    struct question question = {{read_versions, .finish = tell_versions, .lenient = true},
                                .connection = connection};
    chore_send(room, easel, memory_copy(&question, sizeof question));
}

void timeline_ask(struct member *member, const struct request *request)
{
    struct easel *easel = replay_source_named(member, request);
    if (easel)
        ask_versions(member->room, easel, member->connection);
}

void timeline_tell_viewers(struct room *room, struct easel *easel)
{
    ask_versions(room, easel, 0);
}

// ---- Painters

// The traces of all of a person's hands, as one.
struct painter {
    uint32_t person;
    uint32_t marks, acts, first, last;
    int64_t here; // or -1
};

static bool read_traces(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    struct survey *survey = &((struct question *)chore)->survey;
    survey->spec = &chore->sheet.spec;
    survey->from = branch_reader->imported_until;
    survey->until = chore->tick;
    return survey_run(survey, branch_reader, &chore->progress, error);
}

static void add_trace(struct buffer *painters, uint32_t person, const struct trace *trace)
{
    size_t index = 0, count = painters->size / sizeof(struct painter);
    while (index < count && ((struct painter *)painters->bytes)[index].person != person)
        index++;
    if (index == count)
        buffer_append(painters, &(struct painter){person, .first = LAST_TICK, .here = -1},
                      sizeof(struct painter));
    struct painter *painter = (struct painter *)painters->bytes + index;
    painter->acts += trace->acts;
    if (trace->marks == 0)
        return;
    painter->marks += trace->marks;
    painter->first = trace->first < painter->first ? trace->first : painter->first;
    painter->last = trace->last > painter->last ? trace->last : painter->last;
    if (trace->here != TALLY_NOWHERE && trace->here > painter->here)
        painter->here = trace->here;
}

static int latest_first(const void *a, const void *b)
{
    const struct painter *one = a, *other = b;
    int64_t lead = one->here != other->here ? one->here - other->here : (int64_t)one->last - other->last;
    return (lead < 0) - (lead > 0);
}

static struct buffer gather_painters(const struct room *room, const struct survey *survey)
{
    struct buffer painters = {0};
    for (const struct trace *trace = survey->tally.traces; trace; trace = trace->next) {
        const struct hand *hand = room->hands;
        while (hand && hand->record.who != trace->who)
            hand = hand->next;
        if (hand && trace->marks + trace->acts > 0)
            add_trace(&painters, hand->record.person, trace);
    }
    if (painters.size > 0)
        qsort(painters.bytes, painters.size / sizeof(struct painter), sizeof(struct painter), latest_first);
    return painters;
}

static json_t *describe_painter(const struct room *room, const struct person_record *person,
                                const struct painter *painter)
{
    bool present = false;
    for (const struct member *member = room->members; member; member = member->next)
        present |= member->person->record.id == person->id;
    return json_pack("{si ss so sb sI sI sI sI so*}", "person", person->id, "name", person->name, "color",
                     identity_spell_color(person->color), "present", present, "marks",
                     (json_int_t)painter->marks + painter->acts, "showing", (json_int_t)painter->marks,
                     "first", (json_int_t)painter->first, "last", (json_int_t)painter->last, "here",
                     painter->here >= 0 ? json_integer(painter->here) : NULL);
}

static void tell_painters(struct room *room, struct chore *chore)
{
    struct question *question = (struct question *)chore;
    const struct survey *survey = &question->survey;
    struct buffer gathered = gather_painters(room, survey);
    const struct painter *painters = (const void *)gathered.bytes;
    json_t *list = json_array();
    for (size_t i = 0; i < gathered.size / sizeof *painters && json_array_size(list) < MAX_PAINTERS; i++) {
        const struct person *person = people_find(room, painters[i].person);
        if (person && painters[i].marks > 0 && (!survey->has_spot || painters[i].here >= 0))
            json_array_append_new(list, describe_painter(room, &person->record, &painters[i]));
    }
    buffer_free(&gathered);
    answer(room, question,
           json_pack("{ss si so* so* so}", "type", "painters", "sheet", chore->sheet.id, "x",
                     survey->has_spot ? json_real(survey->x) : NULL, "y",
                     survey->has_spot ? json_real(survey->y) : NULL, "painters", list));
}

void timeline_ask_who_painted(struct member *host, const struct request *request)
{
    struct easel *easel = replay_source_named(host, request);
    if (!easel)
        return;
    struct question question = {{read_traces, .finish = tell_painters, .lenient = true},
                                .connection = host->connection,
                                .survey = {.has_spot = verb_gives(request, "x") && verb_gives(request, "y"),
                                           .x = verb_number(request, "x"),
                                           .y = verb_number(request, "y"),
                                           .radius = verb_number(request, "radius")}};
    chore_send(host->room, easel, memory_copy(&question, sizeof question));
}
