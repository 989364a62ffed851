#include "store/journal.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/memory.h"

static const size_t SPOOL_BYTES = 64 << 20; // some ten minutes of thirty painters

struct journal {
    struct room_file *file;
    struct worker *storage;
    struct buffer spool; // of struct change; the storage thread's
    atomic_size_t unwritten_bytes;
    atomic_bool failing;
};

struct submission {
    struct journal *journal;
    struct buffer changes;
};

struct journal *journal_create(struct room_file *file, struct worker *storage)
{
    struct journal *journal = memory_new(1, sizeof *journal);
    journal->file = file;
    journal->storage = storage;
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

static void take_submission(void *argument)
{
    struct submission *submission = argument;
    buffer_append(&submission->journal->spool, submission->changes.bytes, submission->changes.size);
    write_spool(submission->journal);
    buffer_free(&submission->changes);
    free(submission);
}

void journal_submit(struct journal *journal, struct buffer changes)
{
    for (size_t i = 0; i < changes.size / sizeof(struct change); i++)
        journal->unwritten_bytes += weight((struct change *)changes.bytes + i);
    struct submission submission = {journal, changes};
    worker_post(journal->storage, take_submission, memory_copy(&submission, sizeof submission));
}

bool journal_destroy(struct journal *journal)
{
    write_spool(journal);
    bool whole = journal->spool.size == 0;
    empty_spool(journal, false);
    buffer_free(&journal->spool);
    room_file_close(journal->file);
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
