#include "sheet/ink/tasks.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct task {
    struct task *next;
    task_function *function;
    max_align_t arguments[];
};

static bool run(struct ink_tasks *tasks, task_function *function, void *arguments)
{
    if (tasks->budget <= 0)
        return false;
    if (!function(tasks, arguments)) {
        assert(!tasks->first);
        return false;
    }
    if (!tasks->first) { // otherwise the scratch is that of a task which it has added
        free(tasks->scratch);
        tasks->scratch = NULL;
    }
    return true;
}

void tasks_add(struct ink_tasks *tasks, task_function *function, void *arguments, size_t size)
{
    if (!tasks->first && run(tasks, function, arguments))
        return;
    struct task *task = memory_new(1, sizeof *task + size);
    task->function = function;
    memcpy(task->arguments, arguments, size);
    *(tasks->first ? &tasks->last->next : &tasks->first) = task;
    tasks->last = task;
}

// The list is set aside while a task runs, so that what the task adds goes ahead of the rest.
static bool run_first(struct ink_tasks *tasks)
{
    struct task *task = tasks->first, *last = tasks->last;
    tasks->first = NULL;
    bool done = run(tasks, task->function, task->arguments);
    struct task *rest = done ? task->next : task;
    if (rest) {
        *(tasks->first ? &tasks->last->next : &tasks->first) = rest;
        tasks->last = last;
    }
    if (done)
        free(task);
    return done;
}

bool tasks_run_slice(struct ink_tasks *tasks)
{
    tasks->budget = TASKS_SLICE_BLOCKS;
    tasks->may_wait = false;
    while (tasks->first && run_first(tasks))
        continue;
    return !tasks->first;
}

void tasks_finish(struct ink_tasks *tasks)
{
    tasks->budget = INT64_MAX;
    tasks->may_wait = true;
    while (tasks->first)
        run_first(tasks);
}

void tasks_destroy(struct ink_tasks *tasks)
{
    for (struct task *next; tasks->first; tasks->first = next) {
        next = tasks->first->next;
        free(tasks->first);
    }
    free(tasks->scratch);
}
