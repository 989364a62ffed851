#include "stream/ledger.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "stream/update.h"

// Errors are mean squares, in levels. The grade is the finest at which all cells that lack WORTH times its
// usual noise would go within CATCH_UP_S. These were tuned for PSNR over recorded frames of the `class`
// benchmark.
static const float USUAL_NOISE[JPEG_CELL_QUALITIES] = {4, 7.5f, 13, 20, 32, 47, 75, 130};
static const float USUAL_BYTES[JPEG_CELL_QUALITIES] = {135, 100, 75, 57, 43, 33, 23, 16};
static const float WORTH = 5, CATCH_UP_S = 0.12f;
static const float NOISE_WEIGHT = 2;    // against lack, which drift overstates
static const float COARSE_SHARE = 0.5f; // of noise counts as lack, so a picture sharpens by stages
static const float STALE_SHARE = 0.25f; // of the least error, which a shared edition may lack
static const float FOLLOWING = 0.15f;   // of the way to the wanted grade, at each update
static const float RELUCTANCE = 0.7f;   // grades
static const float VISIBLE = 1;
static const int64_t SETTLED_US = 300 * US_PER_MS; // a tile unchanged this long is worth an exact copy
// In one update, which a pen's next cells would have to wait for.
enum { MAX_CELLS = 4 * JPEG_CELLS_PER_FILE, MAX_TILES = 24 };

enum { DRIFT_BITS = 20, NOISE_BITS = 12, NOISE_A_LEVEL = 4, MAX_NOISE = (1 << NOISE_BITS) - 1 };
enum { RANKS = 64, RANKS_AN_OCTAVE = 4 };

// Small, since each of some hundreds of viewers has thousands.
struct held_cell {
    unsigned drift : DRIFT_BITS;   // the low bits of its edition's
    unsigned clarity : NOISE_BITS; // MAX_NOISE less its edition's noise, so that a zeroed cell is all wrong
};

struct pick {
    int cell, rank;
};

// The cells that may be worth sending, in their own order. A higher rank is a larger error.
struct log_scan {
    struct pick *picks;
    int count, count_of_rank[RANKS];
    int count_of_lack[RANKS]; // the same, by what they lack alone
};

void ledger_open(struct ledger *ledger, struct feed *feed)
{
    int tiles = feed->columns * feed->rows;
    *ledger = (struct ledger){.feed = feed, .exact_versions = memory_new(tiles, sizeof(uint32_t))};
    if (!feed->moves_everywhere)
        ledger->cells = memory_new(tiles * FEED_CELLS_A_TILE * FEED_CELLS_A_TILE, sizeof *ledger->cells);
}

void ledger_close(struct ledger *ledger)
{
    free(ledger->cells);
    free(ledger->exact_versions);
    *ledger = (struct ledger){0};
}

static struct held_cell hold(uint32_t drift, float mse)
{
    return (struct held_cell){drift, MAX_NOISE - (unsigned)fminf(mse * NOISE_A_LEVEL, MAX_NOISE - 1)};
}

static float noise_of(struct held_cell held)
{
    return (float)(MAX_NOISE - held.clarity) / NOISE_A_LEVEL;
}

static float lack_of(uint32_t drift, uint32_t held_drift)
{
    float lack = (float)(int)((drift - held_drift) % (1u << DRIFT_BITS)) / FEED_DRIFT_A_LEVEL;
    return lack * lack;
}

// Nearly the logarithm, read from the bits of the float.
static int rank_of(float error)
{
    enum { BITS_OF_ONE = 0x3f800000, BITS_AN_OCTAVE = 1 << 23 };
    int32_t bits;
    memcpy(&bits, &error, sizeof bits);
    int rank = (bits - BITS_OF_ONE) / (BITS_AN_OCTAVE / RANKS_AN_OCTAVE);
    return rank < 0 ? 0 : rank < RANKS ? rank : RANKS - 1;
}

static void weigh(const struct ledger *ledger, int cell, float least_error, struct log_scan *scan)
{
    struct held_cell held = ledger->cells[cell];
    uint32_t drift = ledger->feed->drifts[cell];
    float lack = lack_of(drift, held.drift), mse = noise_of(held);
    if (lack + NOISE_WEIGHT * mse < least_error || drift == 0)
        return;
    if (held.clarity == 0)
        lack = mse;
    float excess = mse - ledger->feed->editions[ledger->quality][cell].coded.mse;
    float error = excess > 0 ? lack + NOISE_WEIGHT * excess : lack;
    if (error < least_error)
        return;
    scan->picks[scan->count++] = (struct pick){cell, rank_of(error)};
    scan->count_of_rank[rank_of(error)]++;
    scan->count_of_lack[rank_of(lack + COARSE_SHARE * mse)]++;
}

