// What the instruments read, and that they leave the waves alone.
#include <stdlib.h>

#include "event/json.h"
#include "script.h"
#include "sheet/waves/files/csv_export.h"

// Until the next call. NULL if there is none.
static json_t *read_changes(struct sheet *sheet, bool whole)
{
    static json_t *last;
    json_decref(last);
    last = sheet->spec.kind->read_instruments(sheet->state, whole);
    return last;
}

static json_t *read_whole(struct sheet *sheet)
{
    read_changes(sheet, false);
    return read_changes(sheet, true);
}

static double number_of(const json_t *readings, const char *name)
{
    assert_true(json_is_number(json_object_get(readings, name)));
    return json_number_value(json_object_get(readings, name));
}

static double item_of(const json_t *list, size_t i)
{
    assert_true(json_is_number(json_array_get(list, i)));
    return json_number_value(json_array_get(list, i));
}

static double graph_at(const json_t *graph, size_t i)
{
    return number_of(graph, "scale") * item_of(json_object_get(graph, "values"), i);
}

static json_t *first_of(const json_t *readings, const char *name)
{
    return json_array_get(json_object_get(readings, name), 0);
}

static void a_probe_reports_each_step_once(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 80, 60);
    script_do(sheet, "'op':'source','id':1,'x':20,'y':30");
    script_do(sheet, "'op':'probe','id':7,'x':40.25,'y':30");
    script_run(sheet, 30);
    read_changes(sheet, false);
    script_run(sheet, 3);
    const json_t *trace = first_of(read_changes(sheet, false), "traces");
    assert_true(number_of(trace, "id") == 7 && number_of(trace, "from") == 121 &&
                number_of(trace, "to") == 132);
    check_near("newest", graph_at(trace, 11),
               0.75 * script_cell(sheet, "height", 40, 30) + 0.25 * script_cell(sheet, "height", 41, 30),
               2e-3);
    assert_null(read_changes(sheet, false));
    assert_true(number_of(first_of(read_changes(sheet, true), "traces"), "from") == 1);
    assert_true(item_of(first_of(read_changes(sheet, true), "samples"), 1) == 132);
    script_do(sheet, "'op':'calm'");
    assert_true(item_of(first_of(read_changes(sheet, false), "samples"), 1) == 0);

    script_do(sheet, "'op':'probe','id':8");
    script_expect_refusal(sheet, "'op':'probe','id':9", "at most 2 probes");
    sheet_destroy(sheet);
}

static void the_probes_table_holds_the_latest_samples_and_gaps_for_a_newer_probe(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 8, 8);
    struct buffer csv = {0};
    struct error error;
    assert_false(csv_export_probes(sheet->state, (struct csv_format){0}, &csv, &error));
    script_do(sheet, "'op':'set','steps':25,'edge':'fixed'");
    script_do(sheet, "'op':'drop','x':4,'y':4");
    script_do(sheet, "'op':'probe','id':1,'x':2,'y':3");
    script_run(sheet, 199);
    script_do(sheet, "'op':'probe','id':2,'x':5,'y':5");
    script_run(sheet, 1);
    assert_true(csv_export_probes(sheet->state, (struct csv_format){0}, &csv, &error));
    buffer_append(&csv, "", 1);
    char last[80];
    snprintf(last, sizeof last, "\n5000,%.7g,%.7g\r\n", script_cell(sheet, "height", 2, 3),
             script_cell(sheet, "height", 5, 5));
    assert_contains((char *)csv.bytes, "time (steps),height at x=2 y=3,height at x=5 y=5\r\n905,");
    assert_contains((char *)csv.bytes, ",\r\n4976,");
    assert_contains((char *)csv.bytes, last);
    buffer_free(&csv);
    sheet_destroy(sheet);
}

static void the_tables_of_water_are_in_metres(void **state)
{
    struct sheet *sheet = script_open(*state, "water", 64, 32);
    struct buffer csv = {0};
    struct error error;
    script_do(sheet, "'op':'set','cell':0.25");
    script_do(sheet, "'op':'probe','id':1,'x':2,'y':3");
    script_do(sheet, "'op':'screen','id':2,'x':32,'y':16,'length':64");
    assert_true(csv_export_probes(sheet->state, (struct csv_format){0}, &csv, &error));
    assert_true(csv_export_screen(sheet->state, (struct csv_format){0}, &csv, &error));
    buffer_append(&csv, "", 1);
    assert_contains((char *)csv.bytes, "time (s),height (m) at x=0.5 y=0.75\r\n");
    assert_contains((char *)csv.bytes, "from centre (m),x,y,intensity (m^2)\r\n-7.96875,0.03125,4,0\r\n");
    buffer_free(&csv);
    sheet_destroy(sheet);
}

