// What water does, measured on the sheet's own fields and picture.
#include <math.h>
#include <stdlib.h>

#include "ink/painting.h"
#include "sheet/ink/currents.h"
#include "sheet/ink/ink.h"
#include "support/test.h"

static double divergence_of(struct sheet *sheet)
{
    struct sheet_field field = read_field(sheet, "velocity");
    double sum = 0;
    for (int y = 0; y + 1 < field.height; y++)
        for (int x = 0; x + 1 < field.width; x++) {
            const float *north = field.values + 2 * (y * field.width + x);
            const float *south = north + 2 * field.width;
            double divergence =
                north[2] + south[2] - north[0] - south[0] + south[1] + south[3] - north[1] - north[3];
            sum += divergence * divergence;
        }
    free(field.values);
    return sqrt(sum);
}

static void projection_lowers_divergence(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(400, 360);
    flood_sheet(sheet, WATER);
    apply_event(sheet, 1, "set", "\"flow\":1");
    begin_stroke(sheet, 1, WATER, LINE(100, 180, 220, 180), 1, 6);
    struct ink *ink = sheet->state;
    batch_flush(&ink->batch);
    currents_advance(&ink->canvas);
    double before = divergence_of(sheet);
    currents_project(&ink->canvas);
    assert_between(divergence_of(sheet) / before, 0.01, 0.8);
    sheet_destroy(sheet);
}

static void a_wash_dries_even_with_a_darker_rim(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(400, 360);
    draw_stroke(sheet, 1, PAINT("#5795be"), LINE(60, 180, 340, 180), 1, 5);
    wait_until_dry(sheet);
    struct sheet_field pigment = read_field(sheet, "pigment");
    double rim = 0; // the darkest three pixels across the edge
    for (int x = 100; x < 300; x += 5) {
        double darkest = 0;
        for (int y = 138; y < 156; y++)
            darkest = fmax(darkest, sum_in_box(pigment, BOX(x, y, x + 1, y + 3)));
        rim += darkest / (3 * 40);
    }
    free(pigment.values);
    double centre = field_sum(sheet, "pigment", BOX(100, 170, 300, 190)) / (200 * 20);
    assert_between(rim / centre, 1.3, 3);
    double end_over_start =
        field_sum(sheet, "pigment", BOX(280, 0, 400, 360)) / field_sum(sheet, "pigment", BOX(0, 0, 120, 360));
    assert_between(end_over_start, 0.85, 1.15);
    sheet_destroy(sheet);
}

static void scribble(struct sheet *sheet, const char *tool, int ticks, double speed)
{
    apply_event(sheet, 1, "down", "%s,\"x\":200,\"y\":180,\"pressure\":0.8,\"ms\":0", tool);
    for (int tick = 1; tick <= ticks; tick++) {
        advance_ticks(sheet, 1);
        apply_event(sheet, 1, "move", "\"x\":%f,\"y\":%f,\"ms\":%d", 200 + 150 * sin(tick * speed / 150),
                    180 + 120 * sin(tick * speed / 190), tick * 17);
    }
    apply_op(sheet, 1, "up");
}

static void stirring_keeps_the_pigment(void **state)
{
    (void)state;
    for (int speed = 4; speed <= 24; speed *= 6) {
        struct sheet *sheet = new_sheet(400, 360);
        for (int y = 70; y < 300; y += 50) {
            draw_stroke(sheet, 1, PEN, LINE(10, y, 390, y + 10), 0.7, 20);
            draw_stroke(sheet, 1, y < 180 ? PAINT("#cc567c") : PAINT("#446bb8"), LINE(60, y, 340, y), 1, 20);
        }
        double laid = field_sum(sheet, "pigment", EVERYWHERE);
        scribble(sheet, WATER, 600, speed);
        double stirred = field_sum(sheet, "pigment", EVERYWHERE);
        wait_until_dry(sheet);
        assert_between(stirred / laid, 0.95, 1.05);
        assert_between(field_sum(sheet, "pigment", EVERYWHERE) / laid, 0.95, 1.05);
        sheet_destroy(sheet);
    }
}

// A flooded sheet of full height, with a band of paint beside the path of a brush and another 300 pixels from
// it.
static struct sheet *banded_sheet(void)
{
    struct sheet *sheet = new_sheet(480, 1080);
    flood_sheet(sheet, WATER);
    for (int x = 100; x <= 400; x += 300)
        draw_stroke(sheet, 1, "\"tool\":\"brush\",\"size\":0,\"load\":1", LINE(x, 400, x, 700), 0.4, 100);
    advance_ticks(sheet, 60);
    return sheet;
}

