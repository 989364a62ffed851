// The lossy encoder for sheets that change in small parts, such as ink. Each of the feed's cells is encoded
// as JPEG on its own. An update holds the cells under the viewer's own pen, and those with the largest errors
// that fit the budget, at the finest quality that keeps up.
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "codec/jpeg_cells.h"
#include "stream/encoder.h"
#include "stream/update.h"

static_assert((int)JPEG_CELL_SIDE == (int)FEED_CELL_SIDE, "a JPEG cell is one of the feed's cells");

// The target quality is the finest at which every cell whose staleness is BACKLOG_FACTOR times that quality's
// usual noise could be sent within CATCH_UP_S. These were tuned for PSNR over recorded frames of the `class`
// benchmark.
static const float USUAL_NOISE[JPEG_CELL_QUALITIES] = {4, 7.5f, 13, 20, 32, 47, 75, 130};
static const float USUAL_BYTES[JPEG_CELL_QUALITIES] = {135, 100, 75, 57, 43, 33, 23, 16};
static const float BACKLOG_FACTOR = 5, CATCH_UP_S = 0.12f;
static const float NOISE_WEIGHT = 2;            // relative to staleness, which change sums overstate
static const float BACKLOG_NOISE_WEIGHT = 0.5f; // noise adds to the backlog, so a picture sharpens in stages
static const float CACHE_TOLERANCE = 0.25f;     // how stale a cached cell may be, as a share of the threshold
static const float SMOOTHING = 0.15f;           // the share of the way to the target quality, at each update
static const float HYSTERESIS = 0.7f;           // in steps of quality
static const float VISIBLE_ERROR = 1;

enum {
    MAX_CELLS = 4 * JPEG_CELLS_PER_FILE
}; // in one update, which a pen's next update would have to wait for
enum { CHANGE_SUM_BITS = 20, NOISE_BITS = 12, NOISE_PER_LEVEL = 4, MAX_NOISE = (1 << NOISE_BITS) - 1 };
enum { RANKS = 64, RANKS_PER_OCTAVE = 4 };

// A cell as it was when it was last encoded at some quality. Viewers share it until it is too stale for them.
struct cached_cell {
    struct jpeg_cell jpeg;
    uint32_t change_sum;
};

// The shared state.
struct cell_cache {
    int count;
    struct cached_cell *cells[JPEG_CELL_QUALITIES];
};

// What a viewer has of a cell. It is small, since each of some hundreds of viewers has thousands.
struct sent_cell {
    unsigned change_sum : CHANGE_SUM_BITS; // the low bits, when it was encoded
    unsigned fidelity : NOISE_BITS; // MAX_NOISE less its noise, so that a zeroed cell has the largest error
};

// The viewer state.
struct cell_viewer {
    unsigned prefixes; // a bit for each quality whose tables it has
    int quality;       // at which cells are sent
    float smoothed_target;
    struct sent_cell cells[];
};

// Like a tile_span.
struct cell_span {
    int left, top, right, bottom;
};

struct candidate {
    int cell, rank; // a higher rank is a larger error
};

// The cells that may be worth sending, in order of their numbers.
struct candidates {
    struct candidate *list;
    int count, count_by_rank[RANKS];
    int backlog_by_rank[RANKS]; // the same cells, ranked mostly by staleness
};

// The work on one update.
struct selection {
    struct feed *feed;
    struct cell_cache *cache;
    struct cell_viewer *viewer;
    int cells[MAX_CELLS], count; // selected so far
    size_t bytes;
};

static bool accepts(const struct feed *feed, const struct view *view)
{
    (void)view;
    return feed->traits->encoder == SHEET_ENCODER_CELLS;
}

static void *create_shared(const struct feed *feed)
{
    struct cell_cache *cache = memory_new(1, sizeof *cache);
    cache->count = feed->cell_count;
    for (int quality = 0; quality < JPEG_CELL_QUALITIES; quality++)
        cache->cells[quality] = memory_new(cache->count, sizeof *cache->cells[quality]);
    return cache;
}

