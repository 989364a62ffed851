#include "store/journal.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/memory.h"

static const size_t SPOOL_BYTES = 64 << 20; // some ten minutes of thirty painters

struct journal {
    struct room_file *file;
    struct worker *storage;
    pthread_mutex_t mutex;   // for the next two
    struct buffer submitted; // of struct change
    bool job_waiting;        // at most one does, however slow the disk
    struct buffer spool;     // of struct change; the storage thread's
    atomic_size_t unwritten_bytes;
    atomic_bool failing;
};

struct journal *journal_create(struct room_file *file, struct worker *storage)
{
    struct journal *journal = memory_new(1, sizeof *journal);
    journal->file = file;
    journal->storage = storage;
    pthread_mutex_init(&journal->mutex, NULL);
    return journal;
}

static size_t weight(const struct change *change)
{
    return sizeof *change + (change->verb == SAVE_BATCH ? change->batch.lines.size : 0);
}

static void discard(struct journal *journal, struct change *change)
{
    journal->unwritten_bytes -= weight(change);
    if (change->verb == SAVE_BATCH) {
        buffer_free(&change->batch.lines);
    } else if (change->verb == SAVE_CHECKPOINT) {
        snapshot_free(change->checkpoint.packed);
        free(change->checkpoint.packed);
    }
}

// Checkpoints never wait: they are large, and the log can make them again.
static void empty_spool(struct journal *journal, bool keep_essentials)
{
    struct change *changes = (struct change *)journal->spool.bytes;
    size_t kept = 0;
    for (size_t i = 0; i < journal->spool.size / sizeof *changes; i++) {
        if (keep_essentials && changes[i].verb != SAVE_CHECKPOINT)
            changes[kept++] = changes[i];
        else
            discard(journal, &changes[i]);
    }
    journal->spool.size = kept * sizeof *changes;
}

static void write_spool(struct journal *journal)
{
    if (journal->spool.size == 0)
        return;
    struct error error;
    bool written = room_file_write(journal->file, (struct change *)journal->spool.bytes,
                                   journal->spool.size / sizeof(struct change), &error);
    if (!written && !journal->failing)
        log_error("storage.failing", "cannot save, and will keep trying: %s", error.text);
    else if (written && journal->failing)
        log_info("storage.recovered", "saving works again");
    journal->failing = !written;
    empty_spool(journal, !written);
}

static void write_submitted(void *argument)
{
    struct journal *journal = argument;
    pthread_mutex_lock(&journal->mutex);
    buffer_append(&journal->spool, journal->submitted.bytes, journal->submitted.size);
    buffer_free(&journal->submitted);
    journal->job_waiting = false;
    pthread_mutex_unlock(&journal->mutex);
    write_spool(journal);
}

void journal_submit(struct journal *journal, struct buffer changes)
{
    for (size_t i = 0; i < changes.size / sizeof(struct change); i++)
        journal->unwritten_bytes += weight((struct change *)changes.bytes + i);
    pthread_mutex_lock(&journal->mutex);
    buffer_append(&journal->submitted, changes.bytes, changes.size);
    if (!journal->job_waiting)
        worker_post(journal->storage, write_submitted, journal);
    journal->job_waiting = true;
    pthread_mutex_unlock(&journal->mutex);
    buffer_free(&changes);
}

bool journal_destroy(struct journal *journal)
{
    write_spool(journal);
    bool whole = journal->spool.size == 0;
    empty_spool(journal, false);
    buffer_free(&journal->spool);
    room_file_close(journal->file);
    pthread_mutex_destroy(&journal->mutex);
    free(journal);
    return whole;
}

bool journal_is_failing(const struct journal *journal)
{
    return journal->failing;
}

bool journal_is_behind(const struct journal *journal)
{
    return journal->unwritten_bytes > 0;
}

bool journal_is_full(const struct journal *journal)
{
    return journal->unwritten_bytes > SPOOL_BYTES;
}

struct room_file *journal_file(struct journal *journal)
{
    return journal->file;
}
