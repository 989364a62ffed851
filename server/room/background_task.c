#include "room/background_task.h"

#include "base/sentence.h"
#include "room/autosave.h"

enum { MAX_WAITING = 64, MAX_RUNNING = 2 }; // in a room, not counting long-running tasks

static void fail(struct background_task *task, enum sentence why)
{
    error_set_code_of(&task->error, why);
    task->returned = true;
}

static void set_source(struct room *room, struct live_sheet *live, struct background_task *task)
{
    if (live->is_replay || live->load_outcome == LOAD_FAILED) {
        task->sheet = live->source.sheet;
        task->branch = live->source.branch;
        task->tick = live->source.end;
    } else if (live->loading) {
        fail(task, SENTENCE_SHEET_NOT_READY);
    } else {
        task->sheet = live->record;
        task->tick = autosave_catch_up(room, live);
        task->branch = live->autosave.branch;
    }
}

void task_start(struct room *room, struct live_sheet *live, struct background_task *task)
{
    int waiting = 0;
    struct background_task **end = &room->tasks;
    for (; *end; end = &(*end)->next)
        waiting += !(*end)->long_running;
    *end = task;
    if (!task->long_running && waiting >= MAX_WAITING)
        fail(task, SENTENCE_SERVER_BUSY);
    else if (live)
        set_source(room, live, task);
    task->write_queue = room->write_queue;
    task->queue_position = write_queue_position(room->write_queue);
}

struct history_source task_source(struct background_task *task, const struct branch_reader *branch_reader)
{
    return (struct history_source){&task->sheet, branch_reader, task->tick, &task->progress};
}

static void run_on_worker(void *argument)
{
    struct background_task *task = argument;
    struct branch_reader branch_reader = {0};
    struct room_file *file = room_file_open_reader(write_queue_path(task->write_queue), &task->error);
    task->succeeded = file && branch_reader_open(&branch_reader, file, task->branch, &task->error) &&
                      task->run(task, &branch_reader, &task->error);
    branch_reader_close(&branch_reader);
    room_file_close(file);
    task->returned = true;
}

static void start_if_ready(struct room *room, struct background_task *task)
{
    if (task->prepare && !task->prepare(room, task))
        return;
    if (!task->run) {
        task->returned = task->succeeded = true;
        return;
    }
    bool failing = write_queue_is_failing(task->write_queue);
    if (write_queue_has_written(task->write_queue, task->queue_position) ||
        (failing && task->allows_unsaved)) {
        task->worker = worker_start("history", !task->urgent);
        worker_post(task->worker, run_on_worker, task);
    } else if (failing) {
        fail(task, SENTENCE_HISTORY_UNSAVED);
    }
}

static void finish(struct room *room, struct background_task **link)
{
    struct background_task *task = *link;
    *link = task->next;
    if (task->worker)
        worker_stop(task->worker);
    if (task->progress.cancelled)
        task->succeeded = error_set_code(&task->error, TASK_CANCELLED);
    task->finish(room, task);
}

void tasks_run(struct room *room)
{
    int ahead = 0;
    for (struct background_task **link = &room->tasks, *task; (task = *link);) {
        if (!task->worker && task->progress.cancelled)
            task->returned = true;
        if (!task->worker && !task->returned && (task->long_running || ahead < MAX_RUNNING))
            start_if_ready(room, task);
        if (task->returned) {
            finish(room, link);
        } else {
            ahead += !task->long_running;
            link = &task->next;
        }
    }
}

void tasks_cancel(struct room *room, uint32_t sheet)
{
    for (struct background_task *task = room->tasks; task; task = task->next)
        if (sheet == 0 || task->sheet.id == sheet)
            task->progress.cancelled = true;
}

void tasks_stop(struct room *room)
{
    while (room->tasks) {
        tasks_cancel(room, 0);
        finish(room, &room->tasks);
    }
}
