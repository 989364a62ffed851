// One log gives one state: on every back end, width and thread count, with or without skipping, saved or not.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "compute/box.h"
#include "ink/painting.h"
#include "sheet/ink/ink.h"
#include "sheet/playback.h"
#include "support/test.h"

// Five painters use the basic tools and ops, on a sheet whose sides are no multiple of a tile, a block or a
// cell. In the second log, broad brushes overlap while they carry paint, circle and run out, and the model
// changes under them. The third has the other brushes, masking fluid, salt, the dryer and a tilted board.
static const char *const LOGS[] = {"tests/ink/five-painters.jsonl", "tests/ink/broad-brushes.jsonl",
                                   "tests/ink/paint-box.jsonl"};

// Hashes are taken at ticks that fall in mid-stroke, in every phase of the wash's cycle, in drying and in a
// fix.
enum { STOPS = 7, STOP_TICKS = 91 };

struct trial {
    struct compute_options options;
    bool everywhere;    // steps every tile
    bool reloads;       // moves to a new sheet at each stop, through a snapshot
    bool saves_slowly;  // is hashed by a save that begins at the stop, and ends just before the next
    bool shades;        // is shaded after every tick, where it reports damage
    bool counts_fields; // waits for the back end at each stop, to fill in all of the coverage
};

// How often the log reached each mechanism of the brush.
struct coverage {
    int overlapping, circling, run_out, mixed_models; // ticks
    int carrying, agitated;                           // stops
};

struct outcome {
    char hashes[STOPS][SNAPSHOT_HASH_SIZE];
    uint64_t picture;
    struct coverage coverage;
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

static bool brushes_overlap(const struct open_stroke *a, const struct open_stroke *b)
{
    return a->reservoir.used && b->reservoir.used && a->last_tick == b->last_tick &&
           hypotf(a->path.last.x - b->path.last.x, a->path.last.y - b->path.last.y) < 10;
}

static void count_strokes(const struct ink *ink, struct coverage *coverage)
{
    const struct open_stroke *all = ink->strokes.all;
    for (const struct open_stroke *stroke = all; stroke < all + ink->strokes.count; stroke++) {
        coverage->overlapping += stroke > all && brushes_overlap(stroke - 1, stroke);
        coverage->circling += fabsf(stroke->stirring.turned) > 5;
        coverage->run_out += stroke->load.run_out > 0 && stroke->reservoir.used;
        coverage->mixed_models += stroke->load.model != ink->canvas.settings.model;
    }
}

static float most_in(struct compute_field *field, struct compute_box box)
{
    float *values = memory_new(box_bytes(box), 1), most = 0;
    compute_download(field, box, values, box.x1 - box.x0);
    for (size_t i = 0; i < box_bytes(box) / sizeof *values; i++)
        most = fmaxf(most, values[i]);
    free(values);
    return most;
}

static void count_fields(const struct ink *ink, struct coverage *coverage)
{
    bool carrying = false;
    for (uint32_t i = 0; i < ink->strokes.count; i++) {
        struct reservoir_use use = ink->strokes.all[i].reservoir;
        carrying |=
            use.used && most_in(ink->reservoirs.held, BOX(0, use.slot, 4, use.slot + 1)) > 10 * INK_COUNTS;
    }
    coverage->carrying += carrying;
    coverage->agitated +=
        most_in(ink->canvas.fields[INK_AGITATION], canvas_bounds(&ink->canvas, INK_AGITATION)) > 0.1f;
}

static void play_log(struct compute *compute, const char *log, struct trial trial, struct outcome *outcome)
{
    struct error error;
    struct sheet_spec spec;
    struct playback *playback = memory_new(1, sizeof *playback);
    playback->reader.file = fopen(log, "r");
    assert_non_null(playback->reader.file);
    assert_true(playback_read_spec(playback, &spec, &error));
    struct sheet *sheet = sheet_create(compute, &spec, &error);
    assert_non_null(sheet);
    ((struct ink *)sheet->state)->canvas.tiles.everywhere = trial.everywhere;

    *outcome = (struct outcome){0};
    for (int tick = 1; tick <= STOPS * STOP_TICKS; tick++) {
        assert_true(playback_run(playback, sheet, tick, &error));
        count_strokes(sheet->state, &outcome->coverage);
        if (trial.shades)
            shade_damage(sheet);
        if (tick % STOP_TICKS != 0)
            continue;
        int stop = tick / STOP_TICKS - 1;
        if (sheet->saving)
            finish_saving(sheet, outcome->hashes[stop - 1]);
        if (trial.counts_fields)
            count_fields(sheet->state, &outcome->coverage);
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
}

static void play(struct trial trial, struct outcome outcomes[COUNT_OF(LOGS)])
{
    struct error error;
    struct compute *compute = compute_create(&trial.options, &error);
    if (!compute)
        fail_msg("%s", error.text);
    for (int log = 0; log < COUNT_OF(LOGS); log++)
        play_log(compute, LOGS[log], trial, &outcomes[log]);
    compute_destroy(compute);
}

static const struct outcome *usual_outcome(int log)
{
    static struct outcome usual[COUNT_OF(LOGS)];
    if (!usual->picture)
        play((struct trial){.options = {.threads = 1}, .counts_fields = true}, usual);
    return &usual[log];
}

static void assert_usual_outcome(struct trial trial)
{
    struct outcome outcomes[COUNT_OF(LOGS)];
    play(trial, outcomes);
    for (int log = 0; log < COUNT_OF(LOGS); log++) {
        const struct outcome *usual = usual_outcome(log), *outcome = &outcomes[log];
        for (int stop = 0; stop < STOPS; stop++) {
            if (strcmp(outcome->hashes[stop], usual->hashes[stop]) != 0)
                fail_msg("%s: the state differs by tick %d", LOGS[log], (stop + 1) * STOP_TICKS);
            if (stop > 0)
                assert_string_not_equal(usual->hashes[stop], usual->hashes[stop - 1]);
        }
        assert_int_equal(outcome->picture, usual->picture);
    }
}

static void the_second_log_reaches_every_mechanism_of_the_brush(void **state)
{
    (void)state;
    struct coverage coverage = usual_outcome(1)->coverage;
    assert_between(coverage.overlapping, 5, INFINITY);
    assert_between(coverage.circling, 5, INFINITY);
    assert_between(coverage.run_out, 5, INFINITY);
    assert_between(coverage.mixed_models, 5, INFINITY);
    assert_between(coverage.carrying, 2, STOPS);
    assert_between(coverage.agitated, 2, STOPS);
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
        cmocka_unit_test(the_second_log_reaches_every_mechanism_of_the_brush),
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
