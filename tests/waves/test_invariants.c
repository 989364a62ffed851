// What holds for every kind of wave sheet: one hash everywhere, saving and loading, and no way to blow up.
#include <stdlib.h>

#include "script.h"
#include "sheet/waves/wave.h"

// Between them the lines use every op, edge, view and shape. Two ticks follow each.
static const char *const RIPPLE_SCENE[] = {
    "'op':'source','id':1,'x':20,'y':30,'wavelength':9,'speed':0.5,'heading':20",
    "'op':'source','id':2,'shape':'line','x':5,'y':30,'angle':80,'cycles':2,'rest':1,'phase':45,'taper':0.9",
    "'op':'wall','id':3,'shape':'slits','x':40,'y':25,'angle':95,'gap':5,'spacing':15,'finish':'absorbing'",
    "'op':'region','id':4,'shape':'lens','x':60,'y':25,'length':40,'width':14,'angle':70",
    "'op':'region','id':5,'shape':'prism','x':25,'y':45,'length':30,'width':20,'index':2",
    "'op':'wall','id':6,'shape':'path','finish':'free'",
    "'op':'trace','id':6,'x':3,'y':3",
    "'op':'trace','id':6,'x':30,'y':12.5",
    "'op':'probe','id':7,'x':22.5,'y':31.25",
    "'op':'screen','id':8,'x':50,'y':25,'angle':80",
    "'op':'stopwatch','id':9,'running':true",
    "'op':'section','id':10,'x':40,'y':30,'angle':10",
    "'op':'source','id':1,'frequency':0.04,'on':false",
    "'op':'pulse','id':1",
    "'op':'set','waves':'light','cell':2.5e-8,'step_time':4.16955e-17,'conceal':true",
    "'op':'source','id':1,'frequency':0,'on':true",
    "'op':'title','text':'Zoë'",
    "'op':'slider','label':'Gap','id':3,'key':'gap','min':2,'max':9",
    "'op':'down','x':3,'y':2,'tool':'marker'",
    "'op':'move','x':13,'y':20",
    "'op':'down','x':30,'y':20",
    "'op':'set','edge':'periodic','damping':0.01,'view':'intensity','slow':3",
    "'op':'move','x':70,'y':50",
    "'op':'drop','x':1,'y':52",
    "'op':'remove','id':7", // without a probe, the CPU steps in sweeps
    "'op':'set','edge':'fixed','view':'amplitude','slow':1",
    "'op':'up'",
    "'op':'wall','id':3,'shape':'ellipse','length':30,'width':18",
    "'op':'set','edge':'free','speed':0.7",
    "'op':'region','id':5,'shape':'disc','x':30",
    "'op':'remove','id':4",
    "'op':'set','edge':'absorbing','view':'water'",
    NULL,
};

static const char *const WATER_SCENE[] = {
    "'op':'drop','x':20,'y':12",
    "'op':'boat','id':1,'x':60,'y':20,'heading':10",
    "'op':'set','rain':30,'edge':'periodic','view':'intensity'",
    "'op':'probe','id':7,'x':22.5,'y':11.25",
    "'op':'section','id':8,'x':30,'y':15",
    "'op':'down','x':2,'y':20",
    "'op':'move','x':30,'y':5",
    "'op':'set','edge':'free','depth':0.01,'damping':1,'view':'amplitude'",
    "'op':'down','x':40,'y':20,'tool':'boat'",
    "'op':'move','x':10,'y':25",
    "'op':'set','slow':4,'cell':0.002,'tension':0",
    "'op':'up'",
    "'op':'set','edge':'absorbing','view':'water'",
    NULL,
};

static const char *const QUANTUM_SCENE[] = {
    "'op':'set','edge':'periodic'",
    "'op':'potential','id':1,'shape':'trap','x':32,'y':16,'level':0.3,'length':60,'width':40",
    "'op':'packet','x':10,'y':16,'sigma':4,'kx':0.8,'ky':-0.1",
    "'op':'potential','id':2,'shape':'parabola','x':30,'y':16,'width':8,'angle':-90,'level':-0.4",
    "'op':'screen','id':8,'x':20,'y':15,'angle':80,'length':40,'hits':9000,'pace':45",
    "'op':'section','id':9,'x':20,'y':15",
    "'op':'probe','id':7,'x':22.5,'y':11.25",
    "'op':'down','x':20,'y':10",
    "'op':'set','view':'density','slow':2,'particle':'electron'",
    "'op':'move','x':90,'y':30",
    "'op':'up'",
    "'op':'potential','id':3,'shape':'circle','x':40,'y':10,'length':12",
    "'op':'fire','kx':0.5",
    "'op':'set','repeat':0.5",
    "'op':'set','edge':'absorbing','view':'phase'",
    NULL,
};

