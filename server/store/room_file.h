// One room's SQLite file. Every call blocks, and only one thread at a time may use a file.
#pragma once

#include "store/records.h"

enum { ROOM_FILE_VERSION = 4 };

struct room_file;

// The file appears whole, with its first sheet, or not at all.
bool room_file_create(const char *path, const struct room_record *room, const struct sheet_record *sheet,
                      struct error *error);
// Changes nothing in a file that it refuses.
struct room_file *room_file_open(const char *path, struct error *error);
// A second connection, for branch_reader.h: it cannot write, and works whether or not a server has the file.
struct room_file *room_file_open_reader(const char *path, struct error *error);
// A read-only connection for commands such as `inkpond export`, which leaves no file behind. If no server has
// the file open, the disk may be full or read-only.
struct room_file *room_file_open_for_inspection(const char *path, struct error *error);
// Accepts NULL.
void room_file_close(struct room_file *file);

// Both are as they were when the file was opened, and any thread may ask.
const char *room_file_path(const struct room_file *file);
uint32_t room_file_last_branch(const struct room_file *file);

bool room_file_read_room(struct room_file *file, struct room_record *room, struct error *error);
bool room_file_read_contents(struct room_file *file, struct room_contents *contents, struct error *error);

// What it holds, in bytes. The file is larger by the space of what has been deleted, which is used again.
bool room_file_measure(struct room_file *file, int64_t *bytes, struct error *error);

// All of the changes or none. The first write brings an older file up to the present version.
bool room_file_write(struct room_file *file, const struct change *changes, size_t count, struct error *error);
