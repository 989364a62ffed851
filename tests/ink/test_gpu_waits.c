// Ink's long events: their slices, and what they ask of a GPU that is behind.
#include "support/test.h"

#include "painting.h"

enum {
    WIDTH = 1024, // its blocks fill more transfers than may be on their way at once
    HEIGHT = 832,
};

struct outcome {
    int64_t waits;  // of the thread
    int gpu_pauses; // of the sheet
    int slices;
    char hash[SNAPSHOT_HASH_SIZE];
};

struct run {
    struct compute *compute;
    struct sheet *sheet;
    bool sliced; // otherwise each event finishes the work of the last
    struct outcome outcome;
};

// As a room does. The GPU catches up only when the sheet cannot go on without it.
static void do_work(struct run *run)
{
    for (enum sheet_work left; run->sliced && (left = sheet_work_left(run->sheet)) != SHEET_WORK_DONE;) {
        if (left == SHEET_WORK_AWAITS_GPU)
            compute_simulate_lag(run->compute);
        run->outcome.gpu_pauses += left == SHEET_WORK_AWAITS_GPU;
        run->outcome.slices += left == SHEET_WORK_READY;
        sheet_continue_work(run->sheet);
    }
}

static void send_op(struct run *run, const char *op)
{
    apply_op(run->sheet, 1, op);
    do_work(run);
}

static void begin_wash(struct run *run, int y)
{
    apply_event(run->sheet, 1, "down",
                "\"tool\":\"brush\",\"size\":0.7,\"pressure\":1,\"load\":0.5,\"x\":0,\"y\":%d", y);
    do_work(run);
    apply_event(run->sheet, 1, "move", "\"x\":%d,\"y\":%d", WIDTH, y);
    do_work(run);
}

// Each event comes before the blocks of the last have arrived.
static struct outcome play(struct compute_options options, bool sliced)
{
    struct error error;
    struct run run = {compute_create(&options, &error), .sliced = sliced};
    if (!run.compute)
        fail_msg("%s", error.text);
    const struct sheet_kind *ink = SHEET_KINDS[0];
    run.sheet = sheet_create(run.compute, &(struct sheet_spec){ink, WIDTH, HEIGHT, 7, ink->model}, &error);
    compute_simulate_lag(run.compute);
    begin_wash(&run, 200);
    send_op(&run, "undo");
    send_op(&run, "redo");
    begin_wash(&run, 300);
    send_op(&run, "cancel");
    send_op(&run, "clear");
    send_op(&run, "unclear");
    run.outcome.waits = compute_counts(run.compute).waits;
    sheet_hash(run.sheet, run.outcome.hash);
    sheet_destroy(run.sheet);
    assert_false(compute_failed(run.compute, &error));
    compute_destroy(run.compute);
    return run.outcome;
}

static void undo_cancel_and_clear_run_in_slices_without_waiting_and_give_the_cpus_state(void **state)
{
    (void)state;
    struct outcome gl = play((struct compute_options){COMPUTE_GL, .allow_software_gl = true}, true);
    assert_int_equal(gl.waits, 0);
    assert_true(gl.gpu_pauses > 0);
    assert_true(gl.slices >= 6); // the clear and the unclear are over three slices each
    assert_string_equal(gl.hash, play((struct compute_options){COMPUTE_CPU, .threads = 1}, false).hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_cancel_and_clear_run_in_slices_without_waiting_and_give_the_cpus_state)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
