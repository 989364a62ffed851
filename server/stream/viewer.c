#include "stream/viewer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "stream/update.h"

void viewer_init(struct viewer *viewer, uint64_t connection, struct video_budget *video_budget,
                 int64_t now_us)
{
    *viewer = (struct viewer){.connection = connection, .video_budget = video_budget};
    rate_control_init(&viewer->rate, now_us);
}

static void forget_exact_tiles(struct viewer *viewer)
{
    memset(viewer->exact_versions, 0,
           sizeof *viewer->exact_versions * viewer->feed->columns * viewer->feed->rows);
}

static void select_encoders(struct viewer *viewer)
{
    // A new lossy encoder starts from nothing, so it will draw over tiles that were exact.
    if (encoder_select(&viewer->lossy, ENCODER_LOSSY, viewer->feed, &viewer->view))
        forget_exact_tiles(viewer);
    encoder_select(&viewer->lossless, ENCODER_LOSSLESS, viewer->feed, &viewer->view);
}

void viewer_watch(struct viewer *viewer, struct feed *feed)
{
    encoder_close(&viewer->lossy);
    encoder_close(&viewer->lossless);
    free(viewer->exact_versions);
    viewer->exact_versions = NULL;
    viewer->feed = feed;
    viewer->stroke = (struct tile_span){0};
    viewer->exact_sent = false;
    viewer->next_scan_us = 0;
    if (!feed) {
        overview_clear(&viewer->overview);
        return;
    }
    feed_allocate(feed);
    viewer->exact_versions = memory_new(feed->columns * feed->rows, sizeof *viewer->exact_versions);
    viewer->view = (struct view){{0, 0, feed->columns, feed->rows}, 1, .full_rate = viewer->view.full_rate};
    select_encoders(viewer);
}

void viewer_set_view(struct viewer *viewer, struct view view)
{
    viewer->view = view;
    viewer->next_scan_us = 0;
    viewer->page_cap_kbit = view.kbit_per_s;
    viewer_set_rate_cap(viewer, viewer->room_cap_kbit);
    if (viewer->feed)
        select_encoders(viewer);
}

void viewer_set_rate_cap(struct viewer *viewer, int kbit_per_s)
{
    viewer->room_cap_kbit = kbit_per_s;
    bool is_lower = kbit_per_s > 0 && (viewer->page_cap_kbit == 0 || kbit_per_s < viewer->page_cap_kbit);
    rate_control_set_cap(&viewer->rate, is_lower ? kbit_per_s : viewer->page_cap_kbit);
}

void viewer_take_stroke(struct viewer *viewer, const struct frame_stroke *stroke)
{
    struct tile_span old = viewer->stroke, new = stroke->span;
    if (stroke->shown > viewer->shown)
        viewer->shown = stroke->shown;
    if (old.left >= old.right)
        viewer->stroke = new;
    else if (new.left < new.right)
        viewer->stroke = (struct tile_span){MIN(old.left, new.left), MIN(old.top, new.top),
                                            MAX(old.right, new.right), MAX(old.bottom, new.bottom)};
}

static struct encoder_input input_of(const struct viewer *viewer)
{
    return (struct encoder_input){
        .feed = viewer->feed,
        .view = &viewer->view,
        .rate = &viewer->rate,
        .video_budget = viewer->video_budget,
        .exact_versions = viewer->exact_versions,
        .painting = viewer->shown != viewer->shown_sent,
        .stroke = viewer->stroke,
    };
}

// ---- When an update is due

static int64_t scan_due_us(const struct viewer *viewer)
{
    int64_t due_us =
        MAX(viewer->next_scan_us, viewer->last_scan_us + rate_control_interval_us(&viewer->rate));
    return MAX(due_us, rate_control_ready_us(&viewer->rate));
}

static int64_t encoder_due_us(const struct viewer *viewer)
{
    struct encoder_input input = input_of(viewer);
    return viewer->lossy.encoder->due_us(viewer->lossy.state, &input);
}

static int64_t sheet_due_us(const struct viewer *viewer)
{
    return viewer->feed ? clock_earlier(scan_due_us(viewer), encoder_due_us(viewer)) : CLOCK_NEVER;
}

static int64_t thumbnail_due_us(const struct viewer *viewer)
{
    return MAX(overview_due_us(&viewer->overview), rate_control_ready_us(&viewer->rate));
}

int64_t viewer_due_us(const struct viewer *viewer)
{
    return clock_earlier(sheet_due_us(viewer), thumbnail_due_us(viewer));
}

bool viewer_take_frame(struct viewer *viewer)
{
    bool was_idle = viewer->next_scan_us > viewer->last_scan_us;
    viewer->next_scan_us = 0;
    return was_idle || encoder_due_us(viewer) != CLOCK_NEVER;
}

