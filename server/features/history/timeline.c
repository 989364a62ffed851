#include "features/history/timeline.h"

#include <stdlib.h>

#include "api/message_def.h"
#include "base/memory.h"
#include "features/history/replay.h"
#include "history/log_scan.h"
#include "history/new_version.h"
#include "room/person.h"
#include "room/send.h"

enum { MAX_VERSIONS = 100, MAX_PAINTERS = 64 };

struct question {
    struct background_task task;
    uint64_t connection; // that asked, or 0 if the answer is for the sheet's viewers
    struct buffer versions;
    struct log_scan scan;
};

// Takes the answer, which is sent only if the background task succeeded, and frees the question.
static void response(struct room *room, struct question *question, json_t *message)
{
    for (const struct session *session = room->sessions; session; session = session->next) {
        bool asked = session->connection == question->connection;
        bool watches = !question->connection && session->live->record.id == question->task.sheet.id;
        if (question->task.succeeded && (asked || watches))
            send_to_session(session, json_incref(message));
        else if (asked)
            send_refusal(session, "sheet", question->task.error.text, 0);
    }
    json_decref(message);
    buffer_free(&question->versions);
    log_scan_free(&question->scan);
    free(question);
}

// ---- Versions

static bool read_versions(struct background_task *task, const struct branch_reader *branch_reader,
                          struct error *error)
{
    return branch_reader_read_versions(branch_reader->file, task->sheet.id,
                                       &((struct question *)task)->versions, error);
}

static json_t *describe_version(const struct room *room, const struct branch_record *version, uint32_t end)
{
    const struct person *person = room_find_person(room, version->person);
    return json_pack("{sI ss sI so* ss* sI sI}", "version", (json_int_t)version->id, "cause", version->cause,
                     "tick", (json_int_t)version->fork, "person",
                     person ? json_integer(person->record.id) : NULL, "name",
                     person ? person->record.name : NULL, "began", (json_int_t)version_began(version), "end",
                     (json_int_t)end);
}

static void send_versions(struct room *room, struct background_task *task)
{
    struct question *question = (struct question *)task;
    const struct branch_record *versions = (const void *)question->versions.bytes;
    json_t *list = json_array();
    uint32_t end = task->tick;
    for (size_t i = question->versions.size / sizeof *versions;
         i-- > 0 && json_array_size(list) < MAX_VERSIONS;) {
        if (versions[i].id > task->branch || !branch_is_version(&versions[i]))
            continue;
        json_array_append_new(list, describe_version(room, &versions[i], end));
        end = versions[i].left_at;
    }
    const struct sheet_spec *spec = &task->sheet.spec;
    response(room, question,
             json_pack("{ss si sI sb so}", "type", "timeline", "sheet", task->sheet.id, "end",
                       (json_int_t)task->tick, "older_model", spec->kind && spec->model < spec->kind->model,
                       "versions", list));
}

static void ask_versions(struct room *room, struct live_sheet *live, uint64_t connection)
{
    struct question question = {{read_versions, .finish = send_versions, .lenient = true},
                                .connection = connection};
    task_start(room, live, memory_copy(&question, sizeof question));
}

void timeline_ask(struct session *session, const struct client_message *message)
{
    struct live_sheet *live = replay_source_named(session, message);
    if (live)
        ask_versions(session->room, live, session->connection);
}

void timeline_send_viewers(struct room *room, struct live_sheet *live)
{
    ask_versions(room, live, 0);
}

// ---- Painters

// The traces of all of a person's hands, as one.
struct painter {
    uint32_t person;
    uint32_t marks, acts, first, last;
    int64_t here; // or -1
};

static bool read_traces(struct background_task *task, const struct branch_reader *branch_reader,
                        struct error *error)
{
    struct log_scan *scan = &((struct question *)task)->scan;
    scan->spec = &task->sheet.spec;
    scan->from = branch_reader->imported_until;
    scan->until = task->tick;
    return log_scan_run(scan, branch_reader, &task->progress, error);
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

static struct buffer gather_painters(const struct room *room, const struct log_scan *scan)
{
    struct buffer painters = {0};
    for (const struct trace *trace = scan->tally.traces; trace; trace = trace->next) {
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
    for (const struct session *session = room->sessions; session; session = session->next)
        present |= session->person->record.id == person->id;
    return json_pack("{si ss so sb sI sI sI sI so*}", "person", person->id, "name", person->name, "color",
                     person_color_to_json(person->color), "present", present, "marks",
                     (json_int_t)painter->marks + painter->acts, "showing", (json_int_t)painter->marks,
                     "first", (json_int_t)painter->first, "last", (json_int_t)painter->last, "here",
                     painter->here >= 0 ? json_integer(painter->here) : NULL);
}

static void send_painters(struct room *room, struct background_task *task)
{
    struct question *question = (struct question *)task;
    const struct log_scan *scan = &question->scan;
    struct buffer gathered = gather_painters(room, scan);
    const struct painter *painters = (const void *)gathered.bytes;
    json_t *list = json_array();
    for (size_t i = 0; i < gathered.size / sizeof *painters && json_array_size(list) < MAX_PAINTERS; i++) {
        const struct person *person = room_find_person(room, painters[i].person);
        if (person && painters[i].marks > 0 && (!scan->has_spot || painters[i].here >= 0))
            json_array_append_new(list, describe_painter(room, &person->record, &painters[i]));
    }
    buffer_free(&gathered);
    response(room, question,
             json_pack("{ss si so* so* so}", "type", "painters", "sheet", task->sheet.id, "x",
                       scan->has_spot ? json_real(scan->x) : NULL, "y",
                       scan->has_spot ? json_real(scan->y) : NULL, "painters", list));
}

void timeline_ask_who_painted(struct session *host, const struct client_message *message)
{
    struct live_sheet *live = replay_source_named(host, message);
    if (!live)
        return;
    struct question question = {{read_traces, .finish = send_painters, .lenient = true},
                                .connection = host->connection,
                                .scan = {.has_spot = message_has(message, "x") && message_has(message, "y"),
                                         .x = message_number(message, "x"),
                                         .y = message_number(message, "y"),
                                         .radius = message_number(message, "radius")}};
    task_start(host->room, live, memory_copy(&question, sizeof question));
}
