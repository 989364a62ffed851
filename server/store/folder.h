// The data folder: a lock, the server's secret, and one ID.room file for each room.
#pragma once

#include <glob.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "base/public_url.h"

enum { FOLDER_SECRET_BYTES = 32 };

struct folder {
    const char *path;
    int lock;
    uint8_t secret[FOLDER_SECRET_BYTES];
    bool secret_is_new; // folder_open has just made it
};

// Makes the folder and the secret if they are missing. Fails if another server has the folder.
bool folder_open(struct folder *folder, const char *path, struct error *error);
// For reading a folder that a server may be using. It takes no lock and makes nothing.
bool folder_visit(struct folder *folder, const char *path, struct error *error);
void folder_close(struct folder *folder);
// The paths of the room files. The caller calls globfree.
glob_t folder_list_rooms(const struct folder *folder);
void folder_room_path(const struct folder *folder, const char *room_id, char path[PATH_MAX]);
// Of the room's files together: when they last changed, as a Unix time, and their size.
void folder_measure_room(const struct folder *folder, const char *room_id, int64_t *changed, int64_t *bytes);
// What its disk has left, or INT64_MAX if that is not known.
int64_t folder_free_bytes(const struct folder *folder);
// The room's file must be closed.
bool folder_remove_room(const struct folder *folder, const char *room_id, struct error *error);

// The front page's URL is noted at each start, so that links can be printed again. Recalling leaves `front`
// alone if there is no note.
void folder_note_front(const struct folder *folder, const char *front);
void folder_recall_front(const struct folder *folder, char front[PUBLIC_URL_SIZE]);

// An empty file with no name, for reading and writing, on the folder's disk: /tmp may be memory. It goes when
// it is closed. From any thread; NULL on error.
FILE *folder_temporary_file(const struct folder *folder, struct error *error);