static struct log_scan take_log_scan(const struct ledger *ledger, struct cell_span span, float least_error)
{
    const struct feed *feed = ledger->feed;
    int left = span.left, top = span.top, right = span.right, bottom = span.bottom;
    struct log_scan scan = {0};
    if (left >= right || top >= bottom)
        return scan;
    scan.picks = memory_resize(NULL, sizeof *scan.picks * (right - left) * (bottom - top));
    for (int column = left; column < right; column++)
        for (int row = top; row < bottom; row++)
            weigh(ledger, column * feed->cell_rows + row, least_error, &scan);
    return scan;
}

static float backlog_bytes(const struct log_scan *scan, int quality)
{
    int count = 0;
    for (int rank = rank_of(WORTH * USUAL_NOISE[quality]); rank < RANKS; rank++)
        count += scan->count_of_lack[rank];
    return (float)count * USUAL_BYTES[quality];
}

// It follows slowly, since each change of grade wastes bytes, unless it has been left far behind.
static void choose_grade(struct ledger *ledger, const struct log_scan *scan, struct mending mending)
{
    int wanted = mending.finest_grade;
    while (wanted < JPEG_CELL_QUALITIES - 1 && backlog_bytes(scan, wanted) > mending.bytes_per_s * CATCH_UP_S)
        wanted++;
    float gap = (float)wanted - ledger->level;
    ledger->level += gap > 2 ? gap : gap * FOLLOWING;
    if (fabsf(ledger->level - (float)ledger->quality) > RELUCTANCE)
        ledger->quality = (int)lroundf(ledger->level);
}

// Below it a cell is left alone. When nothing better can be had for the bytes, that is only what cannot be
// seen.
static float least_error(const struct ledger *ledger)
{
    return ledger->quality == 0 ? VISIBLE : USUAL_NOISE[ledger->quality];
}

// The cells of an update, as they are gathered.
struct gathering {
    int cells[MAX_CELLS], count;
    size_t bytes;
};

static void gather(struct ledger *ledger, int cell, struct gathering *gathering)
{
    struct feed *feed = ledger->feed;
    const struct edition *edition = &feed->editions[ledger->quality][cell];
    if (gathering->count == MAX_CELLS)
        return;
    if (!edition->coded.bytes ||
        lack_of(feed->drifts[cell], edition->drift) > STALE_SHARE * least_error(ledger))
        feed_encode_cell(feed, cell, ledger->quality);
    struct held_cell held = ledger->cells[cell], offered = hold(edition->drift, edition->coded.mse);
    if (offered.clarity <= held.clarity && lack_of(feed->drifts[cell], held.drift) < least_error(ledger))
        return; // it was picked for being coarse, on a wrong guess of this edition
    ledger->cells[cell] = offered;
    gathering->cells[gathering->count++] = cell;
    gathering->bytes += edition->coded.size + sizeof(struct update_cell);
}

static void gather_most_wrong(struct ledger *ledger, const struct log_scan *scan, size_t limiter,
                              struct gathering *gathering)
{
    int ends[RANKS], *sorted = memory_new(scan->count + 1, sizeof *sorted), count = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        ends[rank] = count;
        count += scan->count_of_rank[rank];
    }
    for (const struct pick *pick = scan->picks; pick < scan->picks + scan->count; pick++)
        sorted[ends[pick->rank]++] = pick->cell;
    for (int i = 0; i < count && gathering->bytes < limiter; i++)
        gather(ledger, sorted[i], gathering);
    free(sorted);
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void add_patch(const struct ledger *ledger, const int *cells, int count, struct buffer *message)
{
    const struct feed *feed = ledger->feed;
    struct update_cell places[JPEG_CELLS_PER_FILE];
    const struct jpeg_cell *coded[JPEG_CELLS_PER_FILE];
    for (int i = 0; i < count; i++) {
        places[i] = (struct update_cell){cells[i] / feed->cell_rows, cells[i] % feed->cell_rows};
        coded[i] = &feed->editions[ledger->quality][cells[i]].coded;
    }
    struct update_patch patch = {UPDATE_CODEC_JPEG,  JPEG_CELL_SIDE, JPEG_CELL_SIDE, count, places, {0},
                                 ledger->quality + 1};
    if (count > 0)
        jpeg_cells_join(coded, count, &patch.image);
    else
        jpeg_cells_write_tables(ledger->quality, &patch.image);
    update_add_patch(message, patch);
    buffer_free(&patch.image);
}

