// Keyframes that the first release wrote, with wet paint, open strokes and undo entries, are migrated as they
// load. tests/compat/make-ink-fixtures.js says what the files hold.
#include <sodium.h>
#include <stdlib.h>

#include "ink/painting.h"
#include "sheet/ink/ink.h"
#include "sheet/playback.h"
#include "sheet/record.h"
#include "store/compress.h"
#include "support/test.h"

struct fixture {
    struct snapshot keyframe;
    json_t *release;
    struct sheet_spec spec;
    struct playback playback;
};

static FILE *open_file(const char *name, const char *extension)
{
    char path[100];
    snprintf(path, sizeof path, "tests/compat/ink-keyframes/%s.%s", name, extension);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    return file;
}

static void read_planes(FILE *file, struct snapshot *snapshot)
{
    for (struct snapshot_plane *plane = snapshot->planes; fread(plane->name, sizeof plane->name, 1, file);
         plane++) {
        uint32_t size;
        assert_int_equal(fread(&size, sizeof size, 1, file), 1);
        void *chunks = memory_new(size, 1);
        assert_int_equal(fread(chunks, 1, size, file), size);
        assert_true(decompress_plane(chunks, size, plane, &(struct error){0}));
        snapshot->plane_count++;
        free(chunks);
    }
}

static struct fixture *fixture_open(const char *scene)
{
    struct fixture *fixture = memory_new(1, sizeof *fixture);
    FILE *file = open_file("release", "json");
    json_t *scenes = json_loadf(file, 0, NULL);
    fixture->release = json_incref(json_object_get(scenes, scene));
    json_decref(scenes);
    fclose(file);

    read_planes(file = open_file(scene, "planes"), &fixture->keyframe);
    fclose(file);
    fixture->keyframe.tick = (uint32_t)json_integer_value(json_object_get(fixture->release, "tick"));
    fixture->playback.reader.file = open_file(scene, "jsonl");
    assert_true(playback_read_spec(&fixture->playback, &fixture->spec, &(struct error){0}));
    return fixture;
}

static void fixture_close(struct fixture *fixture)
{
    fclose(fixture->playback.reader.file);
    playback_free(&fixture->playback);
    json_decref(fixture->release);
    snapshot_free(&fixture->keyframe);
    free(fixture);
}

static const char *released(const struct fixture *fixture, const char *key)
{
    return json_string_value(json_object_get(fixture->release, key));
}

static struct sheet *play_to_keyframe(struct compute *compute, struct fixture *fixture)
{
    struct sheet *sheet = sheet_create(compute, &fixture->spec, &(struct error){0});
    assert_true(playback_run(&fixture->playback, sheet, fixture->keyframe.tick, &(struct error){0}));
    return sheet;
}

static struct sheet *migrate(struct compute *compute, const struct fixture *fixture)
{
    struct error error;
    struct sheet *sheet = sheet_create(compute, &fixture->spec, &error);
    if (!sheet_load(sheet, &fixture->keyframe, &error))
        fail_msg("%s", error.text);
    return sheet;
}

static void assert_picture(struct sheet *sheet, const char *sha256)
{
    struct picture picture = sheet_picture(sheet);
    crypto_hash_sha256_state hash;
    crypto_hash_sha256_init(&hash);
    for (int y = 0; y < picture.height; y++)
        crypto_hash_sha256_update(&hash, (const uint8_t *)(picture.pixels + y * picture.stride),
                                  picture.width * sizeof *picture.pixels);
    uint8_t digest[crypto_hash_sha256_BYTES];
    char hex[2 * sizeof digest + 1];
    crypto_hash_sha256_final(&hash, digest);
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, digest, sizeof digest), sha256);
}

static void assert_same_state(struct sheet *a, struct sheet *b)
{
    char hashes[2][SNAPSHOT_HASH_SIZE];
    sheet_hash(a, hashes[0]);
    sheet_hash(b, hashes[1]);
    assert_string_equal(hashes[0], hashes[1]);
}