static const struct scenario {
    const char *kind;
    int width, height;
    const char *const *lines;
} SCENARIOS[] = {
    {"ripple", 83, 53, RIPPLE_SCENE}, {"water", 64, 32, WATER_SCENE}, {"quantum", 64, 32, QUANTUM_SCENE}};

#define FOR_EACH_SCENARIO \
    for (const struct scenario *scenario = SCENARIOS; scenario < SCENARIOS + COUNT_OF(SCENARIOS); scenario++)

static struct sheet *open_scenario(struct compute *compute, const struct scenario *scenario)
{
    return script_open(compute, scenario->kind, scenario->width, scenario->height);
}

static uint32_t checksum_of(struct picture picture)
{
    uint32_t sum = 0;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            sum = sum * 31 + picture.pixels[y * picture.stride + x];
    return sum;
}

struct outcome {
    struct hash hash;
    uint32_t pictures, instrument_data;
};

static struct outcome run_scenario(struct compute_options options, const struct scenario *scenario)
{
    struct error error;
    struct compute *compute = compute_create(&options, &error);
    assert_non_null(compute);
    struct sheet *sheet = open_scenario(compute, scenario);
    struct outcome outcome = {0};
    for (const char *const *line = scenario->lines; *line; line++) {
        script_do(sheet, "%s", *line);
        script_run(sheet, 2);
        outcome.pictures = 31 * outcome.pictures + checksum_of(sheet_picture(sheet));
        struct instrument_values *values = readings_read_now(sheet->state);
        outcome.instrument_data =
            31 * outcome.instrument_data +
            checksum_of((struct picture){(uint32_t *)values->instrument_data, TRACE_SAMPLES, INSTRUMENT_ROWS,
                                         TRACE_SAMPLES});
        free(values);
    }
    assert_true(script_summarise(sheet, sheet->spec.kind->field_names[0]).largest > 0);
    outcome.hash = script_hash(sheet);
    assert_false(compute_failed(compute, &error));
    sheet_destroy(sheet);
    compute_destroy(compute);
    return outcome;
}

static void every_back_end_gives_one_hash_and_the_same_pictures(void **state)
{
    (void)state;
    FOR_EACH_SCENARIO
    {
        struct outcome on_gl = run_scenario(
            (struct compute_options){.backend = COMPUTE_GL, .allow_software_gl = true}, scenario);
        for (int width = 0; compute_simd_name(width); width++)
            for (int threads = 1; threads <= 4; threads++) {
                struct outcome on_cpu = run_scenario(
                    (struct compute_options){.threads = threads, .simd = compute_simd_name(width)}, scenario);
                assert_string_equal(on_cpu.hash.text, on_gl.hash.text);
                assert_int_equal(on_cpu.pictures, on_gl.pictures);
                assert_int_equal(on_cpu.instrument_data, on_gl.instrument_data);
            }
    }
}

static struct wave_state *state_of(const struct sheet *sheet)
{
    return &((struct wave *)sheet->state)->state;
}

static struct sheet *reloaded(struct compute *compute, const struct scenario *scenario, struct sheet *old)
{
    struct snapshot snapshot;
    struct error error;
    sheet_save(old, &snapshot);
    struct sheet *sheet = open_scenario(compute, scenario);
    if (!sheet_load(sheet, &snapshot, &error))
        fail_msg("%s", error.text);
    // A hash would not notice a member that the tables of save.c leave out.
    assert_memory_equal(state_of(sheet), state_of(old), sizeof(struct wave_state));
    sheet_destroy(old);
    snapshot_free(&snapshot);
    return sheet;
}

static void saving_and_loading_at_any_moment_changes_nothing(void **state)
{
    FOR_EACH_SCENARIO
    {
        struct sheet *sheet = open_scenario(*state, scenario);
        for (const char *const *line = scenario->lines; *line; line++) {
            script_do(sheet, "%s", *line);
            for (int tick = 0; tick < 2; tick++) {
                sheet = reloaded(*state, scenario, sheet);
                script_run(sheet, 1);
            }
        }
        struct hash interrupted = script_hash(sheet);
        struct outcome straight = run_scenario((struct compute_options){.threads = 1}, scenario);
        assert_string_equal(interrupted.text, straight.hash.text);
        sheet_destroy(sheet);
    }
}

