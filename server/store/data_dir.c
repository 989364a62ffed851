#include "store/data_dir.h"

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

static void join_path(const struct data_dir *data_dir, const char *name, const char *suffix,
                      char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s%s", data_dir->path, name, suffix);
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
static bool lock_and_read_secret(struct data_dir *data_dir, struct error *error)
{
    data_dir->is_taken = flock(data_dir->lock, LOCK_EX | LOCK_NB) != 0;
    if (data_dir->is_taken)
        return error_set(error, "another inkpond is using the data folder %s; give this one its own --data",
                         data_dir->path);
    ssize_t size = read(data_dir->lock, data_dir->secret, sizeof data_dir->secret);
    data_dir->secret_is_new = size == 0;
    if (data_dir->secret_is_new) {
        randombytes_buf(data_dir->secret, sizeof data_dir->secret);
        if (write(data_dir->lock, data_dir->secret, sizeof data_dir->secret) != sizeof data_dir->secret ||
            fsync(data_dir->lock) != 0)
            return error_set(error, "cannot write to the data folder %s: %s", data_dir->path,
                             strerror(errno));
    } else if (size != sizeof data_dir->secret) {
        return error_set(error, "%s/secret is damaged; remove it to get new host links", data_dir->path);
    }
    return true;
}

bool data_dir_open(struct data_dir *data_dir, const char *path, struct error *error)
{
    data_dir->is_taken = false;
    if (path[0] == '\0' || strlen(path) > MAX_PATH_BYTES)
        return error_set(error, "the data folder's path must have 1 to %d bytes", MAX_PATH_BYTES);
    char secret[PATH_MAX];
    data_dir->path = path;
    join_path(data_dir, "secret", "", secret);
    data_dir->lock = make_folders(path) ? open(secret, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (data_dir->lock < 0)
        return error_set(error, "cannot write to the data folder %s: %s", path, strerror(errno));
    setenv("SQLITE_TMPDIR", path, 1); // a room's copy, while it is rebuilt, belongs on the rooms' own disk
    if (lock_and_read_secret(data_dir, error))
        return true;
    data_dir_close(data_dir);
    return false;
}

bool data_dir_open_read_only(struct data_dir *data_dir, const char *path, struct error *error)
{
    char secret[PATH_MAX];
    data_dir->path = path;
    join_path(data_dir, "secret", "", secret);
    data_dir->lock = open(secret, O_RDONLY | O_CLOEXEC);
    if (data_dir->lock < 0)
        return error_set(error, "cannot read the data folder %s: %s", path, strerror(errno));
    if (read(data_dir->lock, data_dir->secret, sizeof data_dir->secret) == sizeof data_dir->secret)
        return true;
    data_dir_close(data_dir);
    return error_set(error, "%s is damaged", secret);
}

void data_dir_close(struct data_dir *data_dir)
{
    close(data_dir->lock);
    sodium_memzero(data_dir->secret, sizeof data_dir->secret);
}

glob_t data_dir_list_rooms(const struct data_dir *data_dir)
{
    struct buffer pattern = {0};
    for (const char *c = data_dir->path; *c; c++) {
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

void data_dir_room_path(const struct data_dir *data_dir, const char *room_id, char path[PATH_MAX])
{
    join_path(data_dir, room_id, ROOM_SUFFIXES[0], path);
}

void data_dir_measure_room(const struct data_dir *data_dir, const char *room_id, int64_t *changed,
                           int64_t *bytes)
{
    *changed = *bytes = 0;
    for (int i = 0; i < DATA_SUFFIXES; i++) {
        char path[PATH_MAX];
        struct stat file;
        join_path(data_dir, room_id, ROOM_SUFFIXES[i], path);
        if (stat(path, &file) != 0 || file.st_size == 0) // a reader leaves an empty log
            continue;
        *bytes += file.st_size;
        if (file.st_mtime > *changed)
            *changed = file.st_mtime;
    }
}

int64_t data_dir_free_bytes(const struct data_dir *data_dir)
{
    struct statvfs disk;
    bool known = fstatvfs(data_dir->lock, &disk) == 0 && disk.f_blocks > 0;
    return known ? (int64_t)(disk.f_bavail * disk.f_frsize) : INT64_MAX;
}

bool data_dir_remove_room(const struct data_dir *data_dir, const char *room_id, struct error *error)
{
    for (int i = 0; i < COUNT_OF(ROOM_SUFFIXES); i++) {
        char path[PATH_MAX];
        join_path(data_dir, room_id, ROOM_SUFFIXES[i], path);
        if (unlink(path) != 0 && errno != ENOENT)
            return error_set(error, "%s", strerror(errno));
    }
    return true;
}

void data_dir_save_base_url(const struct data_dir *data_dir, const char *base_url)
{
    char path[PATH_MAX];
    join_path(data_dir, "address", "", path);
    FILE *file = fopen(path, "we");
    if (!file)
        return; // a full disk must not keep the server from starting
    fprintf(file, "%s\n", base_url);
    fclose(file);
}

void data_dir_load_base_url(const struct data_dir *data_dir, char base_url[PUBLIC_URL_SIZE])
{
    char path[PATH_MAX], line[PUBLIC_URL_SIZE];
    join_path(data_dir, "address", "", path);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        public_url_read(line, base_url);
    }
    fclose(file);
}

FILE *data_dir_temporary_file(const struct data_dir *data_dir, struct error *error)
{
    char path[PATH_MAX];
    join_path(data_dir, "temporary-XXXXXX", "", path);
    int descriptor = mkostemp(path, O_CLOEXEC); // not O_TMPFILE, which folders shared with Windows lack
    if (descriptor < 0) {
        error_set(error, "cannot write to the data folder: %s", strerror(errno));
        return NULL;
    }
    unlink(path);
    return fdopen(descriptor, "w+");
}
