#include "features/history/timelapse_queue.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "api/route.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "features/export/picture_export.h"
#include "history/timelapse.h"
#include "room/background_task.h"
#include "room/memory_budget.h"
#include "room/residency.h"
#include "room/route_sheet.h"

enum { MIN_SECONDS = TIMELAPSE_STILL_S + 1, DEFAULT_SECONDS = 30, MAX_SECONDS = 60 };
enum { SLOTS_FOR_HOSTS = 4 };
enum { RENDER_NICENESS = 15 };
static const int64_t EXPIRY_US = 90 * US_PER_S; // a hidden page may poll only once a minute
static const int64_t STALLED_US = 3 * US_PER_S; // an entry not polled for this long holds nobody up
static const int64_t RENDER_BYTES = 200 << 20;  // the encoder, the pictures and the file

// Renders the video of one entry.
struct render_task {
    struct background_task task;
    uint32_t entry;
    int seconds;
    struct picture last; // its pixels are a copy
    FILE *video;
};

static bool run_render(struct background_task *task, const struct branch_reader *branch_reader,
                       struct error *error)
{
    struct render_task *render = (struct render_task *)task;
    setpriority(PRIO_PROCESS, gettid(), RENDER_NICENESS);
    if (!render->last.height)
        return error_set(error, "the back end has failed");
    struct timelapse timelapse = {branch_reader, &task->sheet.spec, task->tick,
                                  render->last,  render->seconds,   &task->progress};
    // An MP4 is not written in order, so it cannot be sent as it is made. It is small, and the disk may be
    // full.
    render->video = fdopen(memfd_create("timelapse", MFD_CLOEXEC), "w+");
    if (!render->video)
        return error_set(error, "%s", strerror(errno));
    return timelapse_render(&timelapse, render->video, error);
}

static struct timelapse_entry *find(struct timelapse_queue *queue, uint32_t id)
{
    for (struct timelapse_entry *entry = queue->entries; entry < queue->entries + TIMELAPSE_QUEUE_LENGTH;
         entry++)
        if (entry->id == id)
            return entry;
    return NULL;
}

static void finish_render(struct room *room, struct background_task *task)
{
    struct render_task *render = (struct render_task *)task;
    struct timelapse_entry *entry = find(room->server->timelapses, render->entry);
    if (entry) {
        entry->state = task->succeeded ? TIMELAPSE_DONE : TIMELAPSE_FAILED;
        entry->error = task->error;
        if (task->progress.cancelled)
            error_set_code(&entry->error, TIMELAPSE_SHEET_REMOVED);
    }
    if (entry && task->succeeded)
        entry->video = render->video;
    else if (render->video)
        fclose(render->video);
    room->server->timelapses->render = NULL;
    room->server->memory.reserved -= RENDER_BYTES;
    export_free_picture(room->server, &render->last);
    free(render);
}

// The video ends on the sheet's exact picture, for which the sheet must be in memory.
static void render_when_loaded(struct room *room, struct background_task *task)
{
    struct live_sheet *live = room_find_sheet(room, task->sheet.id);
    if (task->succeeded && live->load_outcome == LOAD_FAILED)
        task->succeeded = error_set_code_of(&task->error, live->unavailable_reason);
    if (!task->succeeded) {
        finish_render(room, task);
        return;
    }
    ((struct render_task *)task)->last = export_copy_picture(room, live, BACKGROUND_PAPER);
    *task = (struct background_task){run_render, finish_render, .long_running = true, .allows_unsaved = true};
    task_start(room, live, task);
}

static void start_render(struct room *room, struct timelapse_entry *entry)
{
    struct live_sheet *live = room_find_sheet(room, entry->sheet);
    if (!live) {
        entry->state = TIMELAPSE_FAILED;
        error_set_code(&entry->error, TIMELAPSE_SHEET_REMOVED);
        return;
    }
    if (!memory_allows_work(room, RENDER_BYTES, &entry->error)) {
        entry->state = TIMELAPSE_FAILED;
        return;
    }
    room->server->memory.reserved += RENDER_BYTES;
    struct render_task *render = memory_new(1, sizeof *render);
    *render = (struct render_task){.entry = entry->id, .seconds = entry->seconds};
    entry->state = TIMELAPSE_RENDERING;
    room->server->timelapses->render = render;
    residency_await(room, live, &render->task, render_when_loaded);
}

// Hosts go first, and otherwise the oldest.
static bool is_next(const struct timelapse_queue *queue, const struct timelapse_entry *entry)
{
    for (const struct timelapse_entry *other = queue->entries;
         other < queue->entries + TIMELAPSE_QUEUE_LENGTH; other++) {
        bool ahead = other->for_host == entry->for_host ? other->id < entry->id : other->for_host;
        if (other->id && other->state == TIMELAPSE_WAITING && ahead &&
            entry->polled_us < other->polled_us + STALLED_US)
            return false;
    }
    return !queue->render;
}

static void drop(struct timelapse_queue *queue, struct timelapse_entry *entry)
{
    if (entry->state == TIMELAPSE_RENDERING)
        queue->render->task.progress.cancelled = true;
    if (entry->video)
        fclose(entry->video);
    *entry = (struct timelapse_entry){0};
}