static double paint_moved(struct sheet *a, struct sheet *b, struct compute_box box)
{
    struct sheet_field fields[] = {read_field(a, "pigment"), read_field(b, "pigment")};
    double moved = 0;
    for (int x = box.x0; x < box.x1; x += 20)
        for (int y = box.y0; y < box.y1; y += 100)
            moved += fabs(sum_in_box(fields[0], BOX(x, y, x + 20, y + 100)) -
                          sum_in_box(fields[1], BOX(x, y, x + 20, y + 100)));
    free(fields[0].values);
    free(fields[1].values);
    return moved / field_sum(b, "pigment", box);
}

static void a_brisk_stroke_leaves_distant_paint_in_place(void **state)
{
    (void)state;
    struct sheet *stirred = banded_sheet();
    struct sheet *still = banded_sheet();
    draw_stroke(stirred, 1, "\"tool\":\"brush\"", LINE(100, 200, 100, 900), 1, 20);
    advance_ticks(stirred, 130);
    sheet_advance(still, stirred->tick);
    assert_between(paint_moved(stirred, still, BOX(60, 400, 140, 700)), 0.3, INFINITY);
    assert_between(paint_moved(stirred, still, BOX(360, 400, 440, 700)), 0, 0.001);
    assert_between(field_sum(stirred, "velocity", EVERYWHERE), 0, 0);
    sheet_destroy(stirred);
    sheet_destroy(still);
}

static void paint_does_not_bank_at_the_border(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(200, 360);
    flood_sheet(sheet, PAINT("#cc567c"));
    draw_stroke(sheet, 1, WATER, LINE(60, 180, 260, 180), 1, 6);
    wait_until_dry(sheet);
    double mean = field_sum(sheet, "pigment", EVERYWHERE) / 200;
    assert_between(field_sum(sheet, "pigment", BOX(197, 0, 200, 360)) / 3 / mean, 0.85, 1.15);
    sheet_destroy(sheet);
}

static double line_left_by_scrubbing(bool fixed)
{
    struct sheet *sheet = new_sheet(400, 360);
    draw_stroke(sheet, 1, PEN, LINE(100, 180, 300, 180), 0.7, 5);
    if (fixed)
        apply_op(sheet, 1, "fix");
    wait_until_dry(sheet);
    double drawn = field_sum(sheet, "pigment", BOX(0, 176, 400, 184));
    scribble(sheet, WATER, 300, 9);
    scribble(sheet, "\"tool\":\"sponge\",\"size\":1", 120, 9);
    double left = field_sum(sheet, "pigment", BOX(0, 176, 400, 184));
    sheet_destroy(sheet);
    return left / drawn;
}

static void only_a_fixed_line_survives_scrubbing(void **state)
{
    (void)state;
    assert_between(line_left_by_scrubbing(true), 1, 1);
    assert_between(line_left_by_scrubbing(false), 0.2, 0.7);
}

static void a_fix_dries_the_sheet_in_just_over_a_second(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(200, 360);
    flood_sheet(sheet, PAINT("#cc567c"));
    draw_stroke(sheet, 1, WATER, LINE(40, 180, 160, 180), 1, 6);
    apply_op(sheet, 1, "fix");
    assert_between(field_sum(sheet, "velocity", EVERYWHERE), 0, 0);
    advance_ticks(sheet, 72);
    assert_between(field_sum(sheet, "wet", EVERYWHERE), 0, 0);
    sheet_destroy(sheet);
}

static void a_dry_sheet_never_changes(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(400, 360);
    draw_stroke(sheet, 1, PEN, LINE(20, 20, 380, 340), 0.7, 20);
    scribble(sheet, PAINT("#446bb8"), 60, 9);
    wait_until_dry(sheet);
    char before[SNAPSHOT_HASH_SIZE];
    char after[SNAPSHOT_HASH_SIZE];
    sheet_hash(sheet, before);
    ((struct ink *)sheet->state)->canvas.tiles.everywhere = true;
    for (int i = 0; i < 64; i++) // sheet_advance() would skip these steps
        assert_true(sheet->spec.kind->step_part(sheet->state, sheet->tick++));
    sheet_hash(sheet, after);
    assert_string_equal(before, after);
    sheet_destroy(sheet);
}

static double seconds_to_dry(double dry)
{
    struct sheet *sheet = new_sheet(64, 360);
    apply_event(sheet, 1, "set", "\"dry\":%f", dry);
    flood_sheet(sheet, WATER);
    double seconds = wait_until_dry(sheet);
    sheet_destroy(sheet);
    return seconds;
}

static void dry_sets_how_long_a_wash_stays_open(void **state)
{
    (void)state;
    assert_between(seconds_to_dry(0), 300, 600);
    assert_between(seconds_to_dry(0.5), 15, 30);
    assert_between(seconds_to_dry(1), 2, 6);
}

