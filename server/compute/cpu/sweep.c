// A row of one pass must follow that row of the pass before, and its two neighbours. So each pass runs one
// row behind the previous one. The rows are cut into bands, one for each task, which narrow by one row with
// each pass so that they are independent. The wedges that this leaves are filled when all bands are done.
//
//     pass 3    ..../-----\....../-----\....
//     pass 2    .../-------\..../-------\...
//     pass 1    ../--band---\../--band---\..
#include "compute/cpu/sweep.h"

#include <sys/param.h>

#include "compute/box.h"

enum { SLICE_ROWS = 6, BANDS_PER_THREAD = 2 };
enum { MIN_PARALLEL_BYTES = 1 << 20 }; // of one field, over all passes

struct pass {
    compute_loop *loop;
    struct compute_bindings bindings;
    size_t first_stamp;
};

struct sweep_dispatch {
    const struct pass *passes;
    const struct compute_stamp *stamps;
    size_t stamp_count;
    int pass_count, height, bands;
};

void sweep_add_pass(struct sweep *sweep, compute_loop *loop, const struct compute_bindings *bindings)
{
    struct pass pass = {loop, *bindings, sweep->stamps.size / sizeof(struct compute_stamp)};
    buffer_append(&sweep->passes, &pass, sizeof pass);
}

void sweep_add_stamp(struct sweep *sweep, const struct compute_stamp *stamp)
{
    buffer_append(&sweep->stamps, stamp, sizeof *stamp);
    sweep->height = MAX(sweep->height, stamp->box.y1);
    sweep->bytes += box_bytes(stamp->box);
}

static void run_rows(const struct sweep_dispatch *dispatch, int index, int top, int bottom)
{
    const struct pass *pass = &dispatch->passes[index];
    size_t end = index + 1 < dispatch->pass_count ? pass[1].first_stamp : dispatch->stamp_count;
    for (size_t i = pass->first_stamp; i < end; i++) {
        struct compute_box box =
            box_intersection(dispatch->stamps[i].box, (struct compute_box){0, top, COMPUTE_MAX_SIDE, bottom});
        if (!box_is_empty(box))
            pass->loop(&pass->bindings, dispatch->stamps[i].params, box);
    }
}

// The row at which a band starts. The outermost boundaries lie so far out that their wedges hold no rows.
static int band_start(const struct sweep_dispatch *dispatch, int band)
{
    if (band == 0)
        return -dispatch->pass_count;
    return band == dispatch->bands ? dispatch->height + dispatch->pass_count
                                   : dispatch->height * band / dispatch->bands;
}

static void run_band(void *context, size_t band)
{
    const struct sweep_dispatch *dispatch = context;
    int top = band_start(dispatch, (int)band), bottom = band_start(dispatch, (int)band + 1);
    for (int front = top; front < bottom; front += SLICE_ROWS)
        for (int i = 0; i < dispatch->pass_count; i++)
            run_rows(dispatch, i, MAX(front - i, top + i), MIN(front + SLICE_ROWS, bottom) - i);
}

static void run_wedge(void *context, size_t band_above)
{
    const struct sweep_dispatch *dispatch = context;
    int boundary = band_start(dispatch, (int)band_above + 1);
    for (int i = 1; i < dispatch->pass_count; i++)
        run_rows(dispatch, i, boundary - i, boundary + i);
}

void sweep_run(struct sweep *sweep, struct pool *pool)
{
    struct sweep_dispatch dispatch = {(const struct pass *)sweep->passes.bytes,
                                      (const struct compute_stamp *)sweep->stamps.bytes,
                                      sweep->stamps.size / sizeof *dispatch.stamps,
                                      (int)(sweep->passes.size / sizeof *dispatch.passes),
                                      sweep->height,
                                      1};
    if (pool_threads(pool) > 1 && sweep->bytes > MIN_PARALLEL_BYTES) // and no two wedges may meet
        dispatch.bands =
            MAX(1, MIN(BANDS_PER_THREAD * pool_threads(pool), dispatch.height / (2 * dispatch.pass_count)));
    pool_run_parallel(pool, run_band, &dispatch, (size_t)dispatch.bands);
    pool_run_parallel(pool, run_wedge, &dispatch, (size_t)dispatch.bands - 1);
    buffer_free(&sweep->passes);
    buffer_free(&sweep->stamps);
    *sweep = (struct sweep){0};
}
