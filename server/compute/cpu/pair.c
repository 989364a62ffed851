// The rows are cut into chunks, one for each task, and those into slices. In a chunk, the first pass puts
// slice after slice into the same few rows of its targets, which so stay in the cache. The slices at either
// end are read by the next chunk's first pass, so they keep their own rows, and get their second pass when
// all are done.
#include "compute/cpu/pair.h"

#include "compute/box.h"

enum { SLICE_ROWS = 4, CHUNK_SLICES = 24, CHUNK_ROWS = SLICE_ROWS * CHUNK_SLICES };
enum { MIN_PARALLEL_BYTES = 1 << 18 }; // of one field

struct pair_dispatch {
    const struct pair_pass *passes;
    const struct plan *plan;
    int lag; // slices
};

struct chunk {
    int top;
    const struct plan_piece *first, *end; // every piece that meets it is in this range
};

static struct chunk chunk_of(const struct plan *plan, size_t index)
{
    struct chunk chunk = {.top = (int)index * CHUNK_ROWS};
    for (const struct plan_piece *piece = plan->pieces; piece < plan->pieces + plan->piece_count; piece++)
        if (piece->box.y1 > chunk.top && piece->box.y0 < chunk.top + CHUNK_ROWS) {
            chunk.first = chunk.first ? chunk.first : piece;
            chunk.end = piece + 1;
        }
    return chunk;
}

static bool is_inner(const struct pair_dispatch *dispatch, int slice)
{
    return slice >= dispatch->lag && slice < CHUNK_SLICES - dispatch->lag;
}

// Makes row y of the first pass's targets lie at row y + `rows`.
static struct compute_bindings shifted_bindings(const struct pair_dispatch *dispatch, int pass, int rows)
{
    struct compute_bindings bindings = dispatch->passes[pass].bindings;
    struct compute_cells *fields = pass == 0 ? bindings.targets : bindings.sources;
    const struct compute_cells *scratch = dispatch->passes[0].bindings.targets;
    for (int t = 0; t < COMPUTE_MAX_TARGETS && scratch[t].origin; t++)
        for (int i = 0; i < (pass == 0 ? COMPUTE_MAX_TARGETS : COMPUTE_MAX_SOURCES); i++)
            if (fields[i].origin == scratch[t].origin)
                fields[i].origin += rows * fields[i].stride;
    return bindings;
}

static void run_slice(const struct pair_dispatch *dispatch, const struct chunk *chunk, int pass, int slice)
{
    int place =
        is_inner(dispatch, slice) ? dispatch->lag + (slice - dispatch->lag) % (dispatch->lag + 1) : slice;
    struct compute_bindings bindings = shifted_bindings(dispatch, pass, (place - slice) * SLICE_ROWS);
    int top = chunk->top + slice * SLICE_ROWS;
    for (const struct plan_piece *piece = chunk->first; piece != chunk->end; piece++) {
        struct compute_box box =
            box_intersection(piece->box, (struct compute_box){0, top, COMPUTE_MAX_SIDE, top + SLICE_ROWS});
        if (!box_is_empty(box))
            dispatch->passes[pass].loop(&bindings, dispatch->passes[pass].params, box);
    }
}

static void run_chunk(void *context, size_t index)
{
    const struct pair_dispatch *dispatch = context;
    struct chunk chunk = chunk_of(dispatch->plan, index);
    for (int slice = 0; chunk.first && slice < CHUNK_SLICES; slice++) {
        run_slice(dispatch, &chunk, 0, slice);
        if (is_inner(dispatch, slice - dispatch->lag))
            run_slice(dispatch, &chunk, 1, slice - dispatch->lag);
    }
}

static void finish_chunk(void *context, size_t index)
{
    const struct pair_dispatch *dispatch = context;
    struct chunk chunk = chunk_of(dispatch->plan, index);
    for (int slice = 0; chunk.first && slice < CHUNK_SLICES; slice++)
        if (!is_inner(dispatch, slice))
            run_slice(dispatch, &chunk, 1, slice);
}

void pair_run(struct pool *pool, const struct pair_pass passes[2], int reach, const struct plan *plan)
{
    struct pair_dispatch dispatch = {passes, plan, (reach + SLICE_ROWS - 1) / SLICE_ROWS};
    size_t chunks = (size_t)(passes[0].bindings.targets[0].height + CHUNK_ROWS - 1) / CHUNK_ROWS;
    size_t bytes = 0;
    for (size_t i = 0; i < plan->piece_count; i++)
        bytes += box_bytes(plan->pieces[i].box);
    // A chunk is too large, and too unlike the next, for the pool to time the first and predict the rest.
    void (*run)(struct pool *, pool_task *, void *, size_t) =
        bytes > MIN_PARALLEL_BYTES ? pool_run_parallel : pool_run;
    run(pool, run_chunk, &dispatch, chunks);
    run(pool, finish_chunk, &dispatch, chunks);
}
