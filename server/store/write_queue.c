#include "store/write_queue.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "store/compress.h"
#include "store/purge.h"
#include "store/unsaved_overlay.h"

static const size_t MAX_UNWRITTEN_BYTES = 64 << 20; // some ten minutes of thirty painters
static const size_t BACKED_UP_BYTES = 4 << 20;
enum { LOW_SPACE_PERCENT = 90 }; // of the limit

struct write_queue {
    struct room_file *file;
    struct worker *storage;
    int64_t limit_bytes;
    _Atomic uint32_t last_branch;

    pthread_mutex_t mutex;   // for the next four
    struct buffer submitted; // of struct change
    bool task_posted;        // at most one is, however slow the disk
    bool purging;      // the purging thread has the file, so that other rooms' saving does not wait for it
    bool task_skipped; // a write task has run meanwhile, and left its work to the purging thread

    pthread_mutex_t writing; // for the next two, both of struct change, and held while they are written
    struct buffer pending;
    struct buffer keyframe_parts;

    enum purge_stage purge; // for the thread that has the file
    struct worker *purger;  // the storage thread starts and stops it
    atomic_bool closing;

    _Atomic uint64_t submitted_count, written_count; // of changes, leaving out keyframes
    atomic_size_t unwritten_bytes, unwritten_keyframe_bytes;
    atomic_bool failing;
    _Atomic enum space space;
};

static void update_space(struct write_queue *queue)
{
    int64_t bytes, limit = queue->limit_bytes;
    if (room_file_measure(queue->file, &bytes, &(struct error){0})) // otherwise writing will fail too
        queue->space = bytes >= limit                             ? SPACE_FULL
                       : bytes >= limit / 100 * LOW_SPACE_PERCENT ? SPACE_LOW
                                                                  : SPACE_ENOUGH;
}

struct write_queue *write_queue_create(struct room_file *file, int64_t limit_bytes, struct worker *storage)
{
    struct write_queue *queue = memory_new(1, sizeof *queue);
    queue->file = file;
    queue->storage = storage;
    queue->limit_bytes = limit_bytes;
    queue->last_branch = room_file_last_branch(file);
    pthread_mutex_init(&queue->mutex, NULL);
    pthread_mutex_init(&queue->writing, NULL);
    queue->purge = purge_is_requested(sql_of(file)) ? PURGE_FILE : PURGE_NOTHING;
    update_space(queue);
    return queue;
}

static bool is_keyframe_part(const struct change *change)
{
    return change->type == SAVE_PLANE || change->type == SAVE_KEYFRAME;
}

// The large buffer that a change owns, or NULL.
static struct buffer *payload_of(struct change *change)
{
    switch (change->type) {
    case SAVE_PHOTO:
        return &change->photo;
    case SAVE_BATCH:
        return &change->batch.lines;
    case SAVE_STRIP:
        return &change->strip.image;
    case SAVE_PLANE:
        return &change->plane.compressed;
    default:
        return NULL;
    }
}

static size_t size_in_memory(struct change *change)
{
    return sizeof *change + (payload_of(change) ? payload_of(change)->size : 0);
}

static size_t count_of(const struct buffer *changes)
{
    return changes->size / sizeof(struct change);
}

static void discard_first(struct write_queue *queue, struct buffer *changes, size_t count)
{
    struct change *first = (struct change *)changes->bytes;
    for (struct change *change = first; change < first + count; change++) {
        *(is_keyframe_part(change) ? &queue->unwritten_keyframe_bytes : &queue->unwritten_bytes) -=
            size_in_memory(change);
        if (payload_of(change))
            buffer_free(payload_of(change));
        if (change->type == SAVE_STRIP)
            buffer_free(&change->strip.tiles);
    }
    changes->size -= count * sizeof *first;
    if (changes->size > 0)
        memmove(first, first + count, changes->size);
}

