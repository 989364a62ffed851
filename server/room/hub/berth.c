#include "room/hub/berth.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/hub/opening.h"
#include "room/hub/turn.h"
#include "room/inbox.h"
#include "room/member.h"

enum { MAX_BERTHS = 256 };           // each takes three descriptors, and the memory of its sheets
enum { MAX_WAITING_ERRANDS = 8192 }; // past which no more connections or calls join them
enum { REQUEST_SHARE = 3 }; // while requests wait, they get so many times as long as the room's ticks
static const int64_t HOLD_POLL_US = 20 * US_PER_MS, IDLE_POLL_US = US_PER_S;
static const int64_t SLICE_US = 2 * US_PER_MS; // of one room's requests, after which other rooms have a turn

struct berth {
    struct services *services;
    char id[ROOM_ID_SIZE];
    enum { OPENING, OPEN, CLOSING, FILING } state;
    struct room *room;
    struct opening *opening;
    struct buffer waiting; // of struct errand
    struct call *deletion;
    atomic_int holds;
    atomic_bool closed;
    int64_t used_us;
    struct turn turn;
    int64_t spare_us; // that its requests may still take before its next turn
    int64_t owed_us;  // to its requests, before it next runs with any still waiting
    bool saved;
    struct berth *next;
};

void room_hold(struct room *room)
{
    room->berth->holds++;
}

void room_release(struct room *room)
{
    room->berth->holds--;
}

bool room_is_closed(const struct room *room)
{
    return room->berth->closed;
}

static struct berth *find(const struct services *services, const char *id)
{
    struct berth *berth = services->berths;
    while (berth && strcmp(berth->id, id) != 0)
        berth = berth->next;
    return berth;
}

static struct berth *add(struct services *services, const char *id)
{
    struct berth *berth = memory_new(1, sizeof *berth);
    berth->services = services;
    snprintf(berth->id, sizeof berth->id, "%s", id);
    berth->next = services->berths;
    services->metrics.open_rooms++;
    return services->berths = berth;
}

// Those who waited start over, or with a rebuff are turned away.
static void end_waiting(struct services *services, struct buffer waiting, enum rebuff rebuff)
{
    struct errand *errands = (struct errand *)waiting.bytes;
    for (size_t i = 0; i < waiting.size / sizeof *errands; i++) {
        if (rebuff)
            errand_rebuff(&errands[i], services, rebuff);
        else
            berth_receive(services, &errands[i]);
    }
    buffer_free(&waiting);
}

// ---- Opening

static void end_opening(struct berth *berth, bool opened, const char *problem)
{
    opening_end(berth->opening);
    berth->opening = NULL;
    berth->state = opened ? OPEN : CLOSING;
    berth->used_us = clock_now_us();
    if (berth->closed)
        return;
    directory_note_problem(berth->services->directory, berth->id, problem);
    if (opened)
        log_info("room.opened", "%s", berth->id);
    else
        log_error("room.unreadable", "%s.room is left as it is: %s", berth->id, problem);
    end_waiting(berth->services, buffer_take(&berth->waiting), opened ? REBUFF_NONE : REBUFF_DAMAGED);
}

static void take_what_was_read(void *argument);

static void read_more(void *argument)
{
    struct berth *berth = argument;
    opening_read(berth->opening);
    services_post(berth->services, take_what_was_read, berth);
}

// A sheet at a time, so that other rooms keep their ticks and other openings their turns.
static void take_what_was_read(void *argument)
{
    struct berth *berth = argument;
    struct services *services = berth->services;
    struct error error;
    enum opening_progress progress = berth->closed ? OPENING_FAILED : opening_take(berth->opening, &error);
    if (progress == OPENING_READ)
        worker_post(services->opener, read_more, berth);
    else if (progress == OPENING_TAKE)
        services_post(services, take_what_was_read, berth);
    else
        end_opening(berth, progress == OPENING_DONE, progress == OPENING_DONE ? "" : error.text);
}