static void destroy_shared(void *shared)
{
    struct cell_cache *cache = shared;
    for (int quality = 0; quality < JPEG_CELL_QUALITIES; quality++) {
        for (int cell = 0; cell < cache->count; cell++)
            jpeg_cell_free(&cache->cells[quality][cell].jpeg);
        free(cache->cells[quality]);
    }
    free(cache);
}

static void *create_state(const struct feed *feed)
{
    return memory_new(1, sizeof(struct cell_viewer) + feed->cell_count * sizeof(struct sent_cell));
}

// ---- Errors

static struct sent_cell pack_sent_cell(uint32_t change_sum, float noise)
{
    return (struct sent_cell){change_sum,
                              MAX_NOISE - (unsigned)fminf(noise * NOISE_PER_LEVEL, MAX_NOISE - 1)};
}

static float noise_of(struct sent_cell sent)
{
    return (float)(MAX_NOISE - sent.fidelity) / NOISE_PER_LEVEL;
}

static float staleness_of(uint32_t change_sum, uint32_t earlier_sum)
{
    float levels = (float)(int)((change_sum - earlier_sum) % (1u << CHANGE_SUM_BITS)) / FEED_CHANGE_PER_LEVEL;
    return levels * levels;
}

// Approximately the logarithm, read from the bits of the float.
static int rank_of(float error)
{
    enum { BITS_OF_ONE = 0x3f800000, BITS_PER_OCTAVE = 1 << 23 };
    int32_t bits;
    memcpy(&bits, &error, sizeof bits);
    int rank = (bits - BITS_OF_ONE) / (BITS_PER_OCTAVE / RANKS_PER_OCTAVE);
    return rank < 0 ? 0 : rank < RANKS ? rank : RANKS - 1;
}

// A cell with a smaller error is not sent. At the finest quality, only an invisible error is left alone.
static float error_threshold(const struct cell_viewer *viewer)
{
    return viewer->quality == 0 ? VISIBLE_ERROR : USUAL_NOISE[viewer->quality];
}

static struct cached_cell *cached(const struct selection *selection, int cell)
{
    return &selection->cache->cells[selection->viewer->quality][cell];
}

static void consider(const struct selection *selection, int cell, float threshold,
                     struct candidates *candidates)
{
    struct sent_cell sent = selection->viewer->cells[cell];
    uint32_t change_sum = selection->feed->change_sums[cell];
    float staleness = staleness_of(change_sum, sent.change_sum), noise = noise_of(sent);
    if (staleness + NOISE_WEIGHT * noise < threshold || change_sum == 0)
        return;
    if (sent.fidelity == 0) // never sent
        staleness = noise;
    float avoidable_noise = noise - cached(selection, cell)->jpeg.mse;
    float error = avoidable_noise > 0 ? staleness + NOISE_WEIGHT * avoidable_noise : staleness;
    if (error < threshold)
        return;
    candidates->list[candidates->count++] = (struct candidate){cell, rank_of(error)};
    candidates->count_by_rank[rank_of(error)]++;
    candidates->backlog_by_rank[rank_of(staleness + BACKLOG_NOISE_WEIGHT * noise)]++;
}

// The caller frees the list.
static struct candidates find_candidates(const struct selection *selection, struct cell_span span)
{
    struct candidates candidates = {0};
    if (span.left >= span.right || span.top >= span.bottom)
        return candidates;
    float threshold = error_threshold(selection->viewer);
    candidates.list =
        memory_resize(NULL, sizeof *candidates.list * (span.right - span.left) * (span.bottom - span.top));
    for (int column = span.left; column < span.right; column++)
        for (int row = span.top; row < span.bottom; row++)
            consider(selection, column * selection->feed->cell_rows + row, threshold, &candidates);
    return candidates;
}

// ---- Quality

// Detail that the screen cannot show is not worth its bytes while it moves.
static int finest_useful_quality(const struct view *view)
{
    return view->scale > 0.5 ? 0 : view->scale > 0.25 ? 2 : 3;
}