// An echo from an edge would draw fringes on it.
static void one_source_gives_a_smooth_screen_graph(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 160, 128);
    script_do(sheet, "'op':'source','id':1,'x':30,'y':64,'wavelength':16");
    script_do(sheet, "'op':'screen','id':2,'x':150,'y':64,'angle':90,'length':120");
    script_run(sheet, 450);
    const json_t *graph = json_object_get(read_whole(sheet), "screen");
    double worst = 0;
    for (size_t i = 0; i < SCREEN_SAMPLES; i++) {
        double r = hypot(120, 120 * ((i + 0.5) / SCREEN_SAMPLES - 0.5));
        worst = fmax(worst, fabs(graph_at(graph, i) / (0.5 * 16 / r) - 1));
    }
    check_near("worst departure from 1 / r", worst, 0, 0.05);
    sheet_destroy(sheet);
}

static void the_stopwatch_keeps_the_sheets_time(void **state)
{
    struct sheet *sheet = script_open(*state, "water", 16, 16);
    script_do(sheet, "'op':'stopwatch','id':1,'running':true");
    script_run(sheet, 30);
    script_do(sheet, "'op':'set','slow':10");
    script_run(sheet, 60);
    script_do(sheet, "'op':'set','paused':true");
    script_run(sheet, 60);
    check_near("seconds", number_of(read_whole(sheet), "stopwatch"), 0.6, 1e-9);
    script_do(sheet, "'op':'zero'");
    script_do(sheet, "'op':'step'");
    script_run(sheet, 60);
    check_near("one step", number_of(read_whole(sheet), "stopwatch"), 1.0 / 600, 1e-9);
    sheet_destroy(sheet);
}

static void moving_things_say_where_they_are(void **state)
{
    struct sheet *sheet = script_open(*state, "water", 64, 32);
    script_do(sheet, "'op':'boat','id':3,'x':10,'y':16,'speed':0.24");
    script_do(sheet, "'op':'down','x':10,'y':5,'tool':'boat'");
    script_do(sheet, "'op':'move','x':50,'y':5");
    script_run(sheet, 40);
    const json_t *changes = read_changes(sheet, false);
    assert_true(item_of(first_of(changes, "moving"), 0) == 3 &&
                item_of(first_of(changes, "moving"), 1) == 50);
    assert_true(item_of(first_of(changes, "towed"), 0) == 50);
    script_do(sheet, "'op':'up'");
    const json_t *towed = json_object_get(read_changes(sheet, false), "towed");
    assert_true(json_is_array(towed) && json_array_size(towed) == 0);
    sheet_destroy(sheet);
}

static void instruments_and_marks_never_touch_the_field(void **state)
{
    const char *const kinds[] = {"ripple", "water", "quantum"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        struct sheet *sheets[2];
        for (int j = 0; j < 2; j++) {
            sheets[j] = script_open(*state, kinds[i], 64, 64);
            script_do(sheets[j], "'op':'down','x':20,'y':30");
            script_do(sheets[j], "'op':'up'");
        }
        const char *const ops[] = {"probe", "screen", "ruler", "protractor", "stopwatch"};
        for (int j = 0; j < COUNT_OF(ops); j++)
            script_do(sheets[1], "'op':'%s','id':%d,'x':25,'y':30", ops[j], j + 1);
        script_do(sheets[1], "'op':'down','x':5,'y':5,'tool':'marker'");
        script_do(sheets[1], "'op':'move','x':50,'y':40");
        script_run(sheets[1], 5);
        script_do(sheets[1], "'op':'up'");
        script_run(sheets[1], 5);
        script_run(sheets[0], 10);
        const char *field = sheets[0]->spec.kind->field_names[0];
        assert_true(script_summarise(sheets[0], field).sum_of_squares ==
                    script_summarise(sheets[1], field).sum_of_squares);
        sheet_destroy(sheets[0]);
        sheet_destroy(sheets[1]);
    }
}

