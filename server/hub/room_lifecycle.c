#include "hub/room_lifecycle.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "hub/dispatch.h"
#include "hub/fair_share.h"
#include "hub/hub.h"
#include "hub/room_close.h"
#include "hub/room_loader.h"
#include "hub/room_run.h"
#include "room/inbox.h"
#include "room/memory_budget.h"
#include "room/session_lifecycle.h"
#include "room/sheet_list.h"
#include "room/sheet_work.h"

enum { MAX_ROOM_SLOTS = 256 };        // each takes three descriptors, and the memory of its sheets
enum { MAX_WAITING_INCOMING = 8192 }; // past which no more connections or requests join them
enum { MESSAGE_SHARE = 3 }; // while messages wait, they get so many times as long as the room's ticks
enum {
    RETRY_FACTOR = 4
}; // an opening that found no memory is not repeated for so many times as long as it took
static const int64_t HOLD_POLL_US = 20 * US_PER_MS, IDLE_POLL_US = US_PER_S;
static const int64_t SLICE_US = 2 * US_PER_MS; // of one room's messages, after which other rooms have a turn

struct room_slot {
    struct server *server;
    char id[ROOM_ID_SIZE];
    enum { OPENING, OPEN, CLOSING, SAVING } state;
    struct room *room;
    struct room_loader *loader;
    struct buffer waiting; // of struct incoming, while the room opens, closes or does long work
    struct http_request *deletion;
    struct hold hold;
    int64_t used_us;
    int64_t retry_us; // until when it is known that there is no memory to open it
    struct fair_share share;
    int64_t spare_us; // that its messages may still take before its next turn
    int64_t owed_us;  // to its messages, before it next runs with any still waiting
    bool saved;
    struct room_slot *next;
};

static struct room_slot *find(const struct server *server, const char *id)
{
    struct room_slot *slot = server->room_slots;
    while (slot && strcmp(slot->id, id) != 0)
        slot = slot->next;
    return slot;
}

static struct room_slot *add(struct server *server, const char *id)
{
    struct room_slot *slot = memory_new(1, sizeof *slot);
    slot->server = server;
    snprintf(slot->id, sizeof slot->id, "%s", id);
    slot->next = server->room_slots;
    server->metrics.open_rooms++;
    return server->room_slots = slot;
}

// Those who waited start over, or with a refusal are turned away.
static void end_waiting(struct server *server, struct buffer waiting, enum refusal refusal)
{
    struct incoming *incoming = (struct incoming *)waiting.bytes;
    for (size_t i = 0; i < waiting.size / sizeof *incoming; i++) {
        if (refusal)
            dispatch_refuse(&incoming[i], server, refusal);
        else
            room_lifecycle_receive(server, &incoming[i]);
    }
    buffer_free(&waiting);
}

// ---- Opening

static void end_opening(struct room_slot *slot, bool opened, const struct error *problem)
{
    room_loader_end(slot->loader);
    slot->loader = NULL;
    slot->state = opened ? OPEN : CLOSING;
    int64_t took_us = clock_now_us() - slot->used_us;
    slot->used_us += took_us;
    if (slot->hold.closed)
        return;
    if (!opened && sentence_is(problem, SENTENCE_NO_MEMORY)) {
        memory_record_refusal(slot->room);
        slot->retry_us = slot->used_us + RETRY_FACTOR * took_us;
        end_waiting(slot->server, buffer_take(&slot->waiting), REFUSAL_NO_MEMORY);
        return;
    }
    directory_set_problem(slot->server->directory, slot->id, problem);
    if (opened)
        log_info("room.opened", "%s", slot->id);
    else
        log_error("room.unreadable", "%s.room is left as it is: %s", slot->id, problem->text);
    end_waiting(slot->server, buffer_take(&slot->waiting), opened ? REFUSAL_NONE : REFUSAL_DAMAGED);
}

static void load_what_was_read(void *argument);

static void read_more(void *argument)
{
    struct room_slot *slot = argument;
    room_loader_read(slot->loader);
    hub_post(slot->server, load_what_was_read, slot);
}

