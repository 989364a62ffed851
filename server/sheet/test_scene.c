#include "sheet/test_scene.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compute/compute.h"
#include "event/json.h"
#include "sheet/playback.h"
#include "test_scene_logs.h"

enum { PICTURE_TICKS = 4 }; // between pictures; a scene keeps each view for at least this long

static const char *log_of(const struct sheet_kind *kind)
{
    for (int i = 0; i < COUNT_OF(TEST_SCENE_LOGS); i++)
        if (strcmp(TEST_SCENE_LOGS[i].kind, kind->name) == 0)
            return TEST_SCENE_LOGS[i].text;
    return NULL;
}

static void append_picture(struct sheet *sheet, struct buffer *seen)
{
    struct picture picture = sheet_picture(sheet);
    for (int y = 0; picture.pixels && y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            buffer_append_uint(seen, picture.pixels[y * picture.stride + x], 3);
}

static void append_results(struct sheet *sheet, struct buffer *seen)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    char hash[SNAPSHOT_HASH_SIZE];
    sheet_hash(sheet, hash);
    buffer_append_text(seen, hash);
    if (kind->shade_paint) {
        size_t bytes = (size_t)sheet->picture_width * (size_t)sheet->picture_height * sizeof(uint32_t);
        uint32_t *pixels = memory_new(bytes, 1);
        kind->shade_paint(sheet->state, BACKGROUND_TRANSPARENT, pixels);
        buffer_append(seen, pixels, bytes);
        free(pixels);
    }
    if (!kind->read_instruments)
        return;
    // The first call starts the measurements, and the second finds them, since a picture has been waited for.
    json_decref(kind->read_instruments(sheet->state, false));
    sheet_picture(sheet);
    json_decref(kind->read_instruments(sheet->state, false));
    json_t *readings = kind->read_instruments(sheet->state, true);
    if (readings)
        json_print_line(readings, seen);
}

static bool play(struct playback *playback, struct compute *compute, struct buffer *seen, struct error *error)
{
    struct sheet_spec spec;
    struct sheet *sheet =
        playback_read_spec(playback, &spec, error) ? sheet_create(compute, &spec, error) : NULL;
    bool played = sheet != NULL;
    while (played && !playback_is_over(playback, sheet)) {
        played = playback_run_within(playback, sheet, sheet->tick + PICTURE_TICKS, error);
        append_picture(sheet, seen);
    }
    if (played)
        append_results(sheet, seen);
    sheet_destroy(sheet);
    return played && !compute_failed(compute, error);
}

bool test_scene_hash(const struct sheet_kind *kind, struct compute *compute, char hash[SNAPSHOT_HASH_SIZE],
                     struct error *error)
{
    const char *log = log_of(kind);
    if (!log)
        return error_set(error, "there is no test scene of kind %s", kind->name);
    struct playback playback = {.reader.file = fmemopen((char *)log, strlen(log), "r")};
    if (!playback.reader.file)
        return error_set(error, "cannot read a log from memory: %s", strerror(errno));
    struct buffer seen = {0};
    bool played = play(&playback, compute, &seen, error);
    if (played)
        snapshot_hash(&(struct snapshot){.plane_count = 1, .planes = {{"seen", seen.bytes, seen.size}}},
                      hash);
    buffer_free(&seen);
    fclose(playback.reader.file);
    playback_free(&playback);
    return played;
}