// `statuses` has a bit for each status that the keyframe's undo entries must have.
static void check_scene(struct compute *compute, const char *scene, unsigned statuses)
{
    struct fixture *fixture = fixture_open(scene), *twin = fixture_open(scene);
    char hash[SNAPSHOT_HASH_SIZE];
    snapshot_hash(&fixture->keyframe, hash);
    assert_string_equal(hash, released(fixture, "hash"));
    assert_true(record_is_version_1(&fixture->keyframe));

    struct sheet *migrated = migrate(compute, fixture), *replayed = play_to_keyframe(compute, twin);
    const struct ink *ink = migrated->state;
    unsigned found = 0;
    for (int i = 0; i < ink->undo.entries.count; i++)
        found |= 1U << ink->undo.entries.all[i]->info.status;
    assert_int_equal(found, statuses);
    assert_int_equal(ink->strokes.count, 2);
    assert_true(field_sum(migrated, "wet", EVERYWHERE) > 10);
    assert_picture(migrated, released(fixture, "picture"));

    sheet_destroy(play_to_keyframe(compute, fixture)); // only to pass over those events
    uint32_t end = (uint32_t)json_integer_value(json_object_get(fixture->release, "end"));
    while (migrated->tick < end) {
        assert_same_state(migrated, replayed);
        assert_true(playback_run(&fixture->playback, migrated, migrated->tick + 1, &(struct error){0}));
        assert_true(playback_run(&twin->playback, replayed, migrated->tick, &(struct error){0}));
    }
    assert_same_state(migrated, replayed);
    assert_picture(migrated, released(fixture, "end_picture"));
    sheet_destroy(migrated);
    sheet_destroy(replayed);
    fixture_close(fixture);
    fixture_close(twin);
}

static void wet_paint_open_strokes_undo_and_redo_go_on_as_in_the_release(void **state)
{
    check_scene(*state, "wet", 1 << ENTRY_OPEN | 1 << ENTRY_DONE | 1 << ENTRY_UNDONE | 1 << ENTRY_ABANDONED);
}

static void a_clear_is_undone_as_in_the_release(void **state)
{
    check_scene(*state, "cleared", 1 << ENTRY_OPEN | 1 << ENTRY_DONE | 1 << ENTRY_CLEAR);
}

static void undo_takes_a_migrated_sheet_back_to_clean_paper(void **state)
{
    struct fixture *fixture = fixture_open("cleared");
    struct sheet *sheet = migrate(*state, fixture);
    const struct ink *ink = sheet->state;
    uint32_t host = 1, pen = ink->strokes.all[0].load.tool == INK_TOOL_pen ? 0 : 1;
    const struct compute_box host_line = BOX(0, 57, 30, 64), pen_line = BOX(0, 25, 30, 52);
    assert_true(field_sum(sheet, "pigment", host_line) > 1 && field_sum(sheet, "pigment", pen_line) > 1);
    apply_op(sheet, host, "undo");
    apply_op(sheet, ink->strokes.all[pen].id.who, "undo");
    assert_between(field_sum(sheet, "pigment", BOX(0, 0, 30, 64)), 0, 0);
    sheet_destroy(sheet);
    fixture_close(fixture);
}

static void a_keyframe_that_cannot_be_migrated_says_why(void **state)
{
    static const struct {
        const char *plane;
        int offset; // of the word to overwrite, or below zero for bytes to cut off
        uint32_t word;
        const char *reason;
    } CASES[] = {
        {"counters", 4, 257, "counts 257 open strokes"},
        {"settings", 16, 3, "\"paper\" holds 3"},
        {"settings", -24, 0, "\"settings\" is damaged: it has 0 rows"},
        {"hands", 20, 99, "\"tool\" holds 99"},
        {"hands", 132 + 68, 0x7fc00000, "\"last_x\" holds nan"},
        {"hands", -132, 0, "\"hands\" has 33660 bytes"},
        {"deeds", 8, 5, "\"status\" holds 5"},
        {"deeds", -4, 0, "not whole records of 52"},
        {"patches", -1, 0, "history of strokes is damaged"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct error error;
        struct fixture *fixture = fixture_open("wet");
        struct snapshot_plane *plane = (void *)snapshot_find(&fixture->keyframe, CASES[i].plane);
        if (CASES[i].offset < 0)
            plane->size -= (size_t)-CASES[i].offset;
        else
            memcpy((uint8_t *)plane->bytes + CASES[i].offset, &CASES[i].word, sizeof CASES[i].word);
        struct sheet *sheet = sheet_create(*state, &fixture->spec, &error);
        assert_false(sheet_load(sheet, &fixture->keyframe, &error));
        assert_contains(error.text, CASES[i].reason);
        sheet_destroy(sheet);
        fixture_close(fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wet_paint_open_strokes_undo_and_redo_go_on_as_in_the_release),
        cmocka_unit_test(a_clear_is_undone_as_in_the_release),
        cmocka_unit_test(undo_takes_a_migrated_sheet_back_to_clean_paper),
        cmocka_unit_test(a_keyframe_that_cannot_be_migrated_says_why),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