static void expect_marks(struct sheet *sheet, const char *expected)
{
    struct buffer text = {0};
    json_print(json_object_get(read_changes(sheet, false), "marks"), &text);
    buffer_append(&text, "", 1);
    for (char *quote = (char *)text.bytes; (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_contains((char *)text.bytes, expected);
    buffer_free(&text);
}

static void only_new_marks_are_sent_and_the_oldest_give_way(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 100, 100);
    script_do(sheet, "'op':'down','x':1,'y':2,'tool':'marker','color':'#0000ff'");
    script_do(sheet, "'op':'up','x':9.5,'y':2");
    expect_marks(sheet, "{'kept':[1],'strokes':[{'number':1,'color':'#0000ff','points':[1,2,9.5,2]}]}");
    script_do(sheet, "'op':'down','x':3,'y':4,'tool':'marker'");
    expect_marks(sheet, "{'kept':[1,2],'strokes':[{'number':2,");
    script_do(sheet, "'op':'cancel'");
    expect_marks(sheet, "{'kept':[1],'strokes':[]}");
    script_do(sheet, "'op':'down','x':0,'y':0,'tool':'marker'");
    for (int i = 1; i < MARKER_MAX_STROKES * MARKER_MAX_POINTS; i++)
        script_do(sheet, "'op':'move','x':%d,'y':0", i % 100);
    expect_marks(sheet, "{'kept':[5,6,");
    script_do(sheet, "'op':'wipe'");
    expect_marks(sheet, "{'kept':[],'strokes':[]}");
    sheet_destroy(sheet);
}

static void a_section_reads_energy_and_transmission_with_what_the_edge_took(void **state)
{
    struct sheet *sheet = script_open(*state, "quantum", 256, 8);
    script_do(sheet, "'op':'set','edge':'periodic','steps':32");
    script_do(sheet, "'op':'potential','id':1,'x':127.5,'y':4,'angle':90,'thickness':4,'level':0.26");
    script_do(sheet, "'op':'section','id':2,'x':127.5,'y':4,'length':256");
    script_do(sheet, "'op':'packet','x':64,'y':4,'sigma':12,'kx':0.6");
    script_run(sheet, 25);
    const json_t *readings = read_whole(sheet);
    check_near("energy", number_of(readings, "energy"), 0.18 + 1.0 / 576, 1e-5);
    check_share("transmitted", number_of(readings, "transmitted"), 0.1378, 0.05); // over its momenta
    check_share("barrier", graph_at(json_object_get(readings, "potential"), SECTION_SAMPLES / 2), 0.26, 1e-3);
    script_do(sheet, "'op':'fire','x':191,'kx':-0.6");
    script_run(sheet, 25);
    check_share("from the other side", number_of(read_whole(sheet), "transmitted"), 0.1378, 0.05);
    sheet_destroy(sheet);

    sheet = script_open(*state, "quantum", 128, 128);
    script_do(sheet, "'op':'set','steps':16");
    script_do(sheet, "'op':'potential','id':1,'shape':'block','length':999,'width':999,'level':0.1");
    script_do(sheet, "'op':'section','id':2,'x':30,'y':64");
    script_do(sheet, "'op':'packet','x':64,'y':64,'sigma':6,'kx':0.9");
    script_run(sheet, 25);
    readings = read_whole(sheet);
    check_near("energy on a plateau", number_of(readings, "energy"), 0.405 + 1.0 / 144 + 0.1, 1e-4);
    check_near("remaining", number_of(readings, "remaining"), 0, 0.01);
    check_near("transmitted", number_of(readings, "transmitted"), 1, 0.002);
    sheet_destroy(sheet);
}

struct tally {
    double count, mean, deviation; // the last two in cells
};

static struct tally tally_hits(struct sheet *sheet)
{
    const json_t *hits = json_object_get(read_whole(sheet), "hits");
    double sums[3] = {0};
    for (size_t i = 0; i < SCREEN_SAMPLES; i++)
        for (int power = 0; power < 3; power++)
            sums[power] += item_of(hits, i) * pow((i - 127.5) / 4, power);
    return (struct tally){sums[0], sums[1] / sums[0], sqrt(sums[2] / sums[0])};
}

static struct sheet *open_detector(struct compute *compute)
{
    struct sheet *sheet = script_open(compute, "quantum", 128, 64);
    script_do(sheet, "'op':'set','edge':'periodic','steps':8,'repeat':80");
    script_do(sheet, "'op':'screen','id':1,'x':64,'y':32,'angle':90,'length':64,'hits':5000");
    script_do(sheet, "'op':'packet','x':32,'y':32,'sigma':6,'kx':0.8");
    return sheet;
}

static void hits_build_up_the_density_however_often_anyone_looks(void **state)
{
    struct sheet *watched = open_detector(*state);
    double count = 0;
    for (int tick = 0; tick < 80; tick++) {
        script_run(watched, 1);
        assert_true(tally_hits(watched).count >= count);
        count = tally_hits(watched).count;
    }
    struct sheet *sheet = open_detector(*state);
    script_run(sheet, 80);
    struct tally tally = tally_hits(sheet);
    assert_true(tally.count == count && tally.mean == tally_hits(watched).mean);
    check_near("hits of two packets", tally.count, 10000, 400);
    check_share("their spread", tally.deviation, 6 * hypot(1, 40 / 72.0), 0.03);

    script_do(sheet, "'op':'fire'");
    assert_true(tally_hits(sheet).count == count);
    script_do(sheet, "'op':'fire','kx':0.7");
    assert_true(tally_hits(sheet).count == 0);
    sheet_destroy(watched);
    sheet_destroy(sheet);
}

static void a_paced_screen_shows_one_hit_at_a_time_with_the_same_spread(void **state)
{
    struct sheet *sheet = open_detector(*state);
    script_do(sheet, "'op':'screen','id':1,'pace':6");
    script_run(sheet, 25);
    double first = tally_hits(sheet).count, count = first;
    for (int tick = 0; tick < 30; tick++) {
        script_run(sheet, 1);
        assert_in_range(tally_hits(sheet).count - count, 0, 1);
        count = tally_hits(sheet).count;
    }
    assert_true(count == first + 3);

    script_do(sheet, "'op':'screen','id':1,'pace':960");
    assert_true(tally_hits(sheet).count == count);
    script_run(sheet, 60);
    assert_true(tally_hits(sheet).count == count + 960);
    check_share("their spread", tally_hits(sheet).deviation, 6 * hypot(1, 40 / 72.0), 0.08);

    script_do(sheet, "'op':'set','repeat':0");
    script_do(sheet, "'op':'screen','id':1,'hits':20.5");
    script_do(sheet, "'op':'fire'");
    script_run(sheet, 40);
    check_near("hits of one packet", tally_hits(sheet).count, 20, 0);
    sheet_destroy(sheet);
}

static void a_section_reads_the_height_along_its_line(void **state)
{
    const char *const kinds[] = {"ripple", "water"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        struct sheet *sheet = script_open(*state, kinds[i], 64, 32);
        script_do(sheet, "'op':'section','id':1,'x':30.5,'y':16,'length':%d", SECTION_SAMPLES);
        script_do(sheet, "'op':'drop','x':20,'y':14");
        for (int tick = 0; tick < 3; tick++) {
            script_run(sheet, 1);
            const json_t *graph = json_object_get(read_changes(sheet, false), "height");
            for (int x = 0; x < 64; x += 3)
                assert_true(fabs(graph_at(graph, (size_t)(SECTION_SAMPLES / 2 - 31 + x)) -
                                 script_cell(sheet, "height", x, 16)) <= number_of(graph, "scale"));
            assert_true(number_of(graph, "scale") > 0);
        }
        sheet_destroy(sheet);
    }
}

static void readings_from_a_gpu_arrive_without_waiting(void **state)
{
    (void)state;
    struct error error;
    struct compute *compute =
        compute_create(&(struct compute_options){.backend = COMPUTE_GL, .allow_software_gl = true}, &error);
    assert_non_null(compute);
    struct sheet *sheet = script_open(compute, "ripple", 16, 16);
    script_do(sheet, "'op':'drop','x':8,'y':8");
    script_do(sheet, "'op':'probe','id':1,'x':8,'y':8");
    script_run(sheet, 1);
    const json_t *changes = read_changes(sheet, false);
    double height = script_cell(sheet, "height", 8, 8); // this does wait
    changes = changes ? changes : read_changes(sheet, false);
    check_near("newest", graph_at(first_of(changes, "traces"), 3), height, 2e-3);
    sheet_destroy(sheet);
    compute_destroy(compute);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_probe_reports_each_step_once),
        cmocka_unit_test(the_probes_table_holds_the_latest_samples_and_gaps_for_a_newer_probe),
        cmocka_unit_test(the_tables_of_water_are_in_metres),
        cmocka_unit_test(one_source_gives_a_smooth_screen_graph),
        cmocka_unit_test(the_stopwatch_keeps_the_sheets_time),
        cmocka_unit_test(moving_things_say_where_they_are),
        cmocka_unit_test(instruments_and_marks_never_touch_the_field),
        cmocka_unit_test(only_new_marks_are_sent_and_the_oldest_give_way),
        cmocka_unit_test(a_section_reads_energy_and_transmission_with_what_the_edge_took),
        cmocka_unit_test(hits_build_up_the_density_however_often_anyone_looks),
        cmocka_unit_test(a_paced_screen_shows_one_hit_at_a_time_with_the_same_spread),
        cmocka_unit_test(a_section_reads_the_height_along_its_line),
        cmocka_unit_test(readings_from_a_gpu_arrive_without_waiting),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
