// One room's SQLite file. Every call blocks, and only one thread at a time may use a file.
#pragma once

#include "store/records.h"

enum { ROOM_FILE_VERSION = 1 };

struct room_file;

struct room_contents {
    struct room_record room;
    struct buffer people, hands, sheets; // of their records, in order of id
    uint32_t last_sheet_id;              // removed ones included, since ids are never used again
};

// The file appears whole, with its first sheet, or not at all.
bool room_file_create(const char *path, const struct room_record *room, const struct sheet_record *sheet,
                      struct error *error);
// Changes nothing in a file that it refuses.
struct room_file *room_file_open(const char *path, struct error *error);
void room_file_close(struct room_file *file);

bool room_file_read_contents(struct room_file *file, struct room_contents *contents, struct error *error);
void room_contents_free(struct room_contents *contents);
// Leaves the snapshot empty if the sheet has no checkpoint.
bool room_file_read_checkpoint(struct room_file *file, uint32_t sheet, struct snapshot *snapshot,
                               struct error *error);
// Appends the log lines from tick `from` up to but not including `until`. Each must fall between batches, as
// the tick of a checkpoint does.
bool room_file_read_events(struct room_file *file, uint32_t sheet, int64_t from, int64_t until,
                           struct buffer *lines, struct error *error);

// All of the changes or none.
bool room_file_write(struct room_file *file, const struct change *changes, size_t count, struct error *error);
