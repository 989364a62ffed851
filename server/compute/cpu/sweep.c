// A row of one pass must follow that row of the pass before, and its two neighbours. So each pass trails the
// last by a row. The rows are cut into bands, one a task, which narrow by a row a pass so as to need nothing
// of each other. The wedges that this leaves are filled when all bands are done.
//
//     pass 3    ..../-----\....../-----\....
//     pass 2    .../-------\..../-------\...
//     pass 1    ../--band---\../--band---\..
#include "compute/cpu/sweep.h"

#include <sys/param.h>

#include "compute/box.h"

enum { SLICE_ROWS = 4, BANDS_A_THREAD = 2 };
enum { WORTH_SHARING_BYTES = 1 << 20 }; // of one field, over all passes

struct pass {
    compute_loop *loop;
    struct compute_bindings bindings;
    size_t first_stamp;
};

struct job {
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

static void run_rows(const struct job *job, int index, int top, int bottom)
{
    const struct pass *pass = &job->passes[index];
    size_t end = index + 1 < job->pass_count ? pass[1].first_stamp : job->stamp_count;
    for (size_t i = pass->first_stamp; i < end; i++) {
        struct compute_box box =
            box_intersection(job->stamps[i].box, (struct compute_box){0, top, COMPUTE_MAX_SIDE, bottom});
        if (!box_is_empty(box))
            pass->loop(&pass->bindings, job->stamps[i].params, box);
    }
}

// The row at which a band starts. The outermost seams lie so far out that their wedges hold no rows.
static int seam_of(const struct job *job, int band)
{
    if (band == 0)
        return -job->pass_count;
    return band == job->bands ? job->height + job->pass_count : job->height * band / job->bands;
}

static void run_band(void *context, size_t band)
{
    const struct job *job = context;
    int top = seam_of(job, (int)band), bottom = seam_of(job, (int)band + 1);
    for (int front = top; front < bottom; front += SLICE_ROWS)
        for (int i = 0; i < job->pass_count; i++)
            run_rows(job, i, MAX(front - i, top + i), MIN(front + SLICE_ROWS, bottom) - i);
}

static void run_wedge(void *context, size_t band_above)
{
    const struct job *job = context;
    int seam = seam_of(job, (int)band_above + 1);
    for (int i = 1; i < job->pass_count; i++)
        run_rows(job, i, seam - i, seam + i);
}

void sweep_run(struct sweep *sweep, struct pool *pool)
{
    struct job job = {(const struct pass *)sweep->passes.bytes,
                      (const struct compute_stamp *)sweep->stamps.bytes,
                      sweep->stamps.size / sizeof *job.stamps,
                      (int)(sweep->passes.size / sizeof *job.passes),
                      sweep->height,
                      1};
    if (pool_threads(pool) > 1 && sweep->bytes > WORTH_SHARING_BYTES) // and no two wedges may meet
        job.bands = MAX(1, MIN(BANDS_A_THREAD * pool_threads(pool), job.height / (2 * job.pass_count)));
    pool_run_parallel(pool, run_band, &job, (size_t)job.bands);
    pool_run_parallel(pool, run_wedge, &job, (size_t)job.bands - 1);
    buffer_free(&sweep->passes);
    buffer_free(&sweep->stamps);
    *sweep = (struct sweep){0};
}
