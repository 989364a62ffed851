// The data folder: a lock, the server's secret, and one ID.room file for each room.
#pragma once

#include <glob.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "base/public_url.h"

enum { DATA_DIR_SECRET_BYTES = 32 };

struct data_dir {
    const char *path;
    int lock;
    uint8_t secret[DATA_DIR_SECRET_BYTES];
    bool secret_is_new; // data_dir_open has just made it
    bool is_taken;      // data_dir_open has failed because another server has the folder
};

// Makes the folder and the secret if they are missing. Fails if another server has the folder.
bool data_dir_open(struct data_dir *data_dir, const char *path, struct error *error);
// For reading a folder that a server may be using. It takes no lock and makes nothing.
bool data_dir_open_read_only(struct data_dir *data_dir, const char *path, struct error *error);
void data_dir_close(struct data_dir *data_dir);
// The paths of the room files. The caller calls globfree.
glob_t data_dir_list_rooms(const struct data_dir *data_dir);
void data_dir_room_path(const struct data_dir *data_dir, const char *room_id, char path[PATH_MAX]);
// Of the room's files together: when they last changed, as a Unix time, and their size.
void data_dir_measure_room(const struct data_dir *data_dir, const char *room_id, int64_t *changed,
                           int64_t *bytes);
// What its disk has left, or INT64_MAX if that is not known.
int64_t data_dir_free_bytes(const struct data_dir *data_dir);
// The room's file must be closed.
bool data_dir_remove_room(const struct data_dir *data_dir, const char *room_id, struct error *error);

// The base URL is saved at each start, so that links can be printed again. Loading leaves `base_url` alone if
// none was saved.
void data_dir_save_base_url(const struct data_dir *data_dir, const char *base_url);
void data_dir_load_base_url(const struct data_dir *data_dir, char base_url[PUBLIC_URL_SIZE]);

// An empty file with no name, for reading and writing, on the folder's disk: /tmp may be memory. It goes when
// it is closed. From any thread; NULL on error.
FILE *data_dir_temporary_file(const struct data_dir *data_dir, struct error *error);