// Returns the number of calls that it took.
static int step_in_smallest_slices(struct sheet *sheet)
{
    uint32_t tick = sheet->tick;
    int slices = 1;
    for (; !sheet_step_until(sheet, 0); slices++)
        assert_int_equal(sheet->tick, tick);
    assert_int_equal(sheet->tick, tick + 1);
    return slices;
}

static void steps_in_slices_change_neither_the_state_nor_a_save_that_is_under_way(void **state)
{
    FOR_EACH_SCENARIO
    {
        struct sheet *sheet = open_scenario(*state, scenario);
        int interruptions = 0;
        for (const char *const *line = scenario->lines; *line; line++) {
            struct hash before = script_hash(sheet), saved;
            sheet_save_begin(sheet);
            script_do(sheet, "%s", *line);
            for (int tick = 0; tick < 2; tick++)
                interruptions += step_in_smallest_slices(sheet) - 1;
            struct snapshot *snapshot = sheet_save_continue(sheet, true);
            snapshot_hash(snapshot, saved.text);
            assert_string_equal(saved.text, before.text);
            snapshot_free(snapshot);
            free(snapshot);
        }
        assert_true(interruptions > 0);
        struct hash sliced = script_hash(sheet);
        struct outcome straight = run_scenario((struct compute_options){.threads = 1}, scenario);
        assert_string_equal(sliced.text, straight.hash.text);
        sheet_destroy(sheet);
    }
}

// A moved source glides over the whole tick, and not over each part of it.
static void a_tick_of_a_large_tank_takes_several_slices_and_keeps_its_picture(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 1024, 1024);
    script_do(sheet, "'op':'set','steps':32");
    script_do(sheet, "'op':'source','id':1,'x':500,'y':500,'speed':1");
    script_run(sheet, 1);
    script_do(sheet, "'op':'source','id':1,'x':520");
    assert_int_equal(step_in_smallest_slices(sheet), 2);
    assert_int_equal(checksum_of(sheet_picture(sheet)), 0x4ad5335);
    sheet_destroy(sheet);
}

// Frees the snapshot.
static void expect_bad_snapshot(struct compute *compute, const struct scenario *scenario,
                                struct snapshot *snapshot, const char *reason)
{
    struct sheet *sheet = open_scenario(compute, scenario);
    struct error error;
    assert_false(sheet_load(sheet, snapshot, &error));
    assert_contains(error.text, "saved");
    assert_contains(error.text, reason);
    sheet_destroy(sheet);
    snapshot_free(snapshot);
}

static struct sheet *open_with_an_object(struct compute *compute, const struct scenario *scenario)
{
    struct sheet *sheet = open_scenario(compute, scenario);
    for (int i = 0; i < 4; i++)
        script_do(sheet, "%s", scenario->lines[i]);
    return sheet;
}

static void a_snapshot_with_a_value_out_of_range_is_refused(void **state)
{
    // Each is the last word of what it damages, which all ones make -1 or not a number.
    const struct {
        size_t offset;
        const char *reason;
    } damages[] = {
        {offsetof(struct wave_state, settings[SET_VIEW]) + 4, "settings"},
        {offsetof(struct wave_state, travelled) + 4, "times"},
        {offsetof(struct wave_state, scene.objects[0].type), "objects"},
        {offsetof(struct wave_state, scene.objects[0].shape), "objects"},
        {offsetof(struct wave_state, scene.objects[0].x), "objects"},
        {offsetof(struct wave_state, scene.objects[0].point_count), "objects"},
        {offsetof(struct wave_state, pointers.slots[0].at), "pointers"},
        {offsetof(struct wave_state, info.title), "title"},
        {offsetof(struct wave_state, instruments.time) + 4, "instruments"},
        {offsetof(struct wave_state, instruments.traces.probes[0].kept), "instruments"},
    };
    FOR_EACH_SCENARIO
    {
        for (int i = 0; i < COUNT_OF(damages); i++) {
            struct sheet *sheet = open_with_an_object(*state, scenario);
            memset((char *)state_of(sheet) + damages[i].offset, 0xff, 4);
            struct snapshot snapshot;
            sheet_save(sheet, &snapshot);
            sheet_destroy(sheet);
            expect_bad_snapshot(*state, scenario, &snapshot, damages[i].reason);
        }
    }
}

