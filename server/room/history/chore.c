#include "room/history/chore.h"

#include "room/history/replay.h"
#include "room/history/state.h"
#include "room/keep.h"

enum { MAX_WAITING = 64, MAX_RUNNING = 2 }; // in a room, leaving out those that last

static void fail(struct chore *chore, const char *why)
{
    error_set(&chore->error, "%s", why);
    chore->returned = true;
}

static void take_subject(struct room *room, struct easel *easel, struct chore *chore)
{
    if (easel->replay) {
        const struct chore *played = replay_chore(easel->replay);
        chore->sheet = played->sheet;
        chore->branch = played->branch;
        chore->tick = played->tick;
    } else if (easel->arriving) {
        fail(chore, "That sheet is not ready yet.");
    } else {
        chore->sheet = easel->record;
        chore->tick = keep_up(room, easel);
        chore->branch = easel->branch;
    }
}

void chore_send(struct room *room, struct easel *easel, struct chore *chore)
{
    int waiting = 0;
    struct chore **end = &room->history->chores;
    for (; *end; end = &(*end)->next)
        waiting += !(*end)->lasting;
    *end = chore;
    if (!chore->lasting && waiting >= MAX_WAITING)
        fail(chore, "The server is busy. Try again in a moment.");
    else if (easel)
        take_subject(room, easel, chore);
    chore->write_queue = room->write_queue;
    chore->mark = write_queue_mark(room->write_queue);
}

static void go(void *argument)
{
    struct chore *chore = argument;
    struct branch_reader branch_reader = {0};
    struct room_file *file = room_file_open_reader(write_queue_path(chore->write_queue), &chore->error);
    chore->succeeded = file && branch_reader_open(&branch_reader, file, chore->branch, &chore->error) &&
                       chore->run(chore, &branch_reader, &chore->error);
    branch_reader_close(&branch_reader);
    room_file_close(file);
    chore->returned = true;
}

static void start_if_ready(struct room *room, struct chore *chore)
{
    if (chore->prepare && !chore->prepare(room, chore))
        return;
    bool failing = write_queue_is_failing(chore->write_queue);
    if (write_queue_has_written(chore->write_queue, chore->mark) || (failing && chore->lenient)) {
        chore->worker = worker_start("chore", true);
        worker_post(chore->worker, go, chore);
    } else if (failing) {
        fail(chore, "The server cannot save just now, so the sheet's past is not whole.");
    }
}

static void finish(struct room *room, struct chore **link)
{
    struct chore *chore = *link;
    *link = chore->next;
    if (chore->worker)
        worker_stop(chore->worker);
    if (chore->progress.cancelled)
        chore->succeeded = error_set(&chore->error, "It was cancelled.");
    chore->finish(room, chore);
}

void chores_run(struct room *room)
{
    int ahead = 0;
    for (struct chore **link = &room->history->chores, *chore; (chore = *link);) {
        if (!chore->worker && chore->progress.cancelled)
            chore->returned = true;
        if (!chore->worker && !chore->returned && (chore->lasting || ahead < MAX_RUNNING))
            start_if_ready(room, chore);
        if (chore->returned) {
            finish(room, link);
        } else {
            ahead += !chore->lasting;
            link = &chore->next;
        }
    }
}

void chores_cancel(struct room *room, uint32_t sheet)
{
    for (struct chore *chore = room->history->chores; chore; chore = chore->next)
        if (sheet == 0 || chore->sheet.id == sheet)
            chore->progress.cancelled = true;
}

void chores_stop(struct room *room)
{
    while (room->history->chores) {
        chores_cancel(room, 0);
        finish(room, &room->history->chores);
    }
}
