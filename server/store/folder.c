#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { MAX_PATH_BYTES = PATH_MAX - 64 };

// SQLite's two companions come last: if removal is cut short, no room is left without its newest changes.
static const char *const ROOM_SUFFIXES[] = {".room", ".room-wal", ".room-shm"};
enum { DATA_SUFFIXES = 2 }; // the last is only an index

static void join(const struct folder *folder, const char *name, const char *suffix, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s%s", folder->path, name, suffix);
}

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
    folder->secret_is_new = size == 0;
    if (folder->secret_is_new) {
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
    folder->path = path;
    join(folder, "secret", "", secret);
    folder->lock = make_folders(path) ? open(secret, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (folder->lock < 0)
        return error_set(error, "cannot write to the data folder %s: %s", path, strerror(errno));
    setenv("SQLITE_TMPDIR", path, 1); // a room's copy, while it is rebuilt, belongs on the rooms' own disk
    if (take_secret(folder, error))
        return true;
    folder_close(folder);
    return false;
}

bool folder_visit(struct folder *folder, const char *path, struct error *error)
{
    char secret[PATH_MAX];
    folder->path = path;
    join(folder, "secret", "", secret);
    folder->lock = open(secret, O_RDONLY | O_CLOEXEC);
    if (folder->lock < 0)
        return error_set(error, "cannot read the data folder %s: %s", path, strerror(errno));
    if (read(folder->lock, folder->secret, sizeof folder->secret) == sizeof folder->secret)
        return true;
    folder_close(folder);
    return error_set(error, "%s is damaged", secret);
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
    join(folder, room_id, ROOM_SUFFIXES[0], path);
}

void folder_measure_room(const struct folder *folder, const char *room_id, int64_t *changed, int64_t *bytes)
{
    *changed = *bytes = 0;
    for (int i = 0; i < DATA_SUFFIXES; i++) {
        char path[PATH_MAX];
        struct stat file;
        join(folder, room_id, ROOM_SUFFIXES[i], path);
        if (stat(path, &file) != 0 || file.st_size == 0) // a reader leaves an empty log
            continue;
        *bytes += file.st_size;
        if (file.st_mtime > *changed)
            *changed = file.st_mtime;
    }
}

int64_t folder_free_bytes(const struct folder *folder)
{
    struct statvfs disk;
    bool known = fstatvfs(folder->lock, &disk) == 0 && disk.f_blocks > 0;
    return known ? (int64_t)(disk.f_bavail * disk.f_frsize) : INT64_MAX;
}

bool folder_remove_room(const struct folder *folder, const char *room_id, struct error *error)
{
    for (int i = 0; i < COUNT_OF(ROOM_SUFFIXES); i++) {
        char path[PATH_MAX];
        join(folder, room_id, ROOM_SUFFIXES[i], path);
        if (unlink(path) != 0 && errno != ENOENT)
            return error_set(error, "%s", strerror(errno));
    }
    return true;
}

void folder_note_front(const struct folder *folder, const char *front)
{
    char path[PATH_MAX];
    join(folder, "address", "", path);
    FILE *note = fopen(path, "we");
    if (!note)
        return; // a full disk must not keep the server from starting
    fprintf(note, "%s\n", front);
    fclose(note);
}

void folder_recall_front(const struct folder *folder, char front[PUBLIC_URL_SIZE])
{
    char path[PATH_MAX], line[PUBLIC_URL_SIZE];
    join(folder, "address", "", path);
    FILE *note = fopen(path, "re");
    if (!note)
        return;
    if (fgets(line, sizeof line, note)) {
        line[strcspn(line, "\n")] = '\0';
        public_url_read(line, front);
    }
    fclose(note);
}

FILE *folder_temporary_file(const struct folder *folder, struct error *error)
{
    char path[PATH_MAX];
    join(folder, "temporary-XXXXXX", "", path);
    int descriptor = mkostemp(path, O_CLOEXEC); // not O_TMPFILE, which folders shared with Windows lack
    if (descriptor < 0) {
        error_set(error, "cannot write to the data folder: %s", strerror(errno));
        return NULL;
    }
    unlink(path);
    return fdopen(descriptor, "w+");
}
