// Presets, scene files, and what a class can do to a scene.
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "event/json.h"
#include "script.h"
#include "sheet/waves/files/scene_file.h"
#include "sheet/waves/presets/preset.h"

static struct sheet *try_scene(struct compute *compute, const struct asset *file, struct error *error)
{
    struct scene_file scene;
    if (!scene_file_read_preset(file, &scene, error))
        return NULL;
    struct sheet *sheet = scene_file_open(&scene, compute, error);
    scene_file_free(&scene);
    return sheet;
}

static struct sheet *open_scene(struct compute *compute, const struct asset *file)
{
    struct error error;
    struct sheet *sheet = try_scene(compute, file, &error);
    if (!sheet)
        fail_msg("%s: %s", file->name, error.text);
    return sheet;
}

static struct sheet *saved_and_loaded(struct compute *compute, const struct sheet *sheet)
{
    struct buffer text = {0};
    scene_file_print(sheet, &text);
    struct sheet *copy = open_scene(compute, &(struct asset){"saved", (char *)text.bytes, text.size});
    buffer_free(&text);
    return copy;
}

static void move_slider(struct sheet *sheet, const json_t *slider, const char *end)
{
    const char *op = json_string_value(json_object_get(slider, "op"));
    const char *key = json_string_value(json_object_get(slider, "key"));
    double value = json_number_value(json_object_get(slider, end));
    const json_t *ids = json_object_get(slider, "ids");
    if (json_array_size(ids) == 0)
        script_do(sheet, "'op':'%s','%s':%g", op, key, value);
    for (size_t i = 0; i < json_array_size(ids); i++)
        script_do(sheet, "'op':'%s','id':%g,'%s':%g", op, json_number_value(json_array_get(ids, i)), key,
                  value);
}

static void every_preset_has_its_words_its_thumbnail_and_sliders_that_work(void **state)
{
    int count = 0;
    for (const struct asset *preset = PRESETS; preset->name; preset++, count++) {
        struct preset_name name = preset_name(preset);
        assert_ptr_equal(preset_find(name.text), preset);
        char path[128];
        snprintf(path, sizeof path, "client-web/kinds/waves/thumbnails/%s.jpg", name.text);
        assert_int_equal(access(path, R_OK), 0);

        struct sheet *sheet = open_scene(*state, preset);
        json_t *settings = sheet_describe(sheet);
        assert_true(json_string_length(json_object_get(settings, "title")) > 0);
        assert_true(json_string_length(json_object_get(settings, "hint")) > 0);
        const json_t *sliders = json_object_get(settings, "sliders");
        assert_in_range(json_array_size(sliders), 2, 3);
        for (size_t i = 0; i < json_array_size(sliders); i++) {
            const json_t *slider = json_array_get(sliders, i);
            double value = json_number_value(json_object_get(slider, "value"));
            if (value < json_number_value(json_object_get(slider, "min")) ||
                value > json_number_value(json_object_get(slider, "max")))
                fail_msg("%s: slider %zu starts off its track", name.text, i + 1);
            move_slider(sheet, slider, "min");
            move_slider(sheet, slider, "max");
        }
        json_decref(settings);
        sheet_destroy(sheet);
    }
    assert_true(count >= 20);
}

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static bool has_word(const json_t *object, const char *key, const char *word)
{
    const char *own = json_string_value(json_object_get(object, key));
    return own && strcmp(own, word) == 0;
}

// In cells: that of any source, in the slowest region and ahead of the source if it moves.
static double shortest_wavelength(const json_t *settings)
{
    const json_t *objects = json_object_get(settings, "objects");
    double shortest = INFINITY, index = 1;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        index = fmax(index, number_in(object, "index"));
        if (!has_word(object, "op", "source"))
            continue;
        double frequency = number_in(object, "frequency");
        double at_rest =
            frequency > 0 ? number_in(settings, "speed") / frequency : number_in(object, "wavelength");
        shortest = fmin(shortest, at_rest * (1 - number_in(object, "speed")));
    }
    return shortest / index;
}

// The least over every combination of the sliders' ends.
static double shortest_on_sliders(struct sheet *sheet, const json_t *sliders)
{
    double shortest = INFINITY;
    for (unsigned ends = 0; ends < 1U << json_array_size(sliders); ends++) {
        for (size_t i = 0; i < json_array_size(sliders); i++)
            move_slider(sheet, json_array_get(sliders, i), ends >> i & 1 ? "max" : "min");
        json_t *settings = sheet_describe(sheet);
        shortest = fmin(shortest, shortest_wavelength(settings));
        json_decref(settings);
    }
    return shortest;
}