static struct berth *begin_opening(struct services *services, const char *id)
{
    struct berth *berth = add(services, id);
    berth->opening = opening_begin(services, id, &berth->room);
    berth->room->berth = berth;
    worker_post(services->opener, read_more, berth);
    return berth;
}

static void wait_for_room(struct berth *berth, struct errand *errand)
{
    if (errand_is_arrival(errand) && berth->waiting.size >= MAX_WAITING_ERRANDS * sizeof *errand)
        errand_rebuff(errand, berth->services, REBUFF_BUSY);
    else
        buffer_append(&berth->waiting, errand, sizeof *errand);
}

// What is quick is done as it comes, and charged to the room all the same. The rest waits for its turn.
static void enter_room(struct berth *berth, struct errand *errand)
{
    int64_t start_us = berth->used_us = clock_now_us();
    errand_run(errand, berth->room);
    inboxes_serve(berth->room, start_us + berth->spare_us);
    int64_t took_us = clock_now_us() - start_us;
    berth->spare_us -= took_us;
    turn_end(&berth->turn, took_us, start_us);
}

void berth_receive(struct services *services, struct errand *errand)
{
    const char *id = errand_room_id(errand);
    struct berth *berth = find(services, id);
    if (berth && berth->state == OPEN) {
        enter_room(berth, errand);
    } else if (services->stopping) {
        errand_rebuff(errand, services, REBUFF_STOPPING);
    } else if (!directory_find(services->directory, id, &(struct listing){0})) {
        errand_rebuff(errand, services, REBUFF_DELETED);
    } else if (berth) {
        wait_for_room(berth, errand);
    } else if (!errand_is_arrival(errand) || services->metrics.open_rooms >= MAX_BERTHS) {
        errand_rebuff(errand, services, REBUFF_BUSY);
    } else {
        wait_for_room(begin_opening(services, id), errand);
    }
}

// ---- Closing

static void begin_closing(struct berth *berth, enum rebuff why)
{
    berth->closed = true;
    end_waiting(berth->services, buffer_take(&berth->waiting), why);
    if (berth->state == OPENING)
        opening_cancel(berth->opening);
    if (berth->state != OPEN)
        return;
    inboxes_clear(berth->room);
    while (berth->room->members)
        member_expel(berth->room->members, REBUFFS[why].code, REBUFFS[why].reason);
    room_close(berth->room, why != REBUFF_DELETED);
    berth->state = CLOSING;
}

static void remove_files(void *argument)
{
    struct call *call = argument;
    struct error error;
    if (data_dir_remove_room(call->services->data_dir, call->room_id, &error)) {
        log_info("room.deleted", "%s", call->room_id);
        call_answer(call, (struct answer){.status = 204});
    } else {
        log_error("room.undeletable", "%s.room cannot be removed: %s", call->room_id, error.text);
        call_refuse(call, 500, "The room's file cannot be removed: %s.", error.text);
    }
}

static void depart(void *argument)
{
    struct berth *berth = argument, **link = &berth->services->berths;
    struct services *services = berth->services;
    while (*link != berth)
        link = &(*link)->next;
    *link = berth->next;
    services->metrics.open_rooms--;
    if (berth->deletion)
        worker_post(services->storage, remove_files, berth->deletion);
    else
        services->lost_changes |= !berth->saved;
    struct buffer waiting = berth->waiting;
    free(berth);
    end_waiting(services, waiting, REBUFF_NONE);
}

static void close_file(void *argument)
{
    struct berth *berth = argument;
    berth->saved = room_destroy(berth->room);
    malloc_trim(0); // or the heap would keep the room's small blocks
    log_info("room.closed", "%s", berth->id);
    services_post(berth->services, depart, berth);
}

// The compressor's earlier jobs end with work for the storage thread, which must come first.
static void pass_the_packer(void *argument)
{
    struct berth *berth = argument;
    worker_post(berth->services->storage, close_file, berth);
}

