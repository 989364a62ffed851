#include "store/journal.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "store/overlay.h"
#include "store/pack.h"
#include "store/scrub.h"

static const size_t SPOOL_BYTES = 64 << 20; // some ten minutes of thirty painters
static const size_t LADEN_BYTES = 4 << 20;
enum { SHORT_PERCENT = 90 }; // of the limit

struct journal {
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

static void measure(struct journal *journal)
{
    int64_t bytes, limit = journal->limit_bytes;
    if (room_file_measure(journal->file, &bytes, &(struct error){0})) // otherwise writing will fail too
        journal->space = bytes >= limit                         ? SPACE_SPENT
                         : bytes >= limit / 100 * SHORT_PERCENT ? SPACE_SHORT
                                                                : SPACE_AMPLE;
}

struct journal *journal_create(struct room_file *file, int64_t limit_bytes, struct worker *storage)
{
    struct journal *journal = memory_new(1, sizeof *journal);
    journal->file = file;
    journal->storage = storage;
    journal->limit_bytes = limit_bytes;
    journal->last_branch = room_file_last_branch(file);
    pthread_mutex_init(&journal->mutex, NULL);
    pthread_mutex_init(&journal->writing, NULL);
    journal->scrub = scrub_is_requested(sql_of(file)) ? SCRUB_FILE : SCRUB_NOTHING;
    measure(journal);
    return journal;
}

static bool is_bulk(const struct change *change)
{
    return change->verb == SAVE_PLANE || change->verb == SAVE_KEYFRAME;
}

// The large buffer that a change owns, or NULL.
static struct buffer *payload_of(struct change *change)
{
    switch (change->verb) {
    case SAVE_PHOTO:
        return &change->photo;
    case SAVE_BATCH:
        return &change->batch.lines;
    case SAVE_STRIP:
        return &change->strip.image;
    case SAVE_PLANE:
        return &change->plane.packed;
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

static void discard_first(struct journal *journal, struct buffer *changes, size_t count)
{
    struct change *first = (struct change *)changes->bytes;
    for (struct change *change = first; change < first + count; change++) {
        *(is_bulk(change) ? &journal->unwritten_bulk : &journal->unwritten_bytes) -= weight(change);
        if (payload_of(change))
            buffer_free(payload_of(change));
        if (change->verb == SAVE_STRIP)
            buffer_free(&change->strip.tiles);
    }
    changes->size -= count * sizeof *first;
    if (changes->size > 0)
        memmove(first, first + count, changes->size);
}

static void take_submitted(struct journal *journal)
{
    pthread_mutex_lock(&journal->mutex);
    struct buffer submitted = buffer_take(&journal->submitted);
    pthread_mutex_unlock(&journal->mutex);
    const struct change *changes = (const void *)submitted.bytes;
    for (size_t i = 0; i < count_of(&submitted); i++)
        buffer_append(is_bulk(&changes[i]) ? &journal->bulk : &journal->spool, &changes[i], sizeof *changes);
    buffer_free(&submitted);
}

static bool may_remove(const struct buffer *changes)
{
    const struct change *first = (const void *)changes->bytes;
    for (size_t i = 0; i < count_of(changes); i++)
        if (first[i].verb == REMOVE_SHEET || first[i].verb == SAVE_PHOTO)
            return true;
    return false;
}

static void write_spool(struct journal *journal)
{
    size_t count = count_of(&journal->spool);
    if (count == 0)
        return;
    struct error error;
    bool written = room_file_write(journal->file, (struct change *)journal->spool.bytes, count, &error);
    if (!written && !journal->failing)
        log_error("storage.failing", "cannot save, and will keep trying: %s", error.text);
    else if (written && journal->failing)
        log_info("storage.recovered", "saving works again");
    journal->failing = !written;
    if (written) {
        if (may_remove(&journal->spool) && scrub_is_requested(sql_of(journal->file)))
            journal->scrub = SCRUB_FILE;
        measure(journal);
        journal->written_count += count;
        discard_first(journal, &journal->spool, count);
    }
}

// A keyframe must never be in the file without the events that led to it.
static void write_some_bulk(struct journal *journal)
{
    if (journal->bulk.size == 0)
        return;
    struct error error;
    bool written =
        !journal->failing && room_file_write(journal->file, (struct change *)journal->bulk.bytes, 1, &error);
    if (!written && !journal->failing)
        log_warning("keyframe.dropped", "cannot save a keyframe: %s", error.text);
    measure(journal);
    discard_first(journal, &journal->bulk, written ? 1 : count_of(&journal->bulk));
}

// Events wait for one plane at most.
static void write_all(struct journal *journal)
{
    pthread_mutex_lock(&journal->writing);
    do {
        take_submitted(journal);
        write_spool(journal);
        write_some_bulk(journal);
    } while (journal->bulk.size > 0);
    pthread_mutex_unlock(&journal->writing);
}

bool journal_show_unwritten(struct journal *journal, struct room_file *reader, uint32_t branch,
                            struct error *error)
{
    pthread_mutex_lock(&journal->writing);
    take_submitted(journal); // their job is still to run
    const struct change *changes = (const void *)journal->spool.bytes;
    bool shown = overlay_apply(reader, changes, count_of(&journal->spool), branch, error);
    pthread_mutex_unlock(&journal->writing);
    return shown;
}

static bool wants_scrub(const struct journal *journal)
{
    return journal->scrub != SCRUB_NOTHING && !journal->failing;
}

static void scrub(struct journal *journal)
{
    struct error error;
    if (!scrub_run(sql_of(journal->file), &journal->scrub, &error))
        log_warning("scrub.failed", "%s keeps traces of what was removed, until it is next opened: %s",
                    journal_path(journal), error.text);
    measure(journal);
}

static void run_scrubber(void *argument)
{
    struct journal *journal = argument;
    for (bool more = true; more;) {
        if (wants_scrub(journal))
            scrub(journal);
        write_all(journal);
        pthread_mutex_lock(&journal->mutex);
        more = journal->scrubbing = !journal->closing && (journal->job_missed || wants_scrub(journal));
        journal->job_missed = false;
        pthread_mutex_unlock(&journal->mutex);
    }
}

static void stop_scrubber(struct journal *journal)
{
    if (journal->scrubber)
        worker_stop(journal->scrubber);
    journal->scrubber = NULL;
}

static void write_submitted(void *argument)
{
    struct journal *journal = argument;
    pthread_mutex_lock(&journal->mutex);
    journal->job_waiting = false;
    bool scrubbing = journal->job_missed = journal->scrubbing;
    pthread_mutex_unlock(&journal->mutex);
    if (scrubbing)
        return;
    stop_scrubber(journal);
    write_all(journal);
    if (!wants_scrub(journal))
        return;
    pthread_mutex_lock(&journal->mutex);
    journal->scrubbing = true;
    pthread_mutex_unlock(&journal->mutex);
    journal->scrubber = worker_start("scrubber", true);
    worker_post(journal->scrubber, run_scrubber, journal);
}

void journal_submit(struct journal *journal, struct buffer changes)
{
    pthread_mutex_lock(&journal->mutex);
    for (size_t i = 0; i < count_of(&changes); i++) {
        struct change *change = (struct change *)changes.bytes + i;
        *(is_bulk(change) ? &journal->unwritten_bulk : &journal->unwritten_bytes) += weight(change);
        journal->submitted_count += !is_bulk(change);
    }
    buffer_append(&journal->submitted, changes.bytes, changes.size);
    if (!journal->job_waiting)
        worker_post(journal->storage, write_submitted, journal);
    journal->job_waiting = true;
    pthread_mutex_unlock(&journal->mutex);
    buffer_free(&changes);
}

void journal_submit_one(struct journal *journal, struct change change)
{
    struct buffer changes = {0};
    buffer_append(&changes, &change, sizeof change);
    journal_submit(journal, changes);
}

void journal_submit_keyframe(struct journal *journal, uint32_t branch, struct snapshot *snapshot)
{
    for (int i = 0; i < snapshot->plane_count; i++) {
        struct snapshot_plane *plane = &snapshot->planes[i];
        struct change change = {SAVE_PLANE, .plane = {branch, snapshot->tick, .position = i}};
        memcpy(change.plane.name, plane->name, sizeof plane->name);
        pack_plane(plane, &change.plane.packed);
        free(plane->bytes);
        journal_submit_one(journal, change);
    }
    journal_submit_one(
        journal, (struct change){SAVE_KEYFRAME, .keyframe = {branch, snapshot->tick, snapshot->plane_count}});
    snapshot->plane_count = 0;
}

bool journal_destroy(struct journal *journal)
{
    journal->closing = true;
    stop_scrubber(journal);
    write_all(journal);
    if (wants_scrub(journal))
        scrub(journal);
    bool whole = journal->spool.size == 0;
    discard_first(journal, &journal->spool, count_of(&journal->spool));
    buffer_free(&journal->spool);
    buffer_free(&journal->bulk);
    room_file_close(journal->file);
    pthread_mutex_destroy(&journal->mutex);
    pthread_mutex_destroy(&journal->writing);
    free(journal);
    return whole;
}

uint32_t journal_new_branch(struct journal *journal)
{
    return ++journal->last_branch;
}

uint64_t journal_mark(const struct journal *journal)
{
    return journal->submitted_count;
}

bool journal_has_written(const struct journal *journal, uint64_t mark)
{
    return journal->written_count >= mark;
}

bool journal_is_failing(const struct journal *journal)
{
    return journal->failing;
}

bool journal_is_behind(const struct journal *journal)
{
    return journal->unwritten_bytes > 0;
}

bool journal_is_laden(const struct journal *journal)
{
    return journal->unwritten_bulk > 0 || journal->unwritten_bytes > LADEN_BYTES;
}

bool journal_is_full(const struct journal *journal)
{
    return journal->unwritten_bytes > SPOOL_BYTES;
}

enum space journal_space(const struct journal *journal)
{
    return journal->space;
}

const char *journal_path(const struct journal *journal)
{
    return room_file_path(journal->file);
}

struct room_file *journal_file(struct journal *journal)
{
    return journal->file;
}