static void a_snapshot_with_a_damaged_plane_is_refused(void **state)
{
    FOR_EACH_SCENARIO
    {
        struct sheet *sheet = open_with_an_object(*state, scenario);
        struct snapshot snapshot;
        sheet_save(sheet, &snapshot);
        int plane_count = snapshot.plane_count;
        memset(snapshot.planes[plane_count - 1].bytes, 0xff, 4);
        expect_bad_snapshot(*state, scenario, &snapshot, "out of range");
        for (int i = 0; i < plane_count; i++) {
            sheet_save(sheet, &snapshot);
            snapshot.planes[i].size--;
            expect_bad_snapshot(*state, scenario, &snapshot, snapshot.planes[i].name);
        }
        sheet_destroy(sheet);
    }
}

static void hide_plane(struct snapshot *snapshot, const char *name)
{
    snapshot->planes[snapshot_find(snapshot, name) - snapshot->planes].name[0] = '_';
}

static void a_snapshot_with_too_many_objects_is_refused(void **state)
{
    static const struct object TOO_MANY[SCENE_MAX_OBJECTS + 1];
    struct sheet *sheet = open_scenario(*state, SCENARIOS);
    struct snapshot snapshot;
    sheet_save(sheet, &snapshot);
    sheet_destroy(sheet);
    hide_plane(&snapshot, "objects");
    record_save(&snapshot, "objects", &OBJECT_LAYOUT, TOO_MANY, COUNT_OF(TOO_MANY));
    expect_bad_snapshot(*state, SCENARIOS, &snapshot, "has 65 rows, and a sheet holds 64");
}

// Keyframes that can be migrated are in tests/server/compat-waves.test.js.
static void a_version_1_keyframe_that_cannot_be_migrated_says_why(void **state)
{
    enum { SIZE = 164024, OBJECT_COUNT_AT = 34600, MARKER_COUNT_AT = 113712 };
    const struct {
        size_t size, offset;
        int32_t value;
        const char *reason;
    } damages[] = {
        {SIZE - 4, 0, 0, "has 164020 bytes, not 164024"},
        {SIZE, OBJECT_COUNT_AT, -1, "-1 rows of \"objects\""},
        {SIZE, OBJECT_COUNT_AT, 65, "65 rows of \"objects\""},
        {SIZE, MARKER_COUNT_AT, -1, "-1 rows of \"marker\""},
        {SIZE, 0, 0, "settings are out of range"},
    };
    FOR_EACH_SCENARIO
    {
        for (int i = 0; i < COUNT_OF(damages); i++) {
            struct snapshot snapshot = {0};
            char *bytes = snapshot_add(&snapshot, "state", damages[i].size);
            memcpy(bytes + damages[i].offset, &damages[i].value, sizeof damages[i].value);
            expect_bad_snapshot(*state, scenario, &snapshot, damages[i].reason);
        }
    }
}

// The fixtures lack this case, since the event `outdate` is newer than they are.
static void a_protractor_in_a_version_1_keyframe_stays_outdated(void **state)
{
    enum { SIZE = 164024, OBJECT_COUNT_AT = 34600, OBJECT_AT = 34604, FINISH_AT = 52, SPREAD_AT = 108 };
    struct sheet *old = open_scenario(*state, SCENARIOS), *sheet = open_scenario(*state, SCENARIOS);
    script_do(old, "'op':'protractor','id':1,'x':5,'y':5");
    struct object *protractor = &state_of(old)->scene.objects[0];
    struct snapshot snapshot;
    sheet_save(old, &snapshot);
    hide_plane(&snapshot, "format");
    hide_plane(&snapshot, "state");
    char *bytes = snapshot_add(&snapshot, "state", SIZE);
    memcpy(bytes, state_of(old)->settings, sizeof state_of(old)->settings);
    memcpy(bytes + OBJECT_COUNT_AT, &(int32_t){1}, 4);
    memcpy(bytes + OBJECT_AT, protractor, FINISH_AT);
    memcpy(bytes + OBJECT_AT + FINISH_AT, &(int32_t){1}, 4);
    memcpy(bytes + OBJECT_AT + SPREAD_AT, &protractor->spread, 4);

    struct error error;
    if (!sheet_load(sheet, &snapshot, &error))
        fail_msg("%s", error.text);
    assert_int_equal(state_of(sheet)->scene.objects[0].outdated, 1);
    assert_int_equal(state_of(sheet)->scene.objects[0].finish, 0);
    snapshot_free(&snapshot);
    sheet_destroy(sheet);
    sheet_destroy(old);
}

