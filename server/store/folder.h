// The data folder: a lock, the server's secret, and one ID.room file for each room.
#pragma once

#include <glob.h>
#include <limits.h>
#include <stdint.h>

#include "base/error.h"

enum { FOLDER_SECRET_BYTES = 32 };

struct folder {
    const char *path;
    int lock;
    uint8_t secret[FOLDER_SECRET_BYTES];
};

// Makes the folder and the secret if they are missing. Fails if another server has the folder.
bool folder_open(struct folder *folder, const char *path, struct error *error);
void folder_close(struct folder *folder);
// The paths of the room files. The caller calls globfree.
glob_t folder_list_rooms(const struct folder *folder);
void folder_room_path(const struct folder *folder, const char *room_id, char path[PATH_MAX]);
