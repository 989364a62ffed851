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

struct timeline_query {
    struct background_task task;
    uint64_t connection; // that asked, or 0 if the answer is for the sheet's viewers
    struct buffer versions;
    struct log_scan scan;
};

// Sends the message if the task succeeded, or else a refusal. Releases the message and frees the query.
static void answer_query(struct room *room, struct timeline_query *query, json_t *message)
{
    for (const struct session *session = room->sessions; session; session = session->next) {
        bool asked = session->connection == query->connection;
        bool watches = !query->connection && session->live->record.id == query->task.sheet.id;
        if (query->task.succeeded && (asked || watches))
            send_to_session(session, json_incref(message));
        else if (asked)
            send_refusal(session, "sheet", &query->task.error, 0);
    }
    json_decref(message);
    buffer_free(&query->versions);
    log_scan_free(&query->scan);
    free(query);
}

// ---- Versions

static bool read_versions(struct background_task *task, const struct branch_reader *branch_reader,
                          struct error *error)
{
    return branch_reader_read_versions(branch_reader->file, task->sheet.id,
                                       &((struct timeline_query *)task)->versions, error);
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
    struct timeline_query *query = (struct timeline_query *)task;
    const struct branch_record *versions = (const void *)query->versions.bytes;
    json_t *list = json_array();
    uint32_t end = task->tick;
    for (size_t i = query->versions.size / sizeof *versions;
         i-- > 0 && json_array_size(list) < MAX_VERSIONS;) {
        if (versions[i].id > task->branch || !branch_is_version(&versions[i]))
            continue;
        json_array_append_new(list, describe_version(room, &versions[i], end));
        end = versions[i].left_at;
    }
    const struct sheet_spec *spec = &task->sheet.spec;
    answer_query(room, query,
                 json_pack("{ss si sI sb so}", "type", "timeline", "sheet", task->sheet.id, "end",
                           (json_int_t)task->tick, "older_model",
                           spec->kind && !sheet_model_is_supported(spec), "versions", list));
}

static void query_versions(struct room *room, struct live_sheet *live, uint64_t connection)
{
    struct timeline_query query = {{read_versions, .finish = send_versions, .allows_unsaved = true},
                                   .connection = connection};
    task_start(room, live, memory_copy(&query, sizeof query));
}

void timeline_answer(struct session *session, const struct client_message *message)
{
    struct live_sheet *live = replay_source_named(session, message);
    if (live)
        query_versions(session->room, live, session->connection);
}

void timeline_send_viewers(struct room *room, struct live_sheet *live)
{
    query_versions(room, live, 0);
}

// ---- Painters

// The tallies of all of a person's hands, added together.
struct painter {
    uint32_t person;
    uint32_t marks, other_actions, first, last;
    int64_t at_spot; // or -1
};

static bool scan_log(struct background_task *task, const struct branch_reader *branch_reader,
                     struct error *error)
{
    struct log_scan *scan = &((struct timeline_query *)task)->scan;
    scan->spec = &task->sheet.spec;
    scan->from = branch_reader->imported_until;
    scan->until = task->tick;
    return log_scan_run(scan, branch_reader, &task->progress, error);
}

static void add_hand_totals(struct buffer *painters, uint32_t person, const struct hand_tally *totals)
{
    size_t index = 0, count = painters->size / sizeof(struct painter);
    while (index < count && ((struct painter *)painters->bytes)[index].person != person)
        index++;
    if (index == count)
        buffer_append(painters, &(struct painter){person, .first = LAST_TICK, .at_spot = -1},
                      sizeof(struct painter));
    struct painter *painter = (struct painter *)painters->bytes + index;
    painter->other_actions += totals->other_actions;
    if (totals->marks == 0)
        return;
    painter->marks += totals->marks;
    painter->first = totals->first < painter->first ? totals->first : painter->first;
    painter->last = totals->last > painter->last ? totals->last : painter->last;
    if (totals->at_spot != TALLY_NOWHERE && totals->at_spot > painter->at_spot)
        painter->at_spot = totals->at_spot;
}

static int latest_first(const void *a, const void *b)
{
    const struct painter *one = a, *other = b;
    int64_t lead =
        one->at_spot != other->at_spot ? one->at_spot - other->at_spot : (int64_t)one->last - other->last;
    return (lead < 0) - (lead > 0);
}

static struct buffer gather_painters(const struct room *room, const struct log_scan *scan)
{
    struct buffer painters = {0};
    for (const struct hand_tally *totals = scan->tally.hands; totals; totals = totals->next) {
        const struct hand *hand = room->hands;
        while (hand && hand->record.who != totals->who)
            hand = hand->next;
        if (hand && totals->marks + totals->other_actions > 0)
            add_hand_totals(&painters, hand->record.person, totals);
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
                     (json_int_t)painter->marks + painter->other_actions, "showing",
                     (json_int_t)painter->marks, "first", (json_int_t)painter->first, "last",
                     (json_int_t)painter->last, "here",
                     painter->at_spot >= 0 ? json_integer(painter->at_spot) : NULL);
}

static void send_painters(struct room *room, struct background_task *task)
{
    struct timeline_query *query = (struct timeline_query *)task;
    const struct log_scan *scan = &query->scan;
    struct buffer gathered = gather_painters(room, scan);
    const struct painter *painters = (const void *)gathered.bytes;
    json_t *list = json_array();
    for (size_t i = 0; i < gathered.size / sizeof *painters && json_array_size(list) < MAX_PAINTERS; i++) {
        const struct person *person = room_find_person(room, painters[i].person);
        if (person && painters[i].marks > 0 && (!scan->has_spot || painters[i].at_spot >= 0))
            json_array_append_new(list, describe_painter(room, &person->record, &painters[i]));
    }
    buffer_free(&gathered);
    answer_query(room, query,
                 json_pack("{ss si so* so* so}", "type", "painters", "sheet", task->sheet.id, "x",
                           scan->has_spot ? json_real(scan->x) : NULL, "y",
                           scan->has_spot ? json_real(scan->y) : NULL, "painters", list));
}

void timeline_answer_who_painted(struct session *host, const struct client_message *message)
{
    struct live_sheet *live = replay_source_named(host, message);
    if (!live)
        return;
    struct timeline_query query = {
        {scan_log, .finish = send_painters, .allows_unsaved = true},
        .connection = host->connection,
        .scan = {.has_spot = message_has(message, "x") && message_has(message, "y"),
                 .x = message_number(message, "x"),
                 .y = message_number(message, "y"),
                 .radius = message_number(message, "radius")}};
    task_start(host->room, live, memory_copy(&query, sizeof query));
}