// A sheet at a time, so that other rooms keep their ticks and other openings their turns.
static void load_what_was_read(void *argument)
{
    struct room_slot *slot = argument;
    struct server *server = slot->server;
    struct error error;
    enum loader_step progress = slot->hold.closed ? LOADER_FAILED : room_loader_load(slot->loader, &error);
    if (progress == LOADER_READ)
        worker_post(server->loader_thread, read_more, slot);
    else if (progress == LOADER_LOAD)
        hub_post(server, load_what_was_read, slot);
    else
        end_opening(slot, progress == LOADER_DONE, progress == LOADER_DONE ? NULL : &error);
}

static struct room_slot *begin_opening(struct server *server, const char *id)
{
    struct room_slot *slot = add(server, id);
    slot->loader = room_loader_begin(server, id, &slot->room);
    slot->room->hold = &slot->hold;
    slot->used_us = clock_now_us();
    memory_budget_add_room(&server->memory, slot->room);
    worker_post(server->loader_thread, read_more, slot);
    return slot;
}

static void wait_for_room(struct room_slot *slot, struct incoming *incoming)
{
    if (incoming_opens_room(incoming) && slot->waiting.size >= MAX_WAITING_INCOMING * sizeof *incoming)
        dispatch_refuse(incoming, slot->server, REFUSAL_BUSY);
    else
        buffer_append(&slot->waiting, incoming, sizeof *incoming);
}

// What is quick is done as it comes, and charged to the room all the same. The rest waits for its turn.
static void enter_room(struct room_slot *slot, struct incoming *incoming)
{
    int64_t start_us = slot->used_us = clock_now_us();
    dispatch_incoming(incoming, slot->room);
    inboxes_serve(slot->room, start_us + slot->spare_us);
    int64_t took_us = clock_now_us() - start_us;
    slot->spare_us -= took_us;
    fair_share_end(&slot->share, took_us, start_us);
}

// An export first finishes its sheet's tick all at once, so requests enter just after a long step.
static bool must_wait(const struct room *room, const struct incoming *incoming)
{
    return room->stepping || room->has_sheet_work || (room->has_long_steps && incoming->request);
}

// The messages among them are only queued, so that no event begins a tick before the requests are answered.
static void enter_after_step(struct room_slot *slot)
{
    struct buffer waiting = buffer_take(&slot->waiting);
    slot->spare_us = 0;
    for (size_t i = 0; i < waiting.size / sizeof(struct incoming); i++)
        (slot->room->has_sheet_work ? wait_for_room : enter_room)(slot, (struct incoming *)waiting.bytes + i);
    buffer_free(&waiting);
}

void room_lifecycle_receive(struct server *server, struct incoming *incoming)
{
    const char *id = incoming_room_id(incoming);
    struct room_slot *slot = find(server, id);
    if (slot && slot->state == OPEN) {
        (must_wait(slot->room, incoming) ? wait_for_room : enter_room)(slot, incoming);
    } else if (server->stopping) {
        dispatch_refuse(incoming, server, REFUSAL_STOPPING);
    } else if (!directory_find(server->directory, id, &(struct listing){0})) {
        dispatch_refuse(incoming, server, REFUSAL_DELETED);
    } else if (slot && clock_now_us() < slot->retry_us) {
        dispatch_refuse(incoming, server, REFUSAL_NO_MEMORY);
    } else if (slot) {
        wait_for_room(slot, incoming);
    } else if (!incoming_opens_room(incoming) || server->metrics.open_rooms >= MAX_ROOM_SLOTS) {
        dispatch_refuse(incoming, server, REFUSAL_BUSY);
    } else {
        wait_for_room(begin_opening(server, id), incoming);
    }
}

// ---- Closing