int64_t timelapse_queue_expire(struct timelapse_queue *queue, int64_t now_us)
{
    int64_t due_us = CLOCK_NEVER;
    for (struct timelapse_entry *entry = queue->entries; entry < queue->entries + TIMELAPSE_QUEUE_LENGTH;
         entry++) {
        if (entry->id && now_us >= entry->polled_us + EXPIRY_US)
            drop(queue, entry);
        if (entry->id)
            due_us = clock_earlier(due_us, entry->polled_us + EXPIRY_US);
    }
    return due_us;
}

void timelapse_queue_forget_sheet(struct timelapse_queue *queue, const char *room, uint32_t sheet)
{
    for (struct timelapse_entry *entry = queue->entries; entry < queue->entries + TIMELAPSE_QUEUE_LENGTH;
         entry++) {
        if (entry->state != TIMELAPSE_DONE || entry->sheet != sheet || strcmp(entry->room, room) != 0)
            continue;
        fclose(entry->video);
        entry->video = NULL;
        entry->state = TIMELAPSE_FAILED;
        error_set_code(&entry->error, TIMELAPSE_SHEET_REMOVED);
    }
}

static bool is_callers(const struct timelapse_entry *entry, const struct room *room,
                       const struct http_request *request)
{
    return entry->id && entry->person == request->person && strcmp(entry->room, room->record.id) == 0;
}

// Drops the caller's earlier entry. Returns how many slots are then free.
static int drop_callers_entry(struct timelapse_queue *queue, const struct room *room,
                              const struct http_request *request)
{
    int free_slots = 0;
    for (struct timelapse_entry *entry = queue->entries; entry < queue->entries + TIMELAPSE_QUEUE_LENGTH;
         entry++) {
        if (is_callers(entry, room, request))
            drop(queue, entry);
        free_slots += !entry->id;
    }
    return free_slots;
}

static void add_timelapse(struct room *room, struct http_request *request)
{
    struct timelapse_queue *queue = room->server->timelapses;
    bool for_host = request->role == ROLE_HOST;
    int64_t seconds = DEFAULT_SECONDS;
    if (!http_request_query_integer(request, "seconds", MIN_SECONDS, MAX_SECONDS, &seconds) ||
        !route_sheet(room, request))
        return;
    if (drop_callers_entry(queue, room, request) <= (for_host ? 0 : SLOTS_FOR_HOSTS)) {
        http_refuse(request, 503, SENTENCE(TOO_MANY_TIMELAPSES));
    } else {
        struct timelapse_entry *entry = find(queue, 0);
        *entry = (struct timelapse_entry){++queue->last_id,         .person = request->person,
                                          .sheet = request->number, .for_host = for_host,
                                          .seconds = (int)seconds,  .polled_us = clock_now_us()};
        memcpy(entry->room, room->record.id, sizeof entry->room);
        http_respond_json(request, json_pack("{sI}", "timelapse", (json_int_t)entry->id));
    }
}

// NULL once the request has been refused.
static struct timelapse_entry *find_callers_entry(struct room *room, struct http_request *request)
{
    struct timelapse_entry *entry = find(room->server->timelapses, request->number);
    if (entry && is_callers(entry, room, request))
        return entry;
    http_refuse(request, 404, SENTENCE(NO_SUCH_TIMELAPSE));
    return NULL;
}

static void respond_with_progress(const struct timelapse_queue *queue, const struct timelapse_entry *entry,
                                  struct http_request *request)
{
    bool waiting = entry->state == TIMELAPSE_WAITING;
    int percent = waiting ? 0 : (int)(100 * queue->render->task.progress.share);
    json_t *body = json_pack("{sb sf}", "waiting", waiting, "progress", percent / 100.0);
    http_respond(request, http_json_response(202, body));
}

static void poll_timelapse(struct room *room, struct http_request *request)
{
    struct timelapse_queue *queue = room->server->timelapses;
    struct timelapse_entry *entry = find_callers_entry(room, request);
    if (!entry)
        return;
    entry->polled_us = clock_now_us();
    if (entry->state == TIMELAPSE_WAITING && is_next(queue, entry))
        start_render(room, entry);

    if (entry->state == TIMELAPSE_DONE) {
        http_respond(request, (struct http_response){.media_type = "video/mp4", .file = entry->video});
        entry->video = NULL;
        drop(queue, entry);
    } else if (entry->state == TIMELAPSE_FAILED) {
        if (sentence_is(&entry->error, SENTENCE_NO_MEMORY))
            http_refuse(request, 503, &entry->error);
        else
            http_refuse(request, 500, SENTENCE(TIMELAPSE_FAILED, &entry->error));
        drop(queue, entry);
    } else {
        respond_with_progress(queue, entry, request);
    }
}

static void cancel_timelapse(struct room *room, struct http_request *request)
{
    struct timelapse_entry *entry = find_callers_entry(room, request);
    if (!entry)
        return;
    drop(room->server->timelapses, entry);
    http_respond_json(request, json_object());
}

const struct route TIMELAPSE_ROUTES[] = {
    {METHOD_POST, "sheets/#/timelapses", ROLE_VIEWER, .handle = add_timelapse},
    {METHOD_GET, "timelapses/#.mp4", ROLE_VIEWER, .handle = poll_timelapse},
    {METHOD_DELETE, "timelapses/#.mp4", ROLE_VIEWER, .handle = cancel_timelapse},
    {0},
};
