// One log gives one state: on every back end, width and thread count, with or without skipping, saved or not.
#include <stdlib.h>

#include "base/memory.h"
#include "ink/painting.h"
#include "sheet/ink/ink.h"
#include "sheet/playback.h"
#include "support/test.h"

// Five painters use every tool and every op, on a sheet whose sides are no multiple of a tile, a block or a
// cell.
static const char LOG[] = "tests/ink/five-painters.jsonl";

// Hashes are taken at ticks that fall in mid-stroke, in every phase of the wash's cycle, in drying and in a
// fix.
enum { STOPS = 7, STOP_TICKS = 91 };

struct trial {
    struct compute_options options;
    bool everywhere;   // steps every tile
    bool reloads;      // moves to a new sheet at each stop, through a snapshot
    bool saves_slowly; // is hashed by a save that begins at the stop, and ends just before the next
    bool shades;       // is shaded after every tick, where it reports damage
};

struct outcome {
    char hashes[STOPS][SNAPSHOT_HASH_SIZE];
    uint64_t picture;
};

static struct sheet *reloaded(struct compute *compute, struct sheet *old)
{
    struct error error;
    struct snapshot snapshot;
    struct sheet *sheet = sheet_create(compute, &old->spec, &error);
    sheet_save(old, &snapshot);
    if (!sheet_load(sheet, &snapshot, &error))
        fail_msg("%s", error.text);
    snapshot_free(&snapshot);
    sheet_destroy(old);
    return sheet;
}

static struct picture shade_damage(struct sheet *sheet)
{
    struct picture picture;
    uint8_t *tiles = memory_new(sheet->tile_count, 1);
    sheet_take_damage(sheet, tiles);
    sheet_shade(sheet, tiles);
    assert_true(sheet_collect(sheet, true, &picture));
    free(tiles);
    return picture;
}

static void finish_saving(struct sheet *sheet, char hash[SNAPSHOT_HASH_SIZE])
{
    struct snapshot *snapshot;
    while (!(snapshot = sheet_save_continue(sheet, false)))
        continue;
    snapshot_hash(snapshot, hash);
    snapshot_free(snapshot);
    free(snapshot);
}

static uint64_t folded(uint64_t hash, struct picture picture)
{
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            hash = (hash ^ picture.pixels[y * picture.stride + x]) * 0x100000001b3;
    return hash;
}

static void play(struct trial trial, struct outcome *outcome)
{
    struct error error;
    struct sheet_spec spec;
    struct compute *compute = compute_create(&trial.options, &error);
    if (!compute)
        fail_msg("%s", error.text);
    struct playback *playback = memory_new(1, sizeof *playback);
    playback->reader.file = fopen(LOG, "r");
    assert_non_null(playback->reader.file);
    assert_true(playback_read_spec(playback, &spec, &error));
    struct sheet *sheet = sheet_create(compute, &spec, &error);
    assert_non_null(sheet);
    ((struct ink *)sheet->state)->canvas.tiles.everywhere = trial.everywhere;

    outcome->picture = 0;
    for (int tick = 1; tick <= STOPS * STOP_TICKS; tick++) {
        assert_true(playback_run(playback, sheet, tick, &error));
        if (trial.shades)
            shade_damage(sheet);
        if (tick % STOP_TICKS != 0)
            continue;
        int stop = tick / STOP_TICKS - 1;
        if (sheet->saving)
            finish_saving(sheet, outcome->hashes[stop - 1]);
        if (trial.reloads)
            sheet = reloaded(compute, sheet);
        while (trial.saves_slowly && stop % 2 && !sheet_save_prepare(sheet))
            continue;
        if (trial.saves_slowly && stop < STOPS - 1)
            sheet_save_begin(sheet);
        else
            sheet_hash(sheet, outcome->hashes[stop]);
        outcome->picture =
            folded(outcome->picture, trial.shades ? shade_damage(sheet) : sheet_picture(sheet));
    }
    if (compute_failed(compute, &error))
        fail_msg("%s", error.text);
    sheet_destroy(sheet);
    fclose(playback->reader.file);
    playback_free(playback);
    free(playback);
    compute_destroy(compute);
}

static void assert_usual_outcome(struct trial trial)
{
    static struct outcome usual;
    if (!usual.picture)
        play((struct trial){.options = {.threads = 1}}, &usual);
    struct outcome outcome;
    play(trial, &outcome);
    for (int stop = 0; stop < STOPS; stop++) {
        if (strcmp(outcome.hashes[stop], usual.hashes[stop]) != 0)
            fail_msg("the state differs by tick %d", (stop + 1) * STOP_TICKS);
        if (stop > 0)
            assert_string_not_equal(usual.hashes[stop], usual.hashes[stop - 1]);
    }
    assert_int_equal(outcome.picture, usual.picture);
}

static void gl_agrees_with_the_cpu(void **state)
{
    (void)state;
    assert_usual_outcome((struct trial){.options = {.backend = COMPUTE_GL, .allow_software_gl = true},
                                        .reloads = true,
                                        .saves_slowly = true});
}