// ---- What goes into it

static struct encoder_result run_encoder(struct viewer *viewer, struct encoder_instance instance,
                                         size_t budget, int64_t now_us, struct buffer *update)
{
    struct encoder_input input = input_of(viewer);
    return instance.encoder->encode(instance.shared, instance.state, &input, budget, now_us, update);
}

static void record_exact_tile(struct viewer *viewer, int tile)
{
    viewer->exact_versions[tile] = viewer->feed->tiles[tile].version;
    if (viewer->lossy.encoder->note_exact_tile)
        viewer->lossy.encoder->note_exact_tile(viewer->lossy.state, viewer->feed, tile);
}

// Runs the lossy encoder, and in a regular update that it leaves room in, the lossless one. Returns the lossy
// encoder's result, with `wanted_more` set if either wanted more.
static struct encoder_result add_patches(struct viewer *viewer, int64_t now_us, struct buffer *update)
{
    bool regular = scan_due_us(viewer) <= now_us;
    size_t budget = regular ? rate_control_budget(&viewer->rate, now_us) : 0;
    struct encoder_result result = run_encoder(viewer, viewer->lossy, budget, now_us, update);
    if (result.whole_frame) {
        forget_exact_tiles(viewer);
        viewer->next_scan_us = now_us;
    } else if (regular && result.wanted_more) {
        viewer->last_scan_us = viewer->next_scan_us = now_us;
    } else if (regular) {
        struct encoder_result exact = run_encoder(viewer, viewer->lossless, budget, now_us, update);
        for (int i = 0; i < exact.exact_count; i++)
            record_exact_tile(viewer, exact.exact_tiles[i]);
        viewer->last_scan_us = now_us;
        viewer->next_scan_us = exact.next_us;
        result.wanted_more = exact.wanted_more;
    }
    return result;
}

// Whether everything in the page's view equals the sheet.
static bool is_exact(const struct viewer *viewer)
{
    const struct feed *feed = viewer->feed;
    struct tile_span span = viewer->view.span;
    for (int row = span.top; row < span.bottom; row++) {
        for (int index = row * feed->columns + span.left; index < row * feed->columns + span.right; index++) {
            const struct feed_tile *tile = &feed->tiles[index];
            if (tile->version == 0 || tile->stale || viewer->exact_versions[index] != tile->version)
                return false;
        }
    }
    return true;
}

static bool write_sheet_update(struct viewer *viewer, int64_t now_us, struct buffer *update)
{
    if (sheet_due_us(viewer) > now_us)
        return false;
    update_begin(update, (struct update_header){.number = viewer->rate.sent + 1,
                                                .sheet = viewer->feed->sheet,
                                                .tick = viewer->feed->tick,
                                                .shown = viewer->shown});
    struct encoder_result result = add_patches(viewer, now_us, update);

    // An update without patches still goes if its header has news.
    bool exact = is_exact(viewer);
    bool newly_exact = exact && !viewer->exact_sent;
    bool newly_shown = viewer->shown != viewer->shown_sent && (exact || !result.held_back);
    if (update->size == UPDATE_HEADER_BYTES && !newly_exact && !newly_shown) {
        buffer_free(update);
        return false;
    }
    if (exact)
        update_set_exact(update);
    viewer->exact_sent = exact;
    viewer->shown_sent = viewer->shown;
    viewer->stroke = (struct tile_span){0};
    rate_control_record_sent(&viewer->rate, update->size, result.wanted_more, now_us);
    return true;
}

static void write_thumbnail_update(struct viewer *viewer, int64_t now_us, struct buffer *update)
{
    const struct feed *feed = overview_next(&viewer->overview, now_us);
    update_begin(update, (struct update_header){.number = viewer->rate.sent + 1,
                                                .sheet = feed->sheet,
                                                .tick = feed->tick,
                                                .thumbnail = true});
    update_add_whole_picture(update, UPDATE_CODEC_JPEG, feed->width, feed->height, feed->thumbnail);
    rate_control_record_sent(&viewer->rate, update->size, overview_due_us(&viewer->overview) <= now_us,
                             now_us);
}

// When both are due, the sheet and the thumbnails alternate.
bool viewer_write_update(struct viewer *viewer, int64_t now_us, struct buffer *update)
{
    bool thumbnail_is_due = thumbnail_due_us(viewer) <= now_us;
    if (!(viewer->thumbnail_is_next && thumbnail_is_due) && write_sheet_update(viewer, now_us, update)) {
        viewer->thumbnail_is_next = true;
        return true;
    }
    if (thumbnail_is_due) {
        write_thumbnail_update(viewer, now_us, update);
        viewer->thumbnail_is_next = false;
    }
    return thumbnail_is_due;
}
