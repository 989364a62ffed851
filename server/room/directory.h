// What is known of every room of a data folder, in memory or not. Any thread may use it, and no call but the
// first touches the disk.
#pragma once

#include "store/data_dir.h"
#include "store/records.h"

struct directory;

struct listing {
    char id[ROOM_ID_SIZE], code[ROOM_CODE_SIZE], name[NAME_SIZE];
    int64_t created;      // Unix time
    uint32_t host_keys;   // how many have been withdrawn
    struct error problem; // why its file could not be read when that was last tried, or empty
};

// Reads one row of each room file. One that cannot be read is logged, left as it is, and listed by its id.
struct directory *directory_read(const struct data_dir *data_dir);
void directory_destroy(struct directory *directory);

// In either case.
bool directory_find(struct directory *directory, const char *code_or_id, struct listing *listing);
// Of those that could be read.
bool directory_find_oldest(struct directory *directory, struct listing *listing);
// A new buffer of `struct listing`, oldest first.
struct buffer directory_list(struct directory *directory);
int directory_count(struct directory *directory);

// Lists a room whose file is yet to be made, with a new id and an unused code.
struct listing directory_add(struct directory *directory, char node, const char *name);
void directory_remove(struct directory *directory, const char *id);
// Gives the room an unused code. Its old one leads nowhere from now on.
void directory_new_code(struct directory *directory, const char *id, char code[ROOM_CODE_SIZE]);
void directory_set_host_keys(struct directory *directory, const char *id, uint32_t withdrawn);
void directory_rename(struct directory *directory, const char *id, const char *name);
// NULL once the room has opened.
void directory_set_problem(struct directory *directory, const char *id, const struct error *problem);
