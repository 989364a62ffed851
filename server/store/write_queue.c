#include "store/write_queue.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "store/compress.h"
#include "store/scrub.h"
#include "store/unsaved_overlay.h"

static const size_t SPOOL_BYTES = 64 << 20; // some ten minutes of thirty painters
static const size_t LADEN_BYTES = 4 << 20;
enum { SHORT_PERCENT = 90 }; // of the limit

struct write_queue {
    struct room_file *file;
    struct worker *storage;
    int64_t limit_bytes;
    _Atomic uint32_t last_branch;

    pthread_mutex_t mutex;   // for the next four
    struct buffer submitted; // of struct change
    bool job_waiting;        // at most one does, however slow the disk
    bool scrubbing;          // the scrubber has the file, so that other rooms' saving does not wait for it
    bool job_missed;         // one has run meanwhile, and left its work to the scrubber

    pthread_mutex_t writing; // for the next two, both of struct change, and held while they are written
    struct buffer spool;
    struct buffer bulk; // the parts of keyframes

    enum scrub_stage scrub;  // for the thread that has the file
    struct worker *scrubber; // the storage thread starts and stops it
    atomic_bool closing;

    _Atomic uint64_t submitted_count, written_count; // of changes, leaving out the bulk
    atomic_size_t unwritten_bytes, unwritten_bulk;
    atomic_bool failing;
    _Atomic enum space space;
};

static void measure(struct write_queue *write_queue)
{
    int64_t bytes, limit = write_queue->limit_bytes;
    if (room_file_measure(write_queue->file, &bytes, &(struct error){0})) // otherwise writing will fail too
        write_queue->space = bytes >= limit                         ? SPACE_FULL
                             : bytes >= limit / 100 * SHORT_PERCENT ? SPACE_LOW
                                                                    : SPACE_ENOUGH;
}

struct write_queue *write_queue_create(struct room_file *file, int64_t limit_bytes, struct worker *storage)
{
    struct write_queue *write_queue = memory_new(1, sizeof *write_queue);
    write_queue->file = file;
    write_queue->storage = storage;
    write_queue->limit_bytes = limit_bytes;
    write_queue->last_branch = room_file_last_branch(file);
    pthread_mutex_init(&write_queue->mutex, NULL);
    pthread_mutex_init(&write_queue->writing, NULL);
    write_queue->scrub = scrub_is_requested(sql_of(file)) ? SCRUB_FILE : SCRUB_NOTHING;
    measure(write_queue);
    return write_queue;
}

static bool is_bulk(const struct change *change)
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

static size_t weight(struct change *change)
{
    return sizeof *change + (payload_of(change) ? payload_of(change)->size : 0);
}

static size_t count_of(const struct buffer *changes)
{
    return changes->size / sizeof(struct change);
}

static void discard_first(struct write_queue *write_queue, struct buffer *changes, size_t count)
{
    struct change *first = (struct change *)changes->bytes;
    for (struct change *change = first; change < first + count; change++) {
        *(is_bulk(change) ? &write_queue->unwritten_bulk : &write_queue->unwritten_bytes) -= weight(change);
        if (payload_of(change))
            buffer_free(payload_of(change));
        if (change->type == SAVE_STRIP)
            buffer_free(&change->strip.tiles);
    }
    changes->size -= count * sizeof *first;
    if (changes->size > 0)
        memmove(first, first + count, changes->size);
}