static void take_submitted(struct write_queue *queue)
{
    pthread_mutex_lock(&queue->mutex);
    struct buffer submitted = buffer_take(&queue->submitted);
    pthread_mutex_unlock(&queue->mutex);
    const struct change *changes = (const void *)submitted.bytes;
    for (size_t i = 0; i < count_of(&submitted); i++)
        buffer_append(is_keyframe_part(&changes[i]) ? &queue->keyframe_parts : &queue->pending, &changes[i],
                      sizeof *changes);
    buffer_free(&submitted);
}

static bool may_remove(const struct buffer *changes)
{
    const struct change *first = (const void *)changes->bytes;
    for (size_t i = 0; i < count_of(changes); i++)
        if (first[i].type == REMOVE_SHEET || first[i].type == SAVE_PHOTO)
            return true;
    return false;
}

static void write_pending(struct write_queue *queue)
{
    size_t count = count_of(&queue->pending);
    if (count == 0)
        return;
    struct error error;
    bool written = room_file_write(queue->file, (struct change *)queue->pending.bytes, count, &error);
    if (!written && !queue->failing)
        log_error("storage.failing", "cannot save, and will keep trying: %s", error.text);
    else if (written && queue->failing)
        log_info("storage.recovered", "saving works again");
    queue->failing = !written;
    if (written) {
        if (may_remove(&queue->pending) && purge_is_requested(sql_of(queue->file)))
            queue->purge = PURGE_FILE;
        update_space(queue);
        queue->written_count += count;
        discard_first(queue, &queue->pending, count);
    }
}

// A keyframe must never be in the file without the events that led to it.
static void write_keyframe_part(struct write_queue *queue)
{
    if (queue->keyframe_parts.size == 0)
        return;
    struct error error;
    bool written = !queue->failing &&
                   room_file_write(queue->file, (struct change *)queue->keyframe_parts.bytes, 1, &error);
    if (!written && !queue->failing)
        log_warning("keyframe.dropped", "cannot save a keyframe: %s", error.text);
    update_space(queue);
    discard_first(queue, &queue->keyframe_parts, written ? 1 : count_of(&queue->keyframe_parts));
}

// Writes other changes between a keyframe's planes, so that events wait for one plane at most.
static void write_all(struct write_queue *queue)
{
    pthread_mutex_lock(&queue->writing);
    do {
        take_submitted(queue);
        write_pending(queue);
        write_keyframe_part(queue);
    } while (queue->keyframe_parts.size > 0);
    pthread_mutex_unlock(&queue->writing);
}

bool write_queue_overlay_unwritten(struct write_queue *queue, struct room_file *reader, uint32_t branch,
                                   struct error *error)
{
    pthread_mutex_lock(&queue->writing);
    take_submitted(queue); // their write task is still to run
    const struct change *changes = (const void *)queue->pending.bytes;
    bool applied = overlay_apply(reader, changes, count_of(&queue->pending), branch, error);
    pthread_mutex_unlock(&queue->writing);
    return applied;
}

static bool wants_purge(const struct write_queue *queue)
{
    return queue->purge != PURGE_NOTHING && !queue->failing;
}

static void purge(struct write_queue *queue)
{
    struct error error;
    if (!purge_run(sql_of(queue->file), &queue->purge, &error))
        log_warning("scrub.failed", "%s keeps traces of what was removed, until it is next opened: %s",
                    write_queue_path(queue), error.text);
    update_space(queue);
}

static void run_purger(void *argument)
{
    struct write_queue *queue = argument;
    for (bool more = true; more;) {
        if (wants_purge(queue))
            purge(queue);
        write_all(queue);
        pthread_mutex_lock(&queue->mutex);
        more = queue->purging = !queue->closing && (queue->task_skipped || wants_purge(queue));
        queue->task_skipped = false;
        pthread_mutex_unlock(&queue->mutex);
    }
}

static void stop_purger(struct write_queue *queue)
{
    if (queue->purger)
        worker_stop(queue->purger);
    queue->purger = NULL;
}