static void begin_closing(struct room_slot *slot, enum refusal why)
{
    slot->hold.closed = true;
    slot->retry_us = 0;
    end_waiting(slot->server, buffer_take(&slot->waiting), why);
    if (slot->state == OPENING)
        room_loader_cancel(slot->loader);
    if (slot->state != OPEN)
        return;
    inboxes_clear(slot->room);
    while (slot->room->sessions)
        session_close(slot->room->sessions, REFUSALS[why].code, REFUSALS[why].reason);
    if (why == REFUSAL_DELETED)
        room_abandon(slot->room);
    else
        room_close(slot->room);
    slot->state = CLOSING;
}

static void remove_files(void *argument)
{
    struct http_request *request = argument;
    struct error error;
    if (data_dir_remove_room(request->context->data_dir, request->room_id, &error)) {
        log_info("room.deleted", "%s", request->room_id);
        http_respond(request, (struct http_response){.status = 204});
    } else {
        log_error("room.undeletable", "%s.room cannot be removed: %s", request->room_id, error.text);
        http_refuse(request, 500, SENTENCE(CANNOT_DELETE_ROOM, &error));
    }
}

static void remove_slot(void *argument)
{
    struct room_slot *slot = argument, **link = &slot->server->room_slots;
    struct server *server = slot->server;
    while (*link != slot)
        link = &(*link)->next;
    *link = slot->next;
    server->metrics.open_rooms--;
    if (slot->deletion)
        worker_post(server->storage, remove_files, slot->deletion);
    else
        server->lost_changes |= !slot->saved;
    struct buffer waiting = slot->waiting;
    free(slot);
    end_waiting(server, waiting, REFUSAL_NONE);
}

static void close_file(void *argument)
{
    struct room_slot *slot = argument;
    slot->saved = room_destroy(slot->room);
    malloc_trim(0); // or the heap would keep the room's small blocks
    log_info("room.closed", "%s", slot->id);
    hub_post(slot->server, remove_slot, slot);
}

// The compressor's earlier tasks end with work for the storage thread, which must come first.
static void close_file_after_compressor(void *argument)
{
    struct room_slot *slot = argument;
    worker_post(slot->server->storage, close_file, slot);
}

void room_lifecycle_delete(struct server *server, struct http_request *request)
{
    struct room_slot *slot = find(server, request->room_id);
    directory_remove(server->directory, request->room_id);
    if (slot) {
        slot->deletion = request;
        begin_closing(slot, REFUSAL_DELETED);
    } else {
        worker_post(server->storage, remove_files, request);
    }
}

void room_lifecycle_close_all(struct server *server)
{
    for (struct room_slot *slot = server->room_slots; slot; slot = slot->next)
        begin_closing(slot, REFUSAL_STOPPING);
}

// ---- Running

// An empty room closes early if memory has run short since it was last used. Returns when to look again.
static int64_t close_if_idle(struct room_slot *slot)
{
    int64_t now_us = clock_now_us(), idle_us = slot->server->options.idle_s * US_PER_S;
    if (slot->room->sessions || slot->room->inboxes || slot->hold.count > 0)
        slot->used_us = now_us;
    if (slot->room->sessions)
        return CLOCK_NEVER;
    bool wanted = slot->server->memory.refused_us > slot->used_us;
    if ((now_us < slot->used_us + idle_us && !wanted) || room_is_busy(slot->room))
        return now_us + IDLE_POLL_US;
    begin_closing(slot, REFUSAL_BUSY); // nobody is there to hear it
    return now_us;
}

static int64_t run_sheet_work(struct room_slot *slot)
{
    int64_t start_us = clock_now_us(), due_us = sheet_work_run(slot->room);
    slot->owed_us -= clock_now_us() - start_us;
    if (!slot->room->has_sheet_work && !slot->room->stepping)
        end_waiting(slot->server, buffer_take(&slot->waiting), REFUSAL_NONE);
    return due_us;
}