static void take_submitted(struct write_queue *write_queue)
{
    pthread_mutex_lock(&write_queue->mutex);
    struct buffer submitted = buffer_take(&write_queue->submitted);
    pthread_mutex_unlock(&write_queue->mutex);
    const struct change *changes = (const void *)submitted.bytes;
    for (size_t i = 0; i < count_of(&submitted); i++)
        buffer_append(is_bulk(&changes[i]) ? &write_queue->bulk : &write_queue->spool, &changes[i],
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

static void write_spool(struct write_queue *write_queue)
{
    size_t count = count_of(&write_queue->spool);
    if (count == 0)
        return;
    struct error error;
    bool written =
        room_file_write(write_queue->file, (struct change *)write_queue->spool.bytes, count, &error);
    if (!written && !write_queue->failing)
        log_error("storage.failing", "cannot save, and will keep trying: %s", error.text);
    else if (written && write_queue->failing)
        log_info("storage.recovered", "saving works again");
    write_queue->failing = !written;
    if (written) {
        if (may_remove(&write_queue->spool) && scrub_is_requested(sql_of(write_queue->file)))
            write_queue->scrub = SCRUB_FILE;
        measure(write_queue);
        write_queue->written_count += count;
        discard_first(write_queue, &write_queue->spool, count);
    }
}

// A keyframe must never be in the file without the events that led to it.
static void write_some_bulk(struct write_queue *write_queue)
{
    if (write_queue->bulk.size == 0)
        return;
    struct error error;
    bool written = !write_queue->failing &&
                   room_file_write(write_queue->file, (struct change *)write_queue->bulk.bytes, 1, &error);
    if (!written && !write_queue->failing)
        log_warning("keyframe.dropped", "cannot save a keyframe: %s", error.text);
    measure(write_queue);
    discard_first(write_queue, &write_queue->bulk, written ? 1 : count_of(&write_queue->bulk));
}

// Events wait for one plane at most.
static void write_all(struct write_queue *write_queue)
{
    pthread_mutex_lock(&write_queue->writing);
    do {
        take_submitted(write_queue);
        write_spool(write_queue);
        write_some_bulk(write_queue);
    } while (write_queue->bulk.size > 0);
    pthread_mutex_unlock(&write_queue->writing);
}

bool write_queue_overlay_unwritten(struct write_queue *write_queue, struct room_file *reader, uint32_t branch,
                                   struct error *error)
{
    pthread_mutex_lock(&write_queue->writing);
    take_submitted(write_queue); // their job is still to run
    const struct change *changes = (const void *)write_queue->spool.bytes;
    bool shown = overlay_apply(reader, changes, count_of(&write_queue->spool), branch, error);
    pthread_mutex_unlock(&write_queue->writing);
    return shown;
}

static bool wants_scrub(const struct write_queue *write_queue)
{
    return write_queue->scrub != SCRUB_NOTHING && !write_queue->failing;
}

static void scrub(struct write_queue *write_queue)
{
    struct error error;
    if (!scrub_run(sql_of(write_queue->file), &write_queue->scrub, &error))
        log_warning("scrub.failed", "%s keeps traces of what was removed, until it is next opened: %s",
                    write_queue_path(write_queue), error.text);
    measure(write_queue);
}

static void run_scrubber(void *argument)
{
    struct write_queue *write_queue = argument;
    for (bool more = true; more;) {
        if (wants_scrub(write_queue))
            scrub(write_queue);
        write_all(write_queue);
        pthread_mutex_lock(&write_queue->mutex);
        more = write_queue->scrubbing =
            !write_queue->closing && (write_queue->job_missed || wants_scrub(write_queue));
        write_queue->job_missed = false;
        pthread_mutex_unlock(&write_queue->mutex);
    }
}

static void stop_scrubber(struct write_queue *write_queue)
{
    if (write_queue->scrubber)
        worker_stop(write_queue->scrubber);
    write_queue->scrubber = NULL;
}

static void write_submitted(void *argument)
{
    struct write_queue *write_queue = argument;
    pthread_mutex_lock(&write_queue->mutex);
    write_queue->job_waiting = false;
    bool scrubbing = write_queue->job_missed = write_queue->scrubbing;
    pthread_mutex_unlock(&write_queue->mutex);
    if (scrubbing)
        return;
    stop_scrubber(write_queue);
    write_all(write_queue);
    if (!wants_scrub(write_queue))
        return;
    pthread_mutex_lock(&write_queue->mutex);
    write_queue->scrubbing = true;
    pthread_mutex_unlock(&write_queue->mutex);
    write_queue->scrubber = worker_start("scrubber", true);
    worker_post(write_queue->scrubber, run_scrubber, write_queue);
}

void write_queue_submit(struct write_queue *write_queue, struct buffer changes)
{
    pthread_mutex_lock(&write_queue->mutex);
    for (size_t i = 0; i < count_of(&changes); i++) {
        struct change *change = (struct change *)changes.bytes + i;
        *(is_bulk(change) ? &write_queue->unwritten_bulk : &write_queue->unwritten_bytes) += weight(change);
        write_queue->submitted_count += !is_bulk(change);
    }
    buffer_append(&write_queue->submitted, changes.bytes, changes.size);
    if (!write_queue->job_waiting)
        worker_post(write_queue->storage, write_submitted, write_queue);
    write_queue->job_waiting = true;
    pthread_mutex_unlock(&write_queue->mutex);
    buffer_free(&changes);
}

void write_queue_submit_one(struct write_queue *write_queue, struct change change)
{
    struct buffer changes = {0};
    buffer_append(&changes, &change, sizeof change);
    write_queue_submit(write_queue, changes);
}

void write_queue_submit_keyframe(struct write_queue *write_queue, uint32_t branch, struct snapshot *snapshot)
{
    for (int i = 0; i < snapshot->plane_count; i++) {
        struct snapshot_plane *plane = &snapshot->planes[i];
        struct change change = {SAVE_PLANE, .plane = {branch, snapshot->tick, .position = i}};
        memcpy(change.plane.name, plane->name, sizeof plane->name);
        compress_plane(plane, &change.plane.compressed);
        free(plane->bytes);
        write_queue_submit_one(write_queue, change);
    }
    write_queue_submit_one(write_queue, (struct change){SAVE_KEYFRAME, .keyframe = {branch, snapshot->tick,
                                                                                    snapshot->plane_count}});
    snapshot->plane_count = 0;
}

bool write_queue_destroy(struct write_queue *write_queue)
{
    write_queue->closing = true;
    stop_scrubber(write_queue);
    write_all(write_queue);
    if (wants_scrub(write_queue))
        scrub(write_queue);
    bool whole = write_queue->spool.size == 0;
    discard_first(write_queue, &write_queue->spool, count_of(&write_queue->spool));
    buffer_free(&write_queue->spool);
    buffer_free(&write_queue->bulk);
    room_file_close(write_queue->file);
    pthread_mutex_destroy(&write_queue->mutex);
    pthread_mutex_destroy(&write_queue->writing);
    free(write_queue);
    return whole;
}

uint32_t write_queue_new_branch(struct write_queue *write_queue)
{
    return ++write_queue->last_branch;
}

uint64_t write_queue_position(const struct write_queue *write_queue)
{
    return write_queue->submitted_count;
}

bool write_queue_has_written(const struct write_queue *write_queue, uint64_t mark)
{
    return write_queue->written_count >= mark;
}

bool write_queue_is_failing(const struct write_queue *write_queue)
{
    return write_queue->failing;
}

bool write_queue_is_behind(const struct write_queue *write_queue)
{
    return write_queue->unwritten_bytes > 0;
}

bool write_queue_is_backed_up(const struct write_queue *write_queue)
{
    return write_queue->unwritten_bulk > 0 || write_queue->unwritten_bytes > LADEN_BYTES;
}

bool write_queue_is_full(const struct write_queue *write_queue)
{
    return write_queue->unwritten_bytes > SPOOL_BYTES;
}

enum space write_queue_space(const struct write_queue *write_queue)
{
    return write_queue->space;
}

const char *write_queue_path(const struct write_queue *write_queue)
{
    return room_file_path(write_queue->file);
}

struct room_file *write_queue_file(struct write_queue *write_queue)
{
    return write_queue->file;
}
