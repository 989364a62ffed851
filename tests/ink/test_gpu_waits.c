// What ink asks of a GPU that is a tick behind.
#include "support/test.h"

#include "painting.h"

enum { WIDTH = 320, HEIGHT = 360 }; // its blocks fill four transfers

struct outcome {
    int64_t undo_waits, redo_waits, clear_waits, cancel_waits;
    char hash[SNAPSHOT_HASH_SIZE];
};

static void run_ticks(struct compute *compute, struct sheet *sheet, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        advance_ticks(sheet, 1);
        compute_simulate_lag(compute);
        sheet_picture(sheet);
    }
}

static int64_t waits_in(struct compute *compute, struct sheet *sheet, const char *op)
{
    int64_t before = compute_counts(compute).waits;
    apply_op(sheet, 1, op);
    int64_t waits = compute_counts(compute).waits - before;
    run_ticks(compute, sheet, 1);
    return waits;
}

static void begin_wash(struct sheet *sheet, int y)
{
    apply_event(sheet, 1, "down",
                "\"tool\":\"brush\",\"size\":1,\"pressure\":1,\"load\":0.5,\"x\":0,\"y\":%d", y);
    apply_event(sheet, 1, "move", "\"x\":%d,\"y\":%d", WIDTH, y);
}

static struct outcome play(struct compute_options options)
{
    struct error error;
    struct outcome outcome;
    struct compute *compute = compute_create(&options, &error);
    if (!compute)
        fail_msg("%s", error.text);
    const struct sheet_kind *ink = SHEET_KINDS[0];
    struct sheet *sheet =
        sheet_create(compute, &(struct sheet_spec){ink, WIDTH, HEIGHT, 7, ink->model}, &error);
    compute_simulate_lag(compute);
    begin_wash(sheet, 100);
    waits_in(compute, sheet, "up");
    outcome.undo_waits = waits_in(compute, sheet, "undo");
    outcome.redo_waits = waits_in(compute, sheet, "redo");
    outcome.clear_waits = waits_in(compute, sheet, "clear");
    begin_wash(sheet, 250);
    run_ticks(compute, sheet, 1);
    outcome.cancel_waits = waits_in(compute, sheet, "cancel");
    waits_in(compute, sheet, "unclear");
    // These come before their blocks have arrived.
    begin_wash(sheet, 120);
    apply_op(sheet, 1, "undo");
    apply_op(sheet, 1, "redo");
    apply_op(sheet, 1, "clear");
    apply_op(sheet, 1, "unclear");
    sheet_hash(sheet, outcome.hash);
    sheet_destroy(sheet);
    assert_false(compute_failed(compute, &error));
    compute_destroy(compute);
    return outcome;
}

static void undo_cancel_and_clear_do_not_wait_and_give_the_cpus_state(void **state)
{
    (void)state;
    struct outcome gl = play((struct compute_options){COMPUTE_GL, .allow_software_gl = true});
    assert_int_equal(gl.undo_waits, 0);
    assert_int_equal(gl.redo_waits, 0);
    assert_int_equal(gl.clear_waits, 0);
    assert_int_equal(gl.cancel_waits, 0);
    struct outcome cpu = play((struct compute_options){COMPUTE_CPU, .threads = 1});
    assert_string_equal(gl.hash, cpu.hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_cancel_and_clear_do_not_wait_and_give_the_cpus_state)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