static void every_preset_has_real_units_and_ten_cells_to_a_wavelength(void **state)
{
    for (const struct asset *preset = PRESETS; preset->name; preset++) {
        struct sheet *sheet = open_scene(*state, preset);
        json_t *settings = sheet_describe(sheet);
        if (has_word(settings, "waves", "abstract") || has_word(settings, "particle", "abstract"))
            fail_msg("%s has no real units", preset->name);
        if (has_word(settings, "waves", "light"))
            check_share(preset->name,
                        number_in(settings, "speed") * number_in(settings, "cell") /
                            number_in(settings, "step_time"),
                        299792458, 1e-5);
        double shortest = shortest_on_sliders(sheet, json_object_get(settings, "sliders"));
        if (shortest < 9.999 && preset != preset_find("mach-cone")) // a shock has waves of every length
            fail_msg("%s: its sliders reach a wavelength of %g cells", preset->name, shortest);
        json_decref(settings);
        sheet_destroy(sheet);
    }
}

// Both are destroyed.
static void expect_same_state(struct sheet *a, struct sheet *b)
{
    script_run(a, 2);
    script_run(b, 2);
    struct hash of_a = script_hash(a), of_b = script_hash(b);
    assert_string_equal(of_a.text, of_b.text);
    sheet_destroy(a);
    sheet_destroy(b);
}

static void a_saved_scene_loads_as_it_was(void **state)
{
    const char *const names[] = {"double-slit", "kelvin-wake", "tunnelling"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct sheet *sheet = open_scene(*state, preset_find(names[i]));
        script_do(sheet, "'op':'hint','text':'Мария <b>\\\"x\\\"</b>'");
        expect_same_state(saved_and_loaded(*state, sheet), sheet);
    }
}

static void a_saved_scene_keeps_drawn_walls_and_marks(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 64, 64);
    script_do(sheet, "'op':'wall','id':1,'shape':'path','x':30,'y':30");
    for (int i = 0; i < 5; i++)
        script_do(sheet, "'op':'trace','id':1,'x':%d,'y':%d", 10 + 10 * i, 20 + i * i);
    script_do(sheet, "'op':'wall','id':1,'angle':90,'scale':0.5");
    script_do(sheet, "'op':'down','x':5,'y':6,'tool':'marker'");
    script_do(sheet, "'op':'up','x':15,'y':16.5");
    struct sheet *copy = saved_and_loaded(*state, sheet);
    json_t *sides[2];
    for (int i = 0; i < 2; i++) {
        struct sheet *side = i ? copy : sheet;
        sides[i] =
            json_pack("[oo]", sheet_describe(side), side->spec.kind->read_instruments(side->state, false));
        sheet_destroy(side);
    }
    assert_true(json_equal(sides[0], sides[1]));
    json_decref(sides[0]);
    json_decref(sides[1]);
}

static void a_saved_scene_keeps_units_frequencies_and_pace(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 64, 32);
    script_do(sheet, "'op':'set','waves':'light','cell':1.23456e-9,'step_time':1.23456e-18,'conceal':true");
    script_do(sheet, "'op':'source','id':1,'x':9,'y':9,'frequency':0.0208333333");
    script_do(sheet, "'op':'source','id':2,'frequency':0.01,'on':false");
    script_do(sheet, "'op':'section','id':3");
    script_do(sheet, "'op':'slider','label':'f','id':1,'also':2,'key':'frequency','max':0.05,'step':0.001");
    json_t *settings = sheet_describe(sheet);
    assert_true(json_number_value(json_object_get(settings, "cell")) == 1.23456e-9);
    assert_true(json_number_value(json_object_get(settings, "step_time")) == 1.23456e-18);
    json_decref(settings);
    expect_same_state(saved_and_loaded(*state, sheet), sheet);

    sheet = script_open(*state, "quantum", 64, 32);
    script_do(sheet, "'op':'set','particle':'electron','cell':5.5e-11");
    script_do(sheet, "'op':'screen','id':1,'pace':2.5");
    script_do(sheet, "'op':'fire'");
    expect_same_state(saved_and_loaded(*state, sheet), sheet);
}

