#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"

enum { MAX_PATH_BYTES = PATH_MAX - 64 };

static bool make_folders(const char *path)
{
    char prefix[PATH_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(prefix, sizeof prefix, "%.*s", (int)(slash - path), path);
        mkdir(prefix, 0755); // whatever goes wrong here shows in the last one
    }
    return (mkdir(path, 0700) == 0 || errno == EEXIST) && access(path, W_OK) == 0;
}

// The secret's file is also the lock. An empty one was never finished, so no key depends on it.
static bool take_secret(struct folder *folder, struct error *error)
{
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0)
        return error_set(error, "another inkpond is using the data folder %s; give this one its own --data",
                         folder->path);
    ssize_t size = read(folder->lock, folder->secret, sizeof folder->secret);
    if (size == 0) {
        randombytes_buf(folder->secret, sizeof folder->secret);
        if (write(folder->lock, folder->secret, sizeof folder->secret) != sizeof folder->secret ||
            fsync(folder->lock) != 0)
            return error_set(error, "cannot write to the data folder %s: %s", folder->path, strerror(errno));
    } else if (size != sizeof folder->secret) {
        return error_set(error, "%s/secret is damaged; remove it to get new host links", folder->path);
    }
    return true;
}

bool folder_open(struct folder *folder, const char *path, struct error *error)
{
    if (path[0] == '\0' || strlen(path) > MAX_PATH_BYTES)
        return error_set(error, "the data folder's path must have 1 to %d bytes", MAX_PATH_BYTES);
    char secret[PATH_MAX];
    snprintf(secret, sizeof secret, "%s/secret", path);
    folder->path = path;
    folder->lock = make_folders(path) ? open(secret, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (folder->lock < 0)
        return error_set(error, "cannot write to the data folder %s: %s", path, strerror(errno));
    if (take_secret(folder, error))
        return true;
    folder_close(folder);
    return false;
}

void folder_close(struct folder *folder)
{
    close(folder->lock);
    sodium_memzero(folder->secret, sizeof folder->secret);
}

glob_t folder_list_rooms(const struct folder *folder)
{
    struct buffer pattern = {0};
    for (const char *c = folder->path; *c; c++) {
        if (strchr("*?[\\", *c))
            buffer_append_text(&pattern, "\\");
        buffer_append(&pattern, c, 1);
    }
    buffer_append(&pattern, "/*.room", sizeof "/*.room");
    glob_t found = {0};
    glob((const char *)pattern.bytes, 0, NULL, &found);
    buffer_free(&pattern);
    return found;
}

void folder_room_path(const struct folder *folder, const char *room_id, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s.room", folder->path, room_id);
}
