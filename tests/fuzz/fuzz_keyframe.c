// A stored state. The input is tried as a packed plane, and then read as damage to a real snapshot: a byte
// for the kind, then edits of five bytes each.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "fuzz/fuzz.h"
#include "sheet/playback.h"
#include "store/compress.h"

enum { EDIT_BYTES = 5, CUT = 0x80, NEAR_START = 0x40 };

static struct sheet *sample(uint8_t choice)
{
    static struct sheet *samples[UINT8_MAX + 1];
    int kinds = 1;
    while (SHEET_KINDS[kinds])
        kinds++;
    int kind = choice % kinds;
    if (samples[kind])
        return samples[kind];
    char path[64];
    snprintf(path, sizeof path, "tests/compat/%s.jsonl", SHEET_KINDS[kind]->name);
    struct playback playback = {.reader.file = fopen(path, "r")};
    struct sheet_spec spec;
    struct error error;
    assert(playback.reader.file && playback_read_spec(&playback, &spec, &error));
    samples[kind] = sheet_create(fuzz_compute(), &spec, &error);
    assert(playback_run(&playback, samples[kind], PLAYBACK_TO_END, &error));
    fclose(playback.reader.file);
    playback_free(&playback);
    return samples[kind];
}

// An edit is a plane with two flags, three bytes of place, and the value to put there.
static void damage(struct snapshot *snapshot, const uint8_t edit[EDIT_BYTES])
{
    struct snapshot_plane *plane = &snapshot->planes[edit[0] % NEAR_START % snapshot->plane_count];
    if (plane->size == 0)
        return;
    size_t place = (edit[0] & NEAR_START ? edit[1] : edit[1] | edit[2] << 8 | edit[3] << 16) % plane->size;
    if (edit[0] & CUT && edit[4] == 0)
        plane->size = place;
    else
        ((uint8_t *)plane->bytes)[place] = edit[4];
}

static void take_back_and_go_on(struct sheet *sheet)
{
    static const char *const OPS[] = {"undo", "redo", "up", "unclear", "fire"};
    for (uint32_t who = 1; who <= 2; who++) {
        for (int i = 0; i < COUNT_OF(OPS); i++) {
            struct event event;
            if (!event_init(sheet->spec.kind->grammar, OPS[i], &event))
                continue;
            event.tick = sheet->tick;
            event.who = who;
            sheet_apply(sheet, &event, &(struct error){0});
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    struct snapshot snapshot = {.plane_count = 1};
    decompress_plane(bytes, size, &snapshot.planes[0], &error);
    snapshot_free(&snapshot);
    if (size == 0)
        return 0;

    struct sheet *original = sample(bytes[0]);
    sheet_save(original, &snapshot);
    for (size_t at = 1; at + EDIT_BYTES <= size; at += EDIT_BYTES)
        damage(&snapshot, bytes + at);
    struct sheet *sheet = sheet_create(fuzz_compute(), &original->spec, &error);
    if (sheet_load(sheet, &snapshot, &error)) {
        take_back_and_go_on(sheet);
        sheet_advance(sheet, sheet->tick + 2);
        sheet_picture(sheet);
        json_decref(sheet_describe(sheet));
    }
    sheet_destroy(sheet);
    snapshot_free(&snapshot);
    return 0;
}