// The share of a band of wet paint that ends up more than 30 pixels from where it was laid.
static double share_bled(double bleed)
{
    struct sheet *sheet = new_sheet(200, 360);
    apply_event(sheet, 1, "set", "\"bleed\":%f", bleed);
    flood_sheet(sheet, WATER);
    draw_stroke(sheet, 1, PAINT("#cc567c"), LINE(100, 140, 100, 220), 0.4, 80);
    advance_ticks(sheet, 600);
    double share =
        1 - field_sum(sheet, "pigment", BOX(70, 0, 130, 360)) / field_sum(sheet, "pigment", EVERYWHERE);
    sheet_destroy(sheet);
    return share;
}

static double current_left(double flow, bool stirs)
{
    struct sheet *sheet = new_sheet(300, 360);
    apply_event(sheet, 1, "set", "\"flow\":%f", flow);
    flood_sheet(sheet, WATER);
    if (stirs)
        draw_circles(sheet, WATER, (struct circle){150, 180, 60}, 2, 5);
    else
        draw_stroke(sheet, 1, WATER, LINE(40, 180, 260, 180), 1, 5);
    advance_ticks(sheet, 30);
    double current = field_sum(sheet, "velocity", EVERYWHERE);
    sheet_destroy(sheet);
    return current;
}

static void flow_and_bleed_act_over_their_whole_range(void **state)
{
    (void)state;
    for (int quarter = 1; quarter < 4; quarter++)
        assert_between(share_bled((quarter + 1) / 4.0) / share_bled(quarter / 4.0), 1.2, INFINITY);
    // Up to the middle, only stirring makes a current. Above it, every stroke does.
    assert_between(current_left(0.5, true) / current_left(0.25, true), 1.2, 1e3);
    assert_between(current_left(0.5, false), 0, 0);
    assert_between(current_left(1, false) / current_left(0.75, false), 1.2, 1e3);
}

static void a_sponge_lifts_wet_paint_and_an_eraser_everything(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(200, 360);
    struct compute_box middle = BOX(80, 172, 120, 188);
    flood_sheet(sheet, PAINT("#446bb8"));
    draw_stroke(sheet, 1, "\"tool\":\"liner\"", LINE(100, 100, 100, 260), 0.7, 20);
    double paint = field_sum(sheet, "pigment", middle);
    double water = field_sum(sheet, "wet", middle);
    draw_stroke(sheet, 1, "\"tool\":\"sponge\",\"size\":0.6", LINE(40, 180, 160, 180), 1, 6);
    assert_between(field_sum(sheet, "pigment", middle) / paint, 0.05, 0.5);
    for (int pass = 0; pass < 3; pass++) // the water follows once the paint has gone
        draw_stroke(sheet, 1, "\"tool\":\"sponge\",\"size\":0.6", LINE(40, 180, 160, 180), 1, 6);
    assert_between(field_sum(sheet, "wet", middle) / water, 0.05, 0.3);
    draw_stroke(sheet, 1, "\"tool\":\"eraser\",\"size\":1", LINE(40, 180, 160, 180), 1, 6);
    wait_until_dry(sheet);
    assert_between(field_sum(sheet, "pigment", middle), 0, 0);
    sheet_destroy(sheet);
}

static double dry_brush_paint(const char *paper)
{
    struct sheet *sheet = new_sheet(300, 360);
    apply_event(sheet, 1, "set", "\"paper\":\"%s\"", paper);
    draw_stroke(sheet, 1, PAINT("#aa5d36") ",\"water\":0.5", LINE(0, 180, 300, 180), 1, 10);
    double paint = field_sum(sheet, "pigment", BOX(0, 165, 300, 195));
    sheet_destroy(sheet);
    return paint;
}

static void a_dry_brush_skips_more_on_rougher_paper(void **state)
{
    (void)state;
    double cold = dry_brush_paint("cold");
    assert_between(dry_brush_paint("smooth") / cold, 1.05, 2);
    assert_between(dry_brush_paint("rough") / cold, 0.5, 0.95);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_lowers_divergence),
        cmocka_unit_test(a_wash_dries_even_with_a_darker_rim),
        cmocka_unit_test(stirring_keeps_the_pigment),
        cmocka_unit_test(a_brisk_stroke_leaves_distant_paint_in_place),
        cmocka_unit_test(paint_does_not_bank_at_the_border),
        cmocka_unit_test(only_a_fixed_line_survives_scrubbing),
        cmocka_unit_test(a_fix_dries_the_sheet_in_just_over_a_second),
        cmocka_unit_test(a_dry_sheet_never_changes),
        cmocka_unit_test(dry_sets_how_long_a_wash_stays_open),
        cmocka_unit_test(flow_and_bleed_act_over_their_whole_range),
        cmocka_unit_test(a_sponge_lifts_wet_paint_and_an_eraser_everything),
        cmocka_unit_test(a_dry_brush_skips_more_on_rougher_paper),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