static void concealing_is_no_edit_and_outlasts_a_reset(void **state)
{
    struct sheet *sheet = open_scene(*state, preset_find("tunnelling"));
    script_do(sheet, "'op':'set','conceal':true");
    assert_true(scene_file_matches_a_preset(sheet));
    script_do(sheet, "'op':'set','cell':3.21e-10");
    assert_false(scene_file_matches_a_preset(sheet));
    script_do(sheet, "'op':'reset'");
    json_t *settings = sheet_describe(sheet);
    assert_true(json_is_true(json_object_get(settings, "conceal")));
    json_decref(settings);
    sheet_destroy(sheet);
}

// Sends the members of a JSON object as a page does, after any that `start` gives.
static void send_members(struct sheet *sheet, const char *start, const json_t *object)
{
    struct buffer text = {0};
    json_print(object, &text);
    script_do(sheet, "%s%.*s", start, (int)text.size - 2, (char *)text.bytes + 1);
    buffer_free(&text);
}

static void put_back(struct sheet *sheet, const json_t *entry)
{
    json_t *event = json_deep_copy(entry);
    json_object_del(event, "points");
    send_members(sheet, "", event);
    json_decref(event);
    const json_t *points = json_object_get(entry, "points");
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        script_do(sheet, "'op':'trace','local':true,'id':%g,'x':%g,'y':%g",
                  json_number_value(json_object_get(entry, "id")),
                  json_number_value(json_array_get(point, 0)), json_number_value(json_array_get(point, 1)));
    }
}

static void every_object_can_be_put_back_from_the_settings(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 64, 64);
    script_do(sheet, "'op':'wall','id':1,'shape':'path','x':30.123,'y':30");
    for (int i = 0; i < 15; i++) // once these are rounded, some are too close for a plain `trace`
        script_do(sheet, "'op':'trace','id':1,'x':%g,'y':%g", 5 + 1.53 * i, 20 + 1.48 * i);
    script_do(sheet, "'op':'wall','id':1,'angle':33.3333333,'scale':1.7,'x':1234.567");
    script_do(sheet, "'op':'source','id':2,'frequency':0.0123456789,'on':false,'phase':-12.3456789");
    script_do(sheet, "'op':'region','id':3,'shape':'lens','length':33.3333333,'width':33.3333333");
    script_do(sheet, "'op':'section','id':4,'angle':-0.0001234567");
    json_t *before = sheet_describe(sheet);
    script_do(sheet, "'op':'clear'");
    const json_t *objects = json_object_get(before, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        put_back(sheet, json_array_get(objects, i));
    json_t *after = sheet_describe(sheet);
    assert_true(json_equal(before, after));
    json_decref(before);
    json_decref(after);
    sheet_destroy(sheet);
}

static void a_thrown_packet_can_be_put_back_from_the_settings(void **state)
{
    struct sheet *sheet = script_open(*state, "quantum", 128, 64);
    script_do(sheet, "'op':'fire','sigma':5.5");
    script_do(sheet, "'op':'down','x':50.123,'y':30.777");
    script_do(sheet, "'op':'up','x':141.9,'y':3.01");
    json_t *settings = sheet_describe(sheet);
    script_run(sheet, 20);
    struct summary thrown = script_summarise(sheet, "real");
    script_do(sheet, "'op':'packet','x':9,'y':9");
    send_members(sheet, "'op':'fire',", json_object_get(settings, "packet"));
    script_run(sheet, 20);
    struct summary again = script_summarise(sheet, "real");
    check_near("x", again.centre_x, thrown.centre_x, 1e-4);
    check_near("y", again.centre_y, thrown.centre_y, 1e-4);
    check_share("peak", again.largest, thrown.largest, 1e-5);
    json_decref(settings);
    sheet_destroy(sheet);
}

