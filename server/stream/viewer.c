#include "stream/viewer.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "stream/update.h"

enum { MAX_TILES = 256 };      // in one update
enum { MAX_EXACT_TILES = 12 }; // each is a PNG to encode and decode, which must not hold up a pen

enum { STROKE_TILES = 24 }; // about what a stroke changes within CATCH_UP_S

// Errors are squared levels, summed over a tile's three channels.
enum { SAMPLES = PICTURE_TILE * PICTURE_TILE * 3 };
static const double VISIBLE = 0.5 * SAMPLES;
static const double ERROR_OF[GRADE_COUNT] = {0, 0.1 * SAMPLES, 0.4 * SAMPLES, 8 * SAMPLES, 20 * SAMPLES};
static const double TYPICAL_BYTES_OF[GRADE_COUNT] = {6000, 1100, 550, 190, 70}; // of a painted tile

static const int64_t SETTLED_US = 300 * US_PER_MS;  // a tile unchanged this long is worth an exact copy
static const int64_t PATIENCE_US = 500 * US_PER_MS; // even a change too small to see goes after this
static const int64_t GAP_US = 30 * US_PER_MS;       // between updates, unless the viewer is painting
static const double CATCH_UP_S = 0.2;               // choose a grade at which the backlog clears in this time
static const double WAVE_FRAME_S = 1.0 / 20;        // shrink waves before showing fewer frames than this

struct held_tile {
    uint64_t drift; // the feed's when this tile was sent; 0 if it never was
    int64_t sent_us;
    enum grade grade;
    bool own; // under the viewer's own stroke
};

struct pick {
    int tile;
    enum grade grade;
    double urgency;
};

// The tiles in view that differ from the server's.
struct needs {
    struct pick *picks;
    int count, changed_count;
    bool exact;      // there are none, and none is on its way
    int64_t wake_us; // when one that is not worth sending now may become so
};

void viewer_init(struct viewer *viewer, uint64_t connection, int64_t now_us)
{
    *viewer = (struct viewer){.connection = connection, .due_us = CLOCK_NEVER};
    pace_init(&viewer->pace, now_us);
}

void viewer_watch(struct viewer *viewer, struct feed *feed)
{
    free(viewer->held);
    viewer->feed = feed;
    viewer->held = feed ? memory_new(feed->columns * feed->rows, sizeof *viewer->held) : NULL;
    viewer->exact_sent = false;
    viewer->due_us = feed ? 0 : CLOCK_NEVER;
    if (feed)
        viewer->view = (struct view){.span = {0, 0, feed->columns, feed->rows}, .scale = 1};
}

void viewer_set_view(struct viewer *viewer, struct view view)
{
    viewer->view = view;
    viewer->due_us = 0;
    pace_cap(&viewer->pace, view.kbit_per_s);
}

void viewer_take_mark(struct viewer *viewer, const struct frame_mark *mark)
{
    if (mark->shown > viewer->shown)
        viewer->shown = mark->shown;
    for (int row = mark->span.top; row < mark->span.bottom; row++)
        for (int column = mark->span.left; column < mark->span.right; column++)
            viewer->held[row * viewer->feed->columns + column].own = true;
}

static void weigh_tile(const struct viewer *viewer, int index, int64_t now_us, struct needs *needs)
{
    const struct feed_tile *tile = &viewer->feed->tiles[index];
    struct held_tile *held = &viewer->held[index];
    double missed = (double)(tile->drift - held->drift);
    bool own = held->own;
    held->own = false;
    bool same = missed == 0 && held->grade == GRADE_EXACT;
    needs->exact &= same && tile->drift > 0 && !tile->stale;
    if (same)
        return;

    int64_t age_us = now_us - held->sent_us;
    struct pick pick = {index, GRADE_FINE,
                        (missed + ERROR_OF[held->grade]) * (double)clock_earlier(age_us, US_PER_S)};
    if (own && missed >= VISIBLE / 4) {
        pick.urgency = INFINITY;
    } else if (missed < VISIBLE && held->drift > 0) {
        bool improvable = missed > 0 || held->grade > GRADE_PLAIN;
        if (now_us - tile->changed_us >= SETTLED_US) {
            pick.grade = held->grade > GRADE_PLAIN ? GRADE_PLAIN : GRADE_EXACT;
        } else if (!improvable || age_us < PATIENCE_US) {
            needs->wake_us = clock_earlier(needs->wake_us, tile->changed_us + SETTLED_US);
            return;
        }
    }
    needs->changed_count += pick.grade == GRADE_FINE;
    needs->picks[needs->count++] = pick;
}