static float backlog_bytes(const struct candidates *candidates, int quality)
{
    int count = 0;
    for (int rank = rank_of(BACKLOG_FACTOR * USUAL_NOISE[quality]); rank < RANKS; rank++)
        count += candidates->backlog_by_rank[rank];
    return (float)count * USUAL_BYTES[quality];
}

// Each change of quality wastes bytes, so it follows its target slowly, unless the target is much coarser.
static void choose_quality(struct cell_viewer *viewer, const struct candidates *candidates,
                           const struct encoder_input *input)
{
    int target = finest_useful_quality(input->view);
    while (target < JPEG_CELL_QUALITIES - 1 &&
           backlog_bytes(candidates, target) > input->rate->bytes_per_s * CATCH_UP_S)
        target++;
    float gap = (float)target - viewer->smoothed_target;
    viewer->smoothed_target += gap > 2 ? gap : gap * SMOOTHING;
    if (fabsf(viewer->smoothed_target - (float)viewer->quality) > HYSTERESIS)
        viewer->quality = (int)lroundf(viewer->smoothed_target);
}

// ---- Selecting cells

static struct cell_span cells_of(struct tile_span span)
{
    return (struct cell_span){span.left * FEED_CELLS_ALONG_TILE, span.top * FEED_CELLS_ALONG_TILE,
                              span.right * FEED_CELLS_ALONG_TILE, span.bottom * FEED_CELLS_ALONG_TILE};
}

// The tiles at the edges of a view are only partly visible.
static struct cell_span visible_cells(const struct view *view)
{
    struct cell_span all = cells_of(view->span);
    if (view->visible.left >= view->visible.right)
        return all;
    return (struct cell_span){MAX(all.left, (int)(view->visible.left / JPEG_CELL_SIDE)),
                              MAX(all.top, (int)(view->visible.top / JPEG_CELL_SIDE)),
                              MIN(all.right, (int)ceil(view->visible.right / JPEG_CELL_SIDE)),
                              MIN(all.bottom, (int)ceil(view->visible.bottom / JPEG_CELL_SIDE))};
}

static void select_cell(struct selection *selection, int cell)
{
    if (selection->count == MAX_CELLS)
        return;
    struct feed *feed = selection->feed;
    struct cell_viewer *viewer = selection->viewer;
    struct cached_cell *entry = cached(selection, cell);
    uint32_t change_sum = feed->change_sums[cell];
    float threshold = error_threshold(viewer);
    if (!entry->jpeg.bytes || staleness_of(change_sum, entry->change_sum) > CACHE_TOLERANCE * threshold) {
        jpeg_cell_encode(&entry->jpeg, feed_cell_pixels(feed, cell), feed_stride(feed), viewer->quality);
        entry->change_sum = change_sum;
        feed->encoded_pixels += JPEG_CELL_SIDE * JPEG_CELL_SIDE;
    }
    struct sent_cell sent = viewer->cells[cell], offered = pack_sent_cell(entry->change_sum, entry->jpeg.mse);
    if (offered.fidelity <= sent.fidelity && staleness_of(change_sum, sent.change_sum) < threshold)
        return; // it was a candidate for its noise, and the new encoding turns out no better
    viewer->cells[cell] = offered;
    selection->cells[selection->count++] = cell;
    selection->bytes += entry->jpeg.size + sizeof(struct update_cell);
}

// Takes the candidates in order of rank, by a counting sort, until the budget is spent.
static void select_largest_errors(struct selection *selection, const struct candidates *candidates,
                                  size_t budget)
{
    int next[RANKS], *sorted = memory_new(candidates->count + 1, sizeof *sorted), count = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        next[rank] = count;
        count += candidates->count_by_rank[rank];
    }
    for (int i = 0; i < candidates->count; i++)
        sorted[next[candidates->list[i].rank]++] = candidates->list[i].cell;
    for (int i = 0; i < count && selection->bytes < budget; i++)
        select_cell(selection, sorted[i]);
    free(sorted);
}