// When time is short the ticks run late, rather than strokes queueing ever longer.
static int64_t run_room(struct room_slot *slot)
{
    struct room *room = slot->room;
    if (room->has_sheet_work)
        return run_sheet_work(slot);
    int64_t start_us = clock_now_us();
    bool resumed = room->stepping != NULL;
    if (!resumed && slot->owed_us > 0 && inboxes_are_ready(room)) {
        inboxes_serve(room, start_us + SLICE_US);
        slot->owed_us -= clock_now_us() - start_us;
        return start_us;
    }
    int64_t due_us = room_run(room);
    slot->owed_us = (resumed ? slot->owed_us : 0) + MESSAGE_SHARE * (clock_now_us() - start_us + 1);
    if (room->stepping)
        return due_us;
    bool entered = slot->waiting.size > 0;
    enter_after_step(slot);
    bool behind = inboxes_are_ready(room);
    slot->spare_us = behind ? 0 : SLICE_US;
    return behind || entered ? start_us : clock_earlier(due_us, close_if_idle(slot));
}

// Unmapping a class's sheets all at once would hold up the other rooms. Returns when to go on.
static int64_t free_some_sheets(struct room *room)
{
    int64_t start_us = clock_now_us();
    do
        room_destroy_first_sheet(room);
    while (room->live_sheets && clock_now_us() < start_us + SLICE_US);
    return start_us;
}

static int64_t run(struct room_slot *slot)
{
    if (slot->state == OPEN)
        return run_room(slot);
    if (slot->state == CLOSING && slot->room->live_sheets)
        return free_some_sheets(slot->room);
    if (slot->state == CLOSING && (slot->hold.count > 0 || clock_now_us() < slot->retry_us))
        return clock_now_us() + HOLD_POLL_US;
    if (slot->state == CLOSING) {
        slot->state = SAVING;
        memory_budget_remove_room(&slot->server->memory, slot->room);
        worker_post(slot->server->compressor, close_file_after_compressor, slot);
    }
    return CLOCK_NEVER;
}

static void update_metrics(struct server *server)
{
    unsigned awake = 0, loaded = 0, failing = 0;
    for (const struct room_slot *slot = server->room_slots; slot; slot = slot->next) {
        if (slot->state != OPEN)
            continue;
        failing += slot->room->reported_failing;
        for (const struct live_sheet *live = slot->room->live_sheets; live; live = live->next) {
            awake += live->clock.awake;
            loaded += !live->unloaded;
        }
    }
    server->metrics.awake_sheets = awake;
    server->metrics.loaded_sheets = loaded;
    server->metrics.failing_rooms = failing;
}

// Each awake sheet takes at most one step a round.
int64_t room_lifecycle_run(struct server *server)
{
    update_metrics(server); // a round may be long, and sheets have woken since the last
    int64_t start_us = clock_now_us(), least_us = CLOCK_NEVER, due_us = CLOCK_NEVER;
    for (const struct room_slot *slot = server->room_slots; slot; slot = slot->next)
        least_us = fair_share_least_lead(&slot->share, least_us, start_us);
    for (struct room_slot *slot = server->room_slots; slot; slot = slot->next) {
        if (fair_share_begin(&slot->share, least_us)) {
            int64_t next_us = run(slot), end_us = clock_now_us();
            fair_share_end(&slot->share, end_us - start_us, next_us);
            start_us = end_us;
        } else {
            slot->share.due_us = start_us; // it may have been given work since it last ran
        }
        due_us = clock_earlier(due_us, slot->share.due_us);
    }
    update_metrics(server);
    return due_us;
}

bool room_lifecycle_has_messages(const struct server *server)
{
    const struct room_slot *slot = server->room_slots;
    while (slot && !(slot->state == OPEN && (slot->room->inboxes || slot->waiting.size > 0)))
        slot = slot->next;
    return slot;
}

bool room_lifecycle_is_in_memory(const struct server *server, const char *id)
{
    return find(server, id);
}

void room_lifecycle_for_each_open(const struct server *server, void (*visit)(struct room *room))
{
    for (const struct room_slot *slot = server->room_slots; slot; slot = slot->next)
        if (slot->state == OPEN)
            visit(slot->room);
}

int room_lifecycle_count_people(const struct server *server, const char *id)
{
    const struct room_slot *slot = find(server, id);
    return slot && slot->state == OPEN ? slot->room->session_count : 0;
}