static void write_submitted(void *argument)
{
    struct write_queue *queue = argument;
    pthread_mutex_lock(&queue->mutex);
    queue->task_posted = false;
    bool purging = queue->task_skipped = queue->purging;
    pthread_mutex_unlock(&queue->mutex);
    if (purging)
        return;
    stop_purger(queue);
    write_all(queue);
    if (!wants_purge(queue))
        return;
    pthread_mutex_lock(&queue->mutex);
    queue->purging = true;
    pthread_mutex_unlock(&queue->mutex);
    queue->purger = worker_start("purger", true);
    worker_post(queue->purger, run_purger, queue);
}

void write_queue_submit(struct write_queue *queue, struct buffer changes)
{
    pthread_mutex_lock(&queue->mutex);
    for (size_t i = 0; i < count_of(&changes); i++) {
        struct change *change = (struct change *)changes.bytes + i;
        *(is_keyframe_part(change) ? &queue->unwritten_keyframe_bytes : &queue->unwritten_bytes) +=
            size_in_memory(change);
        queue->submitted_count += !is_keyframe_part(change);
    }
    buffer_append(&queue->submitted, changes.bytes, changes.size);
    if (!queue->task_posted)
        worker_post(queue->storage, write_submitted, queue);
    queue->task_posted = true;
    pthread_mutex_unlock(&queue->mutex);
    buffer_free(&changes);
}

void write_queue_submit_one(struct write_queue *queue, struct change change)
{
    struct buffer changes = {0};
    buffer_append(&changes, &change, sizeof change);
    write_queue_submit(queue, changes);
}

void write_queue_submit_keyframe(struct write_queue *queue, uint32_t branch, struct snapshot *snapshot)
{
    for (int i = 0; i < snapshot->plane_count; i++) {
        struct snapshot_plane *plane = &snapshot->planes[i];
        struct change change = {SAVE_PLANE, .plane = {branch, snapshot->tick, .position = i}};
        memcpy(change.plane.name, plane->name, sizeof plane->name);
        compress_plane(plane, &change.plane.compressed);
        free(plane->bytes);
        write_queue_submit_one(queue, change);
    }
    write_queue_submit_one(
        queue, (struct change){SAVE_KEYFRAME, .keyframe = {branch, snapshot->tick, snapshot->plane_count}});
    snapshot->plane_count = 0;
}

bool write_queue_destroy(struct write_queue *queue)
{
    queue->closing = true;
    stop_purger(queue);
    write_all(queue);
    if (wants_purge(queue))
        purge(queue);
    bool all_written = queue->pending.size == 0;
    discard_first(queue, &queue->pending, count_of(&queue->pending));
    buffer_free(&queue->pending);
    buffer_free(&queue->keyframe_parts);
    room_file_close(queue->file);
    pthread_mutex_destroy(&queue->mutex);
    pthread_mutex_destroy(&queue->writing);
    free(queue);
    return all_written;
}

uint32_t write_queue_new_branch(struct write_queue *queue)
{
    return ++queue->last_branch;
}

uint64_t write_queue_position(const struct write_queue *queue)
{
    return queue->submitted_count;
}

bool write_queue_has_written(const struct write_queue *queue, uint64_t position)
{
    return queue->written_count >= position;
}

bool write_queue_is_failing(const struct write_queue *queue)
{
    return queue->failing;
}

bool write_queue_is_behind(const struct write_queue *queue)
{
    return queue->unwritten_bytes > 0;
}

bool write_queue_is_backed_up(const struct write_queue *queue)
{
    return queue->unwritten_keyframe_bytes > 0 || queue->unwritten_bytes > BACKED_UP_BYTES;
}

bool write_queue_is_full(const struct write_queue *queue)
{
    return queue->unwritten_bytes > MAX_UNWRITTEN_BYTES;
}

enum space write_queue_space(const struct write_queue *queue)
{
    return queue->space;
}

const char *write_queue_path(const struct write_queue *queue)
{
    return room_file_path(queue->file);
}

struct room_file *write_queue_file(struct write_queue *queue)
{
    return queue->file;
}