void berth_delete(struct services *services, struct call *call)
{
    struct berth *berth = find(services, call->room_id);
    directory_remove(services->directory, call->room_id);
    if (berth) {
        berth->deletion = call;
        begin_closing(berth, REBUFF_DELETED);
    } else {
        worker_post(services->storage, remove_files, call);
    }
}

void berths_close(struct services *services)
{
    for (struct berth *berth = services->berths; berth; berth = berth->next)
        begin_closing(berth, REBUFF_STOPPING);
}

// ---- Running

// Returns when to look again.
static int64_t close_if_idle(struct berth *berth)
{
    int64_t now_us = clock_now_us(), idle_us = berth->services->policy.idle_s * US_PER_S;
    if (berth->room->members || berth->room->inboxes || berth->holds > 0)
        berth->used_us = now_us;
    if (berth->room->members)
        return CLOCK_NEVER;
    if (now_us < berth->used_us + idle_us || room_is_busy(berth->room))
        return now_us + IDLE_POLL_US;
    begin_closing(berth, REBUFF_BUSY); // nobody is there to hear it
    return now_us;
}

// When time is short the ticks run late, rather than strokes queueing ever longer.
static int64_t run_room(struct berth *berth)
{
    struct room *room = berth->room;
    int64_t start_us = clock_now_us();
    if (berth->owed_us > 0 && inboxes_are_ready(room)) {
        inboxes_serve(room, start_us + SLICE_US);
        berth->owed_us -= clock_now_us() - start_us;
        return start_us;
    }
    int64_t due_us = room_run(room);
    berth->owed_us = REQUEST_SHARE * (clock_now_us() - start_us + 1);
    bool behind = inboxes_are_ready(room);
    berth->spare_us = behind ? 0 : SLICE_US;
    return behind ? start_us : clock_earlier(due_us, close_if_idle(berth));
}

static int64_t run(struct berth *berth)
{
    if (berth->state == OPEN)
        return run_room(berth);
    if (berth->state == CLOSING && berth->holds > 0)
        return clock_now_us() + HOLD_POLL_US;
    if (berth->state == CLOSING) {
        berth->state = FILING;
        worker_post(berth->services->compressor, pass_the_packer, berth);
    }
    return CLOCK_NEVER;
}

static void take_stock(struct services *services)
{
    unsigned awake = 0, failing = 0;
    for (const struct berth *berth = services->berths; berth; berth = berth->next) {
        if (berth->state != OPEN)
            continue;
        failing += berth->room->told_failing;
        for (const struct easel *easel = berth->room->easels; easel; easel = easel->next)
            awake += easel->awake;
    }
    services->metrics.awake_sheets = awake;
    services->metrics.failing_rooms = failing;
}

// Each awake sheet takes at most one step a round.
int64_t berths_run(struct services *services)
{
    take_stock(services); // a round may be long, and sheets have woken since the last
    int64_t start_us = clock_now_us(), least_us = CLOCK_NEVER, due_us = CLOCK_NEVER;
    for (const struct berth *berth = services->berths; berth; berth = berth->next)
        least_us = turn_least_lead(&berth->turn, least_us, start_us);
    for (struct berth *berth = services->berths; berth; berth = berth->next) {
        if (turn_begin(&berth->turn, least_us)) {
            int64_t next_us = run(berth), end_us = clock_now_us();
            turn_end(&berth->turn, end_us - start_us, next_us);
            start_us = end_us;
        } else {
            berth->turn.due_us = start_us; // it may have been given work since it last ran
        }
        due_us = clock_earlier(due_us, berth->turn.due_us);
    }
    take_stock(services);
    return due_us;
}

bool berths_have_requests(const struct services *services)
{
    const struct berth *berth = services->berths;
    while (berth && !(berth->state == OPEN && berth->room->inboxes))
        berth = berth->next;
    return berth;
}

bool berth_exists(const struct services *services, const char *id)
{
    return find(services, id);
}

int berth_count_people(const struct services *services, const char *id)
{
    const struct berth *berth = find(services, id);
    return berth && berth->state == OPEN ? berth->room->member_count : 0;
}
