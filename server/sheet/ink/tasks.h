// The work that an event has yet to do. An event that changes much of the sheet, or needs blocks that a GPU
// has not sent back, would hold up every room if it were done in one call. So it is made of tasks, which run
// in order, a slice at a time. All of them finish before the next event or step, so slices never affect the
// state.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Work is counted in blocks saved or restored for undo, each of which takes a CPU about 4 microseconds.
enum {
    TASKS_SLICE_BLOCKS = 4096,
    TASKS_PIXELS_PER_BLOCK = 512, // a kernel takes about as long over this many
};

// Zeroed, it is empty.
struct ink_tasks {
    struct task *first, *last;
    int64_t budget; // blocks left in this slice
    bool may_wait;  // for the GPU
    void *scratch;  // a task's memory between slices. It starts as NULL, and is freed when the task ends
};

// Takes its work off the budget, and returns true once it is done. Otherwise it notes its progress in its
// arguments, and is called again. If it has no scratch, it may add tasks in its last call, and those run
// next.
typedef bool task_function(struct ink_tasks *tasks, void *arguments);

// Runs the task at once if none is pending and the slice has budget left. Otherwise copies its arguments.
void tasks_add(struct ink_tasks *tasks, task_function *function, void *arguments, size_t size);
#define TASKS_ADD(tasks, function, type, ...) tasks_add(tasks, function, &(type){__VA_ARGS__}, sizeof(type))

static inline bool tasks_are_pending(const struct ink_tasks *tasks)
{
    return tasks->first;
}

// Starts a slice, and runs pending tasks in it without waiting for the GPU. True if none is left.
bool tasks_run_slice(struct ink_tasks *tasks);
// Runs all the pending tasks. Until the next slice, a task that is added also runs whole.
void tasks_finish(struct ink_tasks *tasks);
// Drops the pending tasks.
void tasks_destroy(struct ink_tasks *tasks);