static uint32_t random_below(uint32_t *seed, uint32_t limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

// Mostly a limit of the key's range. Places are mostly on the sheet, and ids few, so that events meet.
static double random_value(const struct event_key *key, uint32_t *seed)
{
    if (key->type == EVENT_WORD) {
        uint32_t count = 1;
        while (key->words[count])
            count++;
        return random_below(seed, count);
    }
    if (key->type == EVENT_FLAG)
        return random_below(seed, 4) == 0;
    if (strcmp(key->name, "id") == 0)
        return 1 + random_below(seed, 6);
    if (key->min == -WAVE_MAX_COORDINATE && random_below(seed, 8) > 0)
        return random_below(seed, 64);
    return (double[]){key->min, key->max, key->fallback}[random_below(seed, 3)];
}

static void apply_random_event(struct sheet *sheet, uint32_t *seed)
{
    const struct event_grammar *grammar = sheet->spec.kind->grammar;
    struct event event;
    do
        event_init(grammar, grammar->forms[random_below(seed, (uint32_t)grammar->form_count)].op, &event);
    while ((event.op == OP_CALM || event.op == OP_CLEAR || event.op == OP_RESET) &&
           random_below(seed, 30) > 0);
    const struct event_form *form = &grammar->forms[event.op];
    for (int i = 0; i < form->key_count; i++)
        if (form->keys[i].required || random_below(seed, 2)) {
            event.values[i] = random_value(&form->keys[i], seed);
            event.given |= 1U << i;
        }
    event.tick = sheet->tick;
    event.who = random_below(seed, 3);
    sheet_apply(sheet, &event, &(struct error){0}); // some are refused, as they should be
}

// Loading checks that every plane is finite and in its range.
static void no_events_can_blow_a_field_up(void **state)
{
    FOR_EACH_SCENARIO
    {
        struct sheet *sheet = open_scenario(*state, scenario);
        uint32_t seed = 1;
        for (int i = 1; i <= 1500; i++) {
            apply_random_event(sheet, &seed);
            script_run(sheet, random_below(&seed, 2));
            json_decref(sheet->spec.kind->read_instruments(sheet->state, i % 10 == 0));
            if (i % 25 == 0)
                sheet = reloaded(*state, scenario, sheet);
        }
        sheet_destroy(sheet);
    }
}

static void an_empty_or_calmed_sheet_rests_and_stops_its_damage(void **state)
{
    FOR_EACH_SCENARIO
    {
        struct sheet *sheet = open_scenario(*state, scenario);
        assert_true(sheet_at_rest(sheet));
        script_do(sheet, "'op':'down','x':30,'y':16");
        script_do(sheet, "'op':'up'");
        script_run(sheet, 3);
        assert_false(sheet_at_rest(sheet));
        script_do(sheet, "'op':'calm'");
        assert_true(sheet_at_rest(sheet));
        assert_true(script_summarise(sheet, sheet->spec.kind->field_names[0]).largest == 0);
        for (int round = 0; round < 2; round++) {
            uint8_t tiles[2] = {0};
            sheet_take_damage(sheet, tiles);
            assert_int_equal(tiles[0] + tiles[1], round == 0 ? 2 : 0);
            script_run(sheet, 3);
        }
        sheet_destroy(sheet);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_gives_one_hash_and_the_same_pictures),
        cmocka_unit_test(saving_and_loading_at_any_moment_changes_nothing),
        cmocka_unit_test(steps_in_slices_change_neither_the_state_nor_a_save_that_is_under_way),
        cmocka_unit_test(a_tick_of_a_large_tank_takes_several_slices_and_keeps_its_picture),
        cmocka_unit_test(a_snapshot_with_a_value_out_of_range_is_refused),
        cmocka_unit_test(a_snapshot_with_a_damaged_plane_is_refused),
        cmocka_unit_test(a_snapshot_with_too_many_objects_is_refused),
        cmocka_unit_test(a_version_1_keyframe_that_cannot_be_migrated_says_why),
        cmocka_unit_test(a_protractor_in_a_version_1_keyframe_stays_outdated),
        cmocka_unit_test(no_events_can_blow_a_field_up),
        cmocka_unit_test(an_empty_or_calmed_sheet_rests_and_stops_its_damage),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
