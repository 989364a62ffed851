#include "bench/term_file.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "history/stored_sheet.h"
#include "store/compress.h"

// The changes that save one sheet: these two, then its planes and its keyframe.
enum { SHEET, BRANCH, FIRST_PLANE };
static const int64_t SECONDS_PER_WEEK = 604800;

static bool read_changes(struct room_file *file, const struct sheet_record *sheet, struct buffer *changes,
                         struct error *error)
{
    struct stored_sheet stored;
    bool ok = stored_sheet_locate(file, sheet->id, &stored, error) &&
              (stored.is_complete || error_set(error, "sheet %u has no keyframe", sheet->id)) &&
              stored_sheet_read_keyframe(file, &stored, error);
    struct change start[] = {
        {SAVE_SHEET, .sheet = *sheet},
        {SAVE_BRANCH, .branch = {.parent = stored.branch, .fork = stored.end, .cause = "copy"}}};
    buffer_append(changes, start, sizeof start);
    for (int i = 0; ok && i < stored.snapshot.plane_count; i++) {
        struct change plane = {SAVE_PLANE, .plane = {.tick = stored.end, .position = i}};
        memcpy(plane.plane.name, stored.snapshot.planes[i].name, sizeof plane.plane.name);
        compress_plane(&stored.snapshot.planes[i], &plane.plane.compressed);
        buffer_append(changes, &plane, sizeof plane);
    }
    struct change keyframe = {SAVE_KEYFRAME, .keyframe = {0, stored.end, stored.snapshot.plane_count}};
    buffer_append(changes, &keyframe, sizeof keyframe);
    snapshot_free(&stored.snapshot);
    return ok;
}

// Adds the sheet to each week's hand-out. Those have `size` sheets each, and ids from `first_id`.
static bool add_copies(struct room_file *file, const struct sheet_record *sheet, int weeks, uint32_t first_id,
                       int place, int size, struct error *error)
{
    struct buffer list = {0};
    bool ok = read_changes(file, sheet, &list, error);
    struct change *changes = (struct change *)list.bytes;
    size_t keyframe = list.size / sizeof *changes - 1;
    for (int week = 0; ok && week < weeks; week++) {
        uint32_t handout = first_id + week * size, id = handout + place; // of both the sheet and its branch
        changes[SHEET].sheet.handout = handout;
        changes[SHEET].sheet.handed_out = sheet->handed_out + (week + 1) * SECONDS_PER_WEEK;
        changes[SHEET].sheet.id = changes[BRANCH].branch.sheet = changes[BRANCH].branch.id = id;
        changes[keyframe].keyframe.branch = id;
        for (size_t i = FIRST_PLANE; i < keyframe; i++)
            changes[i].plane.branch = id;
        ok = room_file_write(file, changes, keyframe + 1, error);
    }
    for (size_t i = FIRST_PLANE; i < keyframe; i++)
        buffer_free(&changes[i].plane.compressed);
    buffer_free(&list);
    return ok;
}

static struct room_file *open_only_room(const char *data, struct error *error)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/*.room", data);
    glob_t found = {0};
    struct room_file *file = NULL;
    if (glob(pattern, 0, NULL, &found) == 0)
        file = room_file_open(found.gl_pathv[0], error);
    else
        error_set(error, "%s has no room", data);
    globfree(&found);
    return file;
}

bool term_file_add_weeks(const char *data, int weeks, struct error *error)
{
    struct room_file *file = open_only_room(data, error);
    if (!file)
        return false;
    struct room_contents contents = {0};
    bool ok = room_file_read_contents(file, &contents, error);
    uint32_t last_id = contents.last_sheet_id > room_file_last_branch(file) ? contents.last_sheet_id
                                                                            : room_file_last_branch(file);
    const struct sheet_record *sheets = (const void *)contents.sheets.bytes;
    size_t count = contents.sheets.size / sizeof *sheets;
    int size = 0, place = 0;
    for (size_t i = 0; i < count; i++)
        size += sheets[i].owner != 0;
    for (size_t i = 0; ok && i < count; i++)
        ok = !sheets[i].owner || add_copies(file, &sheets[i], weeks, last_id + 1, place++, size, error);
    room_contents_free(&contents);
    room_file_close(file);
    return ok;
}