static int most_urgent_first(const void *a, const void *b)
{
    const struct pick *first = a, *second = b;
    if (first->urgency != second->urgency)
        return first->urgency > second->urgency ? -1 : 1;
    return first->tile - second->tile;
}

static struct needs find_needs(const struct viewer *viewer, int64_t now_us)
{
    const struct feed *feed = viewer->feed;
    struct needs needs = {.exact = true, .wake_us = CLOCK_NEVER};
    needs.picks = memory_resize(NULL, sizeof *needs.picks * feed->columns * feed->rows);
    struct tile_span span = viewer->view.span;
    for (int row = span.top; row < span.bottom; row++)
        for (int column = span.left; column < span.right; column++)
            weigh_tile(viewer, row * feed->columns + column, now_us, &needs);
    qsort(needs.picks, needs.count, sizeof *needs.picks, most_urgent_first);
    return needs;
}

// Pixels that the screen cannot show are not worth their bytes while they move.
static enum grade finest_useful(const struct viewer *viewer)
{
    return viewer->view.scale > 0.5 ? GRADE_FINE : viewer->view.scale > 0.25 ? GRADE_HALF : GRADE_QUARTER;
}

static enum grade affordable(const struct viewer *viewer, int tile_count)
{
    enum grade grade = finest_useful(viewer);
    while (grade < GRADE_QUARTER &&
           tile_count * TYPICAL_BYTES_OF[grade] > viewer->pace.bytes_per_s * CATCH_UP_S)
        grade++;
    return grade;
}

static void note_sent(struct viewer *viewer, int tile, enum grade grade, int64_t now_us)
{
    viewer->held[tile] = (struct held_tile){viewer->feed->tiles[tile].drift, now_us, grade, false};
}

// Settles the grade of as many picks as the allowance covers, and returns how many. The viewer's own stroke
// always goes, and sharp unless even that would make it late.
static int choose(struct viewer *viewer, struct jpeg_writer *writer, struct needs *needs, int64_t now_us)
{
    enum { JPEG_HEADER_BYTES = 600 }; // paid once for a stack
    size_t allowance = pace_allowance(&viewer->pace, now_us), spent = 0;
    enum grade moving = affordable(viewer, needs->changed_count), stroke = affordable(viewer, STROKE_TILES);
    if (stroke < GRADE_PLAIN)
        stroke = GRADE_PLAIN;
    int count = 0, exact_count = 0;
    for (; count < needs->count && count < MAX_TILES; count++) {
        struct pick *pick = &needs->picks[count];
        bool own = pick->urgency == INFINITY;
        if (!own && (spent >= allowance || (pick->grade == GRADE_EXACT && ++exact_count > MAX_EXACT_TILES)))
            break;
        if (pick->grade == GRADE_FINE)
            pick->grade = own && stroke < moving ? stroke : moving;
        size_t size = feed_encode_tile(viewer->feed, writer, pick->tile, pick->grade)->size;
        spent += pick->grade == GRADE_EXACT ? size : size - JPEG_HEADER_BYTES;
        note_sent(viewer, pick->tile, pick->grade, now_us);
    }
    return count;
}