// In order, so that neighbours in a column predict each other and are drawn together.
static void add_patches(struct ledger *ledger, struct gathering *gathering, struct buffer *message)
{
    qsort(gathering->cells, gathering->count, sizeof *gathering->cells, ascending);
    for (int done = 0; done < gathering->count; done += JPEG_CELLS_PER_FILE) {
        if (!(ledger->prefixes & 1u << ledger->quality))
            add_patch(ledger, NULL, 0, message);
        ledger->prefixes |= 1u << ledger->quality;
        int left = gathering->count - done;
        add_patch(ledger, gathering->cells + done, left < JPEG_CELLS_PER_FILE ? left : JPEG_CELLS_PER_FILE,
                  message);
    }
}

bool ledger_add_cells(struct ledger *ledger, struct mending mending, struct buffer *message)
{
    struct gathering gathering = {.count = 0};
    bool wanted_more = false;
    if (mending.limiter > 0) {
        struct log_scan all = take_log_scan(ledger, mending.view, least_error(ledger));
        choose_grade(ledger, &all, mending);
        gather_most_wrong(ledger, &all, mending.limiter, &gathering);
        wanted_more = gathering.count < all.count || ledger->quality > mending.finest_grade;
        free(all.picks);
    }
    struct log_scan own = take_log_scan(ledger, mending.stroke, least_error(ledger));
    gather_most_wrong(ledger, &own, SIZE_MAX, &gathering);
    free(own.picks);
    add_patches(ledger, &gathering, message);
    return wanted_more;
}

static void hold_exactly(struct ledger *ledger, struct update_cell place)
{
    const struct feed *feed = ledger->feed;
    int tile = place.row * feed->columns + place.column;
    ledger->exact_versions[tile] = feed->tiles[tile].version;
    for (int x = 0; x < FEED_CELLS_A_TILE && ledger->cells; x++) {
        for (int y = 0; y < FEED_CELLS_A_TILE; y++) {
            int cell = feed_first_cell(feed, tile) + x * feed->cell_rows + y;
            ledger->cells[cell] = hold(feed->drifts[cell], 0);
        }
    }
}

int64_t ledger_add_tiles(struct ledger *ledger, struct tile_span view, size_t limiter, int64_t now_us,
                         struct buffer *message)
{
    struct feed *feed = ledger->feed;
    struct update_cell places[MAX_TILES];
    const struct png_tile *coded[MAX_TILES];
    struct update_patch patch = {UPDATE_CODEC_PNG, PICTURE_TILE, PICTURE_TILE, .cells = places};
    size_t bytes = message->size;
    int64_t next_us = CLOCK_NEVER;
    for (int row = view.top; row < view.bottom; row++) {
        for (int column = view.left; column < view.right; column++) {
            int index = row * feed->columns + column;
            const struct feed_tile *tile = &feed->tiles[index];
            if (ledger->exact_versions[index] == tile->version || tile->stale) // it only seems to be still
                continue;
            int64_t settled_us = (feed->moves_everywhere ? feed->changed_us : tile->changed_us) + SETTLED_US;
            if (settled_us > now_us || bytes >= limiter || patch.cell_count == MAX_TILES) {
                next_us = clock_earlier(next_us, settled_us);
                continue;
            }
            places[patch.cell_count] = (struct update_cell){column, row};
            hold_exactly(ledger, places[patch.cell_count]);
            coded[patch.cell_count++] = feed_encode_tile(feed, index);
            bytes += tile->png.chunk.size;
        }
    }
    if (patch.cell_count > 0) {
        png_tiles_join(coded, patch.cell_count, &patch.image);
        update_add_patch(message, patch);
        buffer_free(&patch.image);
    }
    return next_us;
}

bool ledger_is_exact(const struct ledger *ledger, struct tile_span view)
{
    const struct feed *feed = ledger->feed;
    for (int row = view.top; row < view.bottom; row++) {
        for (int index = row * feed->columns + view.left; index < row * feed->columns + view.right; index++) {
            const struct feed_tile *tile = &feed->tiles[index];
            if (tile->version == 0 || tile->stale || ledger->exact_versions[index] != tile->version)
                return false;
        }
    }
    return true;
}

void ledger_forget_tiles(struct ledger *ledger)
{
    memset(ledger->exact_versions, 0, sizeof(uint32_t) * ledger->feed->columns * ledger->feed->rows);
}