// ---- Patches

// With no cells, the patch defines the prefix of the viewer's quality.
static void add_patch(const struct selection *selection, const int *cells, int count, struct buffer *update)
{
    int rows = selection->feed->cell_rows, quality = selection->viewer->quality;
    struct update_cell positions[JPEG_CELLS_PER_FILE];
    const struct jpeg_cell *jpegs[JPEG_CELLS_PER_FILE];
    for (int i = 0; i < count; i++) {
        positions[i] = (struct update_cell){cells[i] / rows, cells[i] % rows};
        jpegs[i] = &cached(selection, cells[i])->jpeg;
    }
    struct update_patch patch = {UPDATE_CODEC_JPEG, JPEG_CELL_SIDE,       JPEG_CELL_SIDE, count,
                                 positions,         .prefix = quality + 1};
    if (count > 0)
        jpeg_cells_join(jpegs, count, &patch.image);
    else
        jpeg_cells_write_tables(quality, &patch.image);
    update_add_patch(update, patch);
    buffer_free(&patch.image);
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

// Cells are sorted, so that neighbours in a column predict each other's DC and are drawn together.
static void add_patches(struct selection *selection, struct buffer *update)
{
    struct cell_viewer *viewer = selection->viewer;
    qsort(selection->cells, selection->count, sizeof *selection->cells, compare_ints);
    for (int done = 0; done < selection->count; done += JPEG_CELLS_PER_FILE) {
        if (!(viewer->prefixes & 1u << viewer->quality))
            add_patch(selection, NULL, 0, update);
        viewer->prefixes |= 1u << viewer->quality;
        add_patch(selection, selection->cells + done, MIN(selection->count - done, JPEG_CELLS_PER_FILE),
                  update);
    }
}

static struct encoder_result encode(void *shared, void *state, const struct encoder_input *input,
                                    size_t budget, int64_t now_us, struct buffer *update)
{
    (void)now_us;
    struct cell_viewer *viewer = state;
    struct selection selection = {.feed = input->feed, .cache = shared, .viewer = viewer};
    bool wanted_more = false;
    if (budget > 0) {
        struct candidates visible = find_candidates(&selection, visible_cells(input->view));
        choose_quality(viewer, &visible, input);
        select_largest_errors(&selection, &visible, budget);
        wanted_more = selection.count < visible.count || viewer->quality > finest_useful_quality(input->view);
        free(visible.list);
    }
    // What has changed under the viewer's own pen goes whatever it costs.
    struct candidates stroke = find_candidates(&selection, cells_of(input->stroke));
    select_largest_errors(&selection, &stroke, SIZE_MAX);
    free(stroke.list);
    add_patches(&selection, update);
    return (struct encoder_result){.wanted_more = wanted_more};
}

// A painter's own stroke goes between the regular updates, unless those are already being kept waiting.
static int64_t due_us(const void *state, const struct encoder_input *input)
{
    (void)state;
    return input->painting && rate_control_may_send_early(input->rate) ? 0 : CLOCK_NEVER;
}

static void note_exact_tile(void *state, const struct feed *feed, int tile)
{
    struct cell_viewer *viewer = state;
    for (int x = 0; x < FEED_CELLS_ALONG_TILE; x++) {
        for (int y = 0; y < FEED_CELLS_ALONG_TILE; y++) {
            int cell = feed_first_cell(feed, tile) + x * feed->cell_rows + y;
            viewer->cells[cell] = pack_sent_cell(feed->change_sums[cell], 0);
        }
    }
}

const struct encoder CELL_ENCODER = {
    .role = ENCODER_LOSSY,
    .accepts = accepts,
    .create_shared = create_shared,
    .destroy_shared = destroy_shared,
    .create_state = create_state,
    .destroy_state = free,
    .encode = encode,
    .due_us = due_us,
    .note_exact_tile = note_exact_tile,
};