static void add_tiles(const struct feed *feed, const struct pick *picks, int count, enum grade grade,
                      struct buffer *message)
{
    struct update_cell cells[MAX_TILES];
    const struct buffer *files[MAX_TILES];
    int found = 0;
    for (const struct pick *pick = picks; pick < picks + count; pick++) {
        if (pick->grade == grade) {
            cells[found] = (struct update_cell){pick->tile % feed->columns, pick->tile / feed->columns};
            files[found++] = &feed->tiles[pick->tile].encoded[grade];
        }
    }
    if (grade == GRADE_EXACT) {
        for (int i = 0; i < found; i++)
            update_add_patch(message, (struct update_patch){CODEC_PNG, PICTURE_TILE, PICTURE_TILE, 1,
                                                            &cells[i], files[i]});
    } else if (found > 0) {
        struct buffer stack = {0};
        jpeg_stack(files, found, &stack);
        update_add_patch(message,
                         (struct update_patch){CODEC_JPEG, PICTURE_TILE, PICTURE_TILE, found, cells, &stack});
        buffer_free(&stack);
    }
}

// Waves go as one whole tick, never a patchwork. Returns whether more bytes would have bought a better one.
static bool add_whole(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us,
                      struct buffer *message)
{
    struct feed *feed = viewer->feed;
    pace_allowance(&viewer->pace, now_us);
    enum grade finest = finest_useful(viewer) > GRADE_PLAIN ? finest_useful(viewer) : GRADE_PLAIN;
    enum grade grade = GRADE_QUARTER; // each finer one is about three times the size
    while (grade > finest && 3 * (double)feed_encode_whole(feed, writer, grade)->size <=
                                 viewer->pace.bytes_per_s * WAVE_FRAME_S)
        grade--;
    update_add_patch(message,
                     (struct update_patch){CODEC_JPEG, feed->width, feed->height, 1, &(struct update_cell){0},
                                           feed_encode_whole(feed, writer, grade)});
    for (int tile = 0; tile < feed->columns * feed->rows; tile++)
        note_sent(viewer, tile, grade, now_us);
    return grade > finest || (double)message->size > viewer->pace.credit;
}

static bool misses_any(const struct viewer *viewer)
{
    for (int tile = 0; tile < viewer->feed->columns * viewer->feed->rows; tile++)
        if (viewer->held[tile].drift != viewer->feed->tiles[tile].drift)
            return true;
    return false;
}

bool viewer_serve(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us, struct buffer *message)
{
    const struct feed *feed = viewer->feed;
    bool painting = viewer->shown != viewer->shown_sent;
    viewer->due_us = feed ? pace_ready_us(&viewer->pace) : CLOCK_NEVER;
    if (feed && !painting && !feed->moves_everywhere && viewer->due_us < viewer->sent_us + GAP_US)
        viewer->due_us = viewer->sent_us + GAP_US;
    if (!feed || viewer->due_us > now_us)
        return false;

    struct needs needs = find_needs(viewer, now_us);
    bool whole = feed->moves_everywhere && misses_any(viewer);
    if (feed->moves_everywhere && now_us - feed->changed_us < SETTLED_US) {
        needs.count = 0;
        needs.wake_us = feed->changed_us + SETTLED_US;
    }
    bool sends = whole || needs.count > 0 || painting || (needs.exact && !viewer->exact_sent);
    if (sends) {
        viewer->exact_sent = needs.exact && !whole;
        viewer->shown_sent = viewer->shown;
        viewer->sent_us = now_us;
        update_begin(message, (struct update_header){viewer->exact_sent, viewer->pace.sent + 1, feed->sheet,
                                                     feed->tick, viewer->shown});
        bool wanted_more;
        if (whole) {
            wanted_more = add_whole(viewer, writer, now_us, message);
        } else {
            int count = choose(viewer, writer, &needs, now_us);
            for (int grade = 0; grade < GRADE_COUNT; grade++)
                add_tiles(feed, needs.picks, count, grade, message);
            wanted_more =
                count < needs.count || affordable(viewer, needs.changed_count) > finest_useful(viewer);
        }
        pace_send(&viewer->pace, message->size, wanted_more, now_us);
    }
    viewer->due_us = sends ? now_us + 1 : needs.wake_us;
    free(needs.picks);
    return sends;
}
