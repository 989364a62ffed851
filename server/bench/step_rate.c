#include "bench/step_rate.h"

#include "base/clock.h"
#include "bench/results.h"
#include "sheet/workload.h"

// Adds what some ticks ask of a GPU to `total`. The wait that ends the round is the benchmark's own.
static void run_round(const struct workload *work, struct compute *compute, struct sheet *sheet,
                      struct compute_counts *total)
{
    struct compute_counts before = compute_counts(compute);
    for (int i = 0; i < WORKLOAD_ROUND_TICKS; i++) {
        compute_simulate_lag(compute);
        workload_step(work, sheet, 1);
    }
    struct compute_counts after = compute_counts(compute);
    total->dispatches += after.dispatches - before.dispatches;
    total->uploaded_bytes += after.uploaded_bytes - before.uploaded_bytes;
    total->bindings += after.bindings - before.bindings;
    total->waits += after.waits - before.waits;
    workload_wait(sheet);
}

static void put_counts(json_t *results, struct compute_counts total, double ticks)
{
    results_put(results, "dispatches_per_tick", (double)total.dispatches / ticks);
    results_put(results, "upload_bytes_per_tick", (double)total.uploaded_bytes / ticks);
    results_put(results, "bindings_per_tick", (double)total.bindings / ticks);
    results_put(results, "waits_per_tick", (double)total.waits / ticks);
}

static json_t *measure(const struct workload *work, struct compute *compute, struct sheet *sheet, int seconds)
{
    workload_step(work, sheet, work->warm_up_ticks);
    sheet_picture(sheet);
    int64_t step_us = 0, shade_us = 0, rounds = 0;
    struct compute_counts counts = {0};
    while (step_us + shade_us < seconds * US_PER_S) {
        int64_t start_us = clock_now_us();
        run_round(work, compute, sheet, &counts);
        int64_t stepped_us = clock_now_us();
        sheet_picture(sheet);
        step_us += stepped_us - start_us;
        shade_us += clock_now_us() - stepped_us;
        rounds++;
    }
    double steps = (double)rounds * WORKLOAD_ROUND_TICKS * work->steps_per_tick;
    json_t *results = json_pack("{ss si si}", "backend", compute_describe(compute), "width",
                                sheet->spec.width, "height", sheet->spec.height);
    results_put(results, "step_ms", (double)step_us / US_PER_MS / steps);
    results_put(results, "steps_per_s", steps * US_PER_S / (double)step_us);
    results_put(results, "shade_ms", (double)shade_us / US_PER_MS / (double)rounds);
    if (counts.dispatches > 0)
        put_counts(results, counts, (double)rounds * WORKLOAD_ROUND_TICKS);
    return results;
}

static json_t *run(struct workload work, const struct backend_options *options, int seconds,
                   struct error *error)
{
    struct compute *compute = backend_open(options, error);
    struct sheet *sheet = compute ? workload_open(&work, compute, error) : NULL;
    json_t *results = sheet ? measure(&work, compute, sheet, seconds) : NULL;
    if (results && compute_failed(compute, error)) {
        json_decref(results);
        results = NULL;
    }
    sheet_destroy(sheet);
    compute_destroy(compute);
    return results;
}

json_t *step_rate_flood(const struct backend_options *options, int seconds, struct error *error)
{
    return run(workload_flood(1920, 1080), options, seconds, error);
}

json_t *step_rate_tilted(const struct backend_options *options, int seconds, struct error *error)
{
    return run(workload_tilted(), options, seconds, error);
}

json_t *step_rate_ripple(const struct backend_options *options, int seconds, struct error *error)
{
    return run(workload_ripple(), options, seconds, error);
}

json_t *step_rate_quantum(const struct backend_options *options, int seconds, struct error *error)
{
    return run(workload_quantum(), options, seconds, error);
}
