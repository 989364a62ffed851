#include "room/history/arrival.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/history/history.h"
#include "room/history/state.h"
#include "room/keep.h"
#include "room/show.h"

struct arrival {
    struct easel *easel;
    struct moment *moment;
    struct sheet *sheet; // being loaded, once its turn has come
    struct arrival *next;
};

struct moment *moment_create(void)
{
    return memory_copy(&(struct moment){.holders = 1}, sizeof(struct moment));
}

void moment_release(struct moment *moment)
{
    if (!moment || --moment->holders > 0)
        return;
    snapshot_free(&moment->snapshot);
    buffer_free(&moment->open_hands);
    free(moment);
}

void arrival_start(struct room *room, struct easel *easel, struct branch_record branch, struct moment *moment)
{
    show_finish(room, easel);
    keep_finish_checkpoint(room, easel);
    uint32_t reached = easel->branch ? keep_up(room, easel) : 0;
    if (!branch.left_at)
        branch.left_at = reached;
    branch.sheet = easel->record.id;
    easel->branch = branch.id = branch.id ? branch.id : write_queue_new_branch(room->write_queue);
    keep_change(room, (struct change){SAVE_BRANCH, .branch = branch});
    keep_flush(room);
    easel->arriving = true;
    easel->fresh = false;
    easel->held = "This sheet is being prepared.";

    struct arrival **end = &room->history->arrivals;
    while (*end)
        end = &(*end)->next;
    moment->holders++;
    *end = memory_copy(&(struct arrival){easel, .moment = moment}, sizeof **end);
}

struct easel *arrival_add_sheet(struct room *room, const struct sheet_spec *spec, const char *name,
                                struct branch_record branch, struct moment *moment, struct error *error)
{
    if (!room_has_space(room, *spec, 1, error))
        return NULL;
    struct sheet_record record = room_new_sheet_record(room->last_sheet_id + 1, *spec, name);
    record.spec = *spec;
    struct easel *easel = room_append_easel(room, &record, error);
    if (easel) {
        room->last_sheet_id++;
        keep_change(room, (struct change){SAVE_SHEET, .sheet = record});
        arrival_start(room, easel, branch, moment);
    }
    return easel;
}

// Copies that are made in a row share one moment.
static struct moment *present_moment(struct room *room, struct easel *easel)
{
    uint32_t tick = keep_up(room, easel);
    for (struct arrival *arrival = room->history->arrivals; arrival; arrival = arrival->next) {
        if (arrival->moment->branch == easel->branch && arrival->moment->snapshot.tick == tick) {
            arrival->moment->holders++;
            return arrival->moment;
        }
    }
    struct moment *moment = moment_create();
    moment->branch = easel->branch;
    sheet_save(easel->sheet, &moment->snapshot);
    for (const struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == easel->record.id)
            buffer_append(&moment->open_hands, &hand->record.who, sizeof hand->record.who);
    return moment;
}

struct easel *history_copy_sheet(struct room *room, struct easel *source, const char *name,
                                 struct error *error)
{
    if (source->replay || source->arriving) {
        error_set(error, source->replay ? "A replay cannot be copied." : "That sheet is not ready yet.");
        return NULL;
    }
    struct moment *moment = present_moment(room, source);
    struct branch_record branch = {.parent = source->branch, .fork = moment->snapshot.tick, .cause = "copy"};
    struct easel *copy = arrival_add_sheet(room, &source->record.spec, name, branch, moment, error);
    moment_release(moment);
    return copy;
}

// If its kind has that op.
static void say(struct room *room, struct easel *easel, uint32_t who, const char *op)
{
    struct event event;
    if (!event_init(easel->record.spec.kind->grammar, op, &event))
        return;
    event.who = who;
    easel_apply(easel, &event, clock_now_us(), &(struct error){0});
    keep_soon(room);
}

static void settle(struct room *room, struct arrival *arrival)
{
    struct easel *easel = arrival->easel;
    show_finish(room, easel);
    easel_replace_sheet(easel, room->services, arrival->sheet);
    arrival->sheet = NULL;
    easel->arriving = false;
    easel->held = NULL;

    const struct buffer *open = &arrival->moment->open_hands;
    for (size_t i = 0; i < open->size / sizeof(uint32_t); i++)
        say(room, easel, ((const uint32_t *)open->bytes)[i], "up");
    if (arrival->moment->has_strangers)
        say(room, easel, 0, "seal");
    if (!sheet_at_rest(easel->sheet))
        easel_wake(easel, clock_now_us());
}

static void remove_arrival(struct arrival **link)
{
    struct arrival *arrival = *link;
    *link = arrival->next;
    sheet_destroy(arrival->sheet);
    moment_release(arrival->moment);
    free(arrival);
}

bool arrivals_run(struct room *room)
{
    struct arrival *arrival = room->history->arrivals;
    if (!arrival)
        return false;
    struct error error;
    bool done = false, sound;
    if (arrival->sheet)
        sound = sheet_load_part(arrival->sheet, &arrival->moment->snapshot, &done, &error);
    else
        sound =
            (arrival->sheet = sheet_create(room->services->compute, &arrival->easel->record.spec, &error));
    if (!sound) // it stays held, and its file has all that the next opening needs
        log_error("sheet.unloadable", "sheet %u: %s", arrival->easel->record.id, error.text);
    else if (done)
        settle(room, arrival);
    if (done || !sound)
        remove_arrival(&room->history->arrivals);
    return true;
}

bool arrivals_await(const struct room *room, const struct easel *easel)
{
    const struct arrival *arrival = room->history->arrivals;
    while (arrival && arrival->easel != easel)
        arrival = arrival->next;
    return arrival != NULL;
}

void arrivals_forget(struct room *room, const struct easel *easel)
{
    for (struct arrival **link = &room->history->arrivals; *link; link = &(*link)->next) {
        if ((*link)->easel == easel) {
            remove_arrival(link);
            return;
        }
    }
}