static void a_bad_scene_is_refused_with_its_line_and_cause(void **state)
{
#define HEADER "{\"inkpond\":1,\"kind\":\"ripple\",\"width\":8,\"height\":8}\n"
#define EVENT(text) "{\"tick\":0," text "}\n"
    static const char *const CASES[][2] = {
        {"PK\3\4", "line 1: a log is UTF-8 text"},
        {"{\"inkpond\":1,\"kind\":\"ink\"}", "line 1: this is a log of ink"},
        {"{\"inkpond\":1,\"kind\":\"water\",\"width\":100}", "power of two"},
        {HEADER "{\"tick\":5,\"op\":\"calm\"}", "line 2: this is a recording"},
        {HEADER "{\"tick\":0,\"op\":\"wa", "line 2: the file stops"},
        {HEADER EVENT("\"op\":\"set\",\"speed\":0.9"),
         "line 2: \"speed\" is 0.9, but must be from 0.01 to 0.7"},
        {HEADER "\n" EVENT("\"op\":\"remove\",\"id\":4"), "line 3: there is no object"},
        {HEADER EVENT("\"op\":\"title\",\"text\":\"a\\nb\""), "no control characters"},
        {HEADER EVENT("\"op\":\"slider\",\"label\":\"c\",\"key\":\"speed\",\"min\":0.1"),
         "within 0.01 to 0.7"},
        {HEADER EVENT("\"op\":\"slider\",\"label\":\"c\",\"key\":\"depth\""), "no setting \"depth\""},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct error error;
        assert_null(try_scene(*state, &(struct asset){"bad", CASES[i][0], strlen(CASES[i][0])}, &error));
        assert_contains(error.text, CASES[i][1]);
    }
}

// The height that a second of the fastest input adds to a paused sheet, where no two drops overlap.
static double disturbance_of(struct compute *compute, const char *gentle, bool taps)
{
    struct sheet *sheet = script_open(compute, "ripple", 2048, 40);
    script_do(sheet, "'op':'set','paused':true");
    for (int tick = 0; tick < TICKS_PER_S; tick++) {
        if (taps || tick == 0)
            script_do(sheet, "'op':'down','x':%d,'y':20,'gentle':%s", 40 + 32 * tick, gentle);
        else
            script_do(sheet, "'op':'move','x':%d,'y':20", 40 + 32 * tick);
        script_run(sheet, 1);
    }
    double energy = script_summarise(sheet, "height").sum_of_squares;
    sheet_destroy(sheet);
    return energy;
}

static void a_gentle_pointer_makes_fewer_and_smaller_drops(void **state)
{
    check_share("taps, over a free hand's",
                disturbance_of(*state, "true", true) / disturbance_of(*state, "false", true), 0.4 * 0.36,
                0.01);
    check_near("a trail, in a free hand's taps",
               10 * disturbance_of(*state, "true", false) / disturbance_of(*state, "false", true),
               0.36 * (1 + 11 * 0.32 * 0.32), 0.02);
}

static void a_closed_tank_keeps_its_level_after_a_wall_is_dragged(void **state)
{
    const char *const edges[] = {"free", "periodic"};
    for (int i = 0; i < COUNT_OF(edges); i++) {
        struct sheet *sheet = script_open(*state, "ripple", 64, 48);
        script_do(sheet, "'op':'set','edge':'%s','steps':16", edges[i]);
        script_do(sheet, "'op':'drop','x':20,'y':20,'amplitude':3,'zero_mean':true");
        for (int tick = 0; tick < 20; tick++) {
            script_do(sheet, "'op':'wall','id':1,'x':%d,'y':24,'angle':90,'length':30,'finish':'free'",
                      10 + 2 * tick);
            script_run(sheet, 1);
        }
        struct summary before = script_summarise(sheet, "velocity");
        assert_true(fabs(before.sum) / (64 * 48) > 1e-4); // left alone, it would drift by more than 3
        script_run(sheet, 2000);
        struct summary height = script_summarise(sheet, "height");
        check_near("mean level", height.sum / (64 * 48), 0, 1e-3);
        check_share("the waves go on", script_summarise(sheet, "velocity").sum_of_squares,
                    before.sum_of_squares - before.sum * before.sum / (64 * 48), 0.4);
        sheet_destroy(sheet);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_has_its_words_its_thumbnail_and_sliders_that_work),
        cmocka_unit_test(every_preset_has_real_units_and_ten_cells_to_a_wavelength),
        cmocka_unit_test(a_saved_scene_loads_as_it_was),
        cmocka_unit_test(a_saved_scene_keeps_drawn_walls_and_marks),
        cmocka_unit_test(a_saved_scene_keeps_units_frequencies_and_pace),
        cmocka_unit_test(concealing_is_no_edit_and_outlasts_a_reset),
        cmocka_unit_test(every_object_can_be_put_back_from_the_settings),
        cmocka_unit_test(a_thrown_packet_can_be_put_back_from_the_settings),
        cmocka_unit_test(a_bad_scene_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_gentle_pointer_makes_fewer_and_smaller_drops),
        cmocka_unit_test(a_closed_tank_keeps_its_level_after_a_wall_is_dragged),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