static void every_simd_width_agrees(void **state)
{
    (void)state;
    for (int i = 0; compute_simd_name(i); i++)
        assert_usual_outcome((struct trial){.options = {.threads = 1, .simd = compute_simd_name(i)}});
}

static void one_to_four_threads_agree(void **state)
{
    (void)state;
    for (int threads = 2; threads <= 4; threads++)
        assert_usual_outcome((struct trial){.options = {.threads = threads}});
}

static void skipping_tiles_changes_no_bit(void **state)
{
    (void)state;
    assert_usual_outcome((struct trial){.options = {.threads = 1}, .everywhere = true});
}

static void saving_and_loading_equals_playing_through(void **state)
{
    (void)state;
    assert_usual_outcome((struct trial){.options = {.threads = 1}, .reloads = true});
}

static void a_save_shows_the_tick_that_it_began_at_however_long_it_takes(void **state)
{
    (void)state;
    assert_usual_outcome((struct trial){.options = {.threads = 1}, .saves_slowly = true});
}

static void shading_only_the_damage_gives_the_whole_picture(void **state)
{
    (void)state;
    assert_usual_outcome((struct trial){.options = {.threads = 1}, .shades = true});
}

enum { PARALLEL = 4 };

static void step_one_of(void *sheets, size_t index)
{
    struct sheet *sheet = ((struct sheet **)sheets)[index];
    sheet_advance(sheet, sheet->tick + 60);
}

static void hash_washes(bool in_parallel, char hashes[PARALLEL][SNAPSHOT_HASH_SIZE])
{
    struct error error;
    struct compute *compute = compute_create(&(struct compute_options){.threads = 3}, &error);
    struct sheet *sheets[PARALLEL];
    for (int i = 0; i < PARALLEL; i++) {
        struct sheet_spec spec = {.kind = &INK_KIND, .width = 400, .height = 360, .model = INK_KIND.model};
        assert_non_null(sheets[i] = sheet_create(compute, &spec, &error));
        flood_sheet(sheets[i], WATER);
        draw_stroke(sheets[i], 1, PAINT("#446bb8"), LINE(20, 100 + 30 * i, 380, 200), 1, 40);
    }
    if (in_parallel)
        compute_each(compute, step_one_of, sheets, PARALLEL);
    for (int i = 0; i < PARALLEL; i++) {
        if (!in_parallel)
            step_one_of(sheets, i);
        sheet_hash(sheets[i], hashes[i]);
        sheet_destroy(sheets[i]);
    }
    compute_destroy(compute);
}

static void sheets_stepped_in_parallel_keep_out_of_each_others_scratch(void **state)
{
    (void)state;
    char in_turn[PARALLEL][SNAPSHOT_HASH_SIZE], in_parallel[PARALLEL][SNAPSHOT_HASH_SIZE];
    hash_washes(false, in_turn);
    hash_washes(true, in_parallel);
    assert_string_not_equal(in_turn[0], in_turn[1]);
    for (int i = 0; i < PARALLEL; i++)
        assert_string_equal(in_parallel[i], in_turn[i]);
}

static void a_loaded_dry_sheet_is_at_rest(void **state)
{
    struct sheet *sheet = new_sheet(100, 360);
    draw_stroke(sheet, 1, PAINT("#446bb8"), LINE(20, 50, 80, 50), 1, 10);
    wait_until_dry(sheet);
    sheet = reloaded(*state, sheet);
    assert_true(sheet_at_rest(sheet));
    sheet_destroy(sheet);
}

static void a_damaged_snapshot_is_refused(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(100, 360);
    begin_stroke(sheet, 1, WATER, LINE(20, 50, 80, 50), 1, 10);
    const char *const planes[] = {"u", "water", "counters", "settings", "hands", "deeds", "patches"};
    for (int i = 0; i < COUNT_OF(planes); i++) {
        struct snapshot snapshot;
        struct error error;
        struct sheet *fresh = new_sheet(100, 360);
        sheet_save(sheet, &snapshot);
        const struct snapshot_plane *plane = snapshot_find(&snapshot, planes[i]);
        memset(plane->bytes, 0xff, plane->size);
        assert_false(sheet_load(fresh, &snapshot, &error));
        assert_contains(error.text, i < 2 ? planes[i] : "damaged");
        snapshot_free(&snapshot);
        sheet_destroy(fresh);
    }
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gl_agrees_with_the_cpu),
        cmocka_unit_test(every_simd_width_agrees),
        cmocka_unit_test(one_to_four_threads_agree),
        cmocka_unit_test(skipping_tiles_changes_no_bit),
        cmocka_unit_test(saving_and_loading_equals_playing_through),
        cmocka_unit_test(a_save_shows_the_tick_that_it_began_at_however_long_it_takes),
        cmocka_unit_test(shading_only_the_damage_gives_the_whole_picture),
        cmocka_unit_test(sheets_stepped_in_parallel_keep_out_of_each_others_scratch),
        cmocka_unit_test(a_loaded_dry_sheet_is_at_rest),
        cmocka_unit_test(a_damaged_snapshot_is_refused),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
