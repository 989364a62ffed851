#include "room/directory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "api/keys.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "store/room_file.h"

struct directory {
    pthread_mutex_t mutex;
    struct buffer listings; // of struct listing, oldest first
};

static struct listing *first(const struct directory *directory)
{
    return (struct listing *)directory->listings.bytes;
}

static size_t count(const struct directory *directory)
{
    return directory->listings.size / sizeof(struct listing);
}

static struct listing *find(const struct directory *directory, const char *code_or_id)
{
    for (size_t i = 0; code_or_id[0] && i < count(directory); i++) {
        struct listing *listing = first(directory) + i;
        if (strcasecmp(listing->code, code_or_id) == 0 || strcasecmp(listing->id, code_or_id) == 0)
            return listing;
    }
    return NULL;
}

static void pick_unused_code(const struct directory *directory, char node, char code[ROOM_CODE_SIZE])
{
    do
        keys_new_code(node, code);
    while (find(directory, code));
}

static bool read_listing(const char *path, struct listing *listing)
{
    struct room_record room;
    struct room_file *file = room_file_open_for_inspection(path, &listing->problem);
    if (!file)
        return false;
    bool read = room_file_read_room(file, &room, &listing->problem);
    room_file_close(file);
    if (!read)
        return false;
    char name[ROOM_ID_SIZE + sizeof ".room"];
    snprintf(name, sizeof name, "%s.room", room.id);
    if (strcmp(basename(path), name) != 0)
        return error_set_code(&listing->problem, ROOM_FILE_MISNAMED, name);
    memcpy(listing->code, room.code, sizeof room.code);
    memcpy(listing->name, room.name, sizeof room.name);
    listing->created = room.created;
    listing->host_keys = room.rules[RULE_HOST_KEYS];
    return true;
}

static void list_file(struct directory *directory, const char *path)
{
    struct listing listing = {0};
    if (!read_listing(path, &listing))
        log_error("room.unreadable", "%s is left as it is: %s", path, listing.problem.text);
    int end = 0;
    _Static_assert(ROOM_ID_SIZE == 17, "the pattern gives an id's length");
    if (sscanf(basename(path), "%16[a-z0-9].room%n", listing.id, &end) != 1 || basename(path)[end] != '\0')
        return; // no URL could name it
    buffer_append(&directory->listings, &listing, sizeof listing);
}

static int compare_age(const void *a, const void *b)
{
    const struct listing *one = a, *other = b;
    return one->created == other->created  ? strcmp(one->id, other->id)
           : one->created < other->created ? -1
                                           : 1;
}

// A room brought from another server may have a code that is taken. The older room keeps it.
static void replace_duplicate_codes(struct directory *directory)
{
    for (size_t i = 0; i < count(directory); i++) {
        struct listing *listing = first(directory) + i;
        char code[ROOM_CODE_SIZE];
        if (listing->code[0] && find(directory, listing->code) != listing) {
            pick_unused_code(directory, listing->id[0], code);
            memcpy(listing->code, code, sizeof code);
        }
    }
}

struct directory *directory_read(const struct data_dir *data_dir)
{
    struct directory *directory = memory_new(1, sizeof *directory);
    pthread_mutex_init(&directory->mutex, NULL);
    glob_t files = data_dir_list_rooms(data_dir);
    for (size_t i = 0; i < files.gl_pathc; i++)
        list_file(directory, files.gl_pathv[i]);
    globfree(&files);
    if (count(directory) > 0)
        qsort(first(directory), count(directory), sizeof(struct listing), compare_age);
    replace_duplicate_codes(directory);
    return directory;
}

void directory_destroy(struct directory *directory)
{
    pthread_mutex_destroy(&directory->mutex);
    buffer_free(&directory->listings);
    free(directory);
}

// Whatever it finds, the caller unlocks.
static struct listing *lock_and_find(struct directory *directory, const char *code_or_id)
{
    pthread_mutex_lock(&directory->mutex);
    return find(directory, code_or_id);
}

bool directory_find(struct directory *directory, const char *code_or_id, struct listing *listing)
{
    const struct listing *found = lock_and_find(directory, code_or_id);
    if (found)
        *listing = *found;
    pthread_mutex_unlock(&directory->mutex);
    return found;
}

static const struct listing *find_oldest(const struct directory *directory)
{
    for (size_t i = 0; i < count(directory); i++)
        if (first(directory)[i].code[0])
            return first(directory) + i;
    return NULL;
}

bool directory_find_oldest(struct directory *directory, struct listing *listing)
{
    pthread_mutex_lock(&directory->mutex);
    const struct listing *found = find_oldest(directory);
    if (found)
        *listing = *found;
    pthread_mutex_unlock(&directory->mutex);
    return found;
}

struct buffer directory_list(struct directory *directory)
{
    struct buffer copy = {0};
    pthread_mutex_lock(&directory->mutex);
    buffer_append(&copy, directory->listings.bytes, directory->listings.size);
    pthread_mutex_unlock(&directory->mutex);
    return copy;
}

int directory_count(struct directory *directory)
{
    pthread_mutex_lock(&directory->mutex);
    int rooms = (int)count(directory);
    pthread_mutex_unlock(&directory->mutex);
    return rooms;
}

struct listing directory_add(struct directory *directory, char node, const char *name)
{
    struct listing listing = {.created = time(NULL)};
    snprintf(listing.name, sizeof listing.name, "%s", name);
    keys_new_id(node, listing.id);
    pthread_mutex_lock(&directory->mutex);
    pick_unused_code(directory, node, listing.code);
    // The host link leads to the oldest room, which must be the same one after a restart.
    const struct listing *oldest = find_oldest(directory);
    if (oldest && listing.created <= oldest->created)
        listing.created = oldest->created + 1;
    buffer_append(&directory->listings, &listing, sizeof listing);
    pthread_mutex_unlock(&directory->mutex);
    return listing;
}

void directory_remove(struct directory *directory, const char *id)
{
    struct listing *listing = lock_and_find(directory, id);
    if (listing) {
        directory->listings.size -= sizeof *listing;
        memmove(listing, listing + 1, (first(directory) + count(directory) - listing) * sizeof *listing);
    }
    pthread_mutex_unlock(&directory->mutex);
}

void directory_new_code(struct directory *directory, const char *id, char code[ROOM_CODE_SIZE])
{
    struct listing *listing = lock_and_find(directory, id);
    pick_unused_code(directory, id[0], code);
    if (listing)
        memcpy(listing->code, code, sizeof listing->code);
    pthread_mutex_unlock(&directory->mutex);
}

void directory_set_host_keys(struct directory *directory, const char *id, uint32_t withdrawn)
{
    struct listing *listing = lock_and_find(directory, id);
    if (listing)
        listing->host_keys = withdrawn;
    pthread_mutex_unlock(&directory->mutex);
}

void directory_rename(struct directory *directory, const char *id, const char *name)
{
    struct listing *listing = lock_and_find(directory, id);
    if (listing)
        snprintf(listing->name, sizeof listing->name, "%s", name);
    pthread_mutex_unlock(&directory->mutex);
}

void directory_set_problem(struct directory *directory, const char *id, const struct error *problem)
{
    struct listing *listing = lock_and_find(directory, id);
    if (listing)
        listing->problem = problem ? *problem : (struct error){0};
    pthread_mutex_unlock(&directory->mutex);
}
