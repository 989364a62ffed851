#include "stream/viewer.h"

#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "stream/update.h"

void viewer_init(struct viewer *viewer, uint64_t connection, int64_t now_us)
{
    *viewer = (struct viewer){.connection = connection};
    rate_control_init(&viewer->rate, now_us);
}

void viewer_watch(struct viewer *viewer, struct feed *feed)
{
    ledger_close(&viewer->ledger);
    viewer->feed = feed;
    viewer->reel = (struct reel){.rung = FEED_RUNGS / 2};
    viewer->stroke = (struct tile_span){0};
    viewer->exact_sent = false;
    viewer->log_scan_us = 0;
    if (feed) {
        ledger_open(&viewer->ledger, feed);
        viewer->view =
            (struct view){{0, 0, feed->columns, feed->rows}, 1, .full_rate = viewer->view.full_rate};
    } else {
        overview_clear(&viewer->overview);
    }
}

void viewer_set_view(struct viewer *viewer, struct view view)
{
    viewer->view = view;
    viewer->log_scan_us = 0;
    viewer->asked_kbit = view.kbit_per_s;
    viewer_set_rate_cap(viewer, viewer->rate_cap_kbit);
}

void viewer_set_rate_cap(struct viewer *viewer, int kbit_per_s)
{
    viewer->rate_cap_kbit = kbit_per_s;
    bool rationed = kbit_per_s > 0 && (viewer->asked_kbit == 0 || kbit_per_s < viewer->asked_kbit);
    rate_control_set_cap(&viewer->rate, rationed ? kbit_per_s : viewer->asked_kbit);
}

bool viewer_take_frame(struct viewer *viewer)
{
    bool was_content = viewer->log_scan_us > viewer->surveyed_us;
    viewer->log_scan_us = 0;
    return was_content || viewer->feed->moves_everywhere;
}

void viewer_take_stroke(struct viewer *viewer, const struct frame_stroke *mark)
{
    struct tile_span old = viewer->stroke, new = mark->span;
    if (mark->shown > viewer->shown)
        viewer->shown = mark->shown;
    if (old.left >= old.right)
        viewer->stroke = new;
    else if (new.left < new.right)
        viewer->stroke = (struct tile_span){MIN(old.left, new.left), MIN(old.top, new.top),
                                            MAX(old.right, new.right), MAX(old.bottom, new.bottom)};
}

static bool is_painting(const struct viewer *viewer)
{
    return viewer->shown != viewer->shown_sent;
}

static struct reel_wish wish_of(const struct viewer *viewer)
{
    return (struct reel_wish){viewer->view.scale, viewer->rate.bytes_per_s, viewer->view.full_rate};
}

static int64_t log_scan_due_us(const struct viewer *viewer)
{
    int64_t due_us = MAX(viewer->log_scan_us, viewer->surveyed_us + rate_control_interval_us(&viewer->rate));
    return MAX(due_us, rate_control_ready_us(&viewer->rate));
}

static int64_t frame_due_us(const struct viewer *viewer)
{
    return MAX(reel_due_us(&viewer->reel, viewer->feed, wish_of(viewer)),
               rate_control_ready_us(&viewer->rate));
}

// A painter's own stroke goes between the regular updates, unless those are already being kept waiting.
static int64_t sheet_due_us(const struct viewer *viewer)
{
    if (!viewer->feed)
        return CLOCK_NEVER;
    if (viewer->feed->moves_everywhere)
        return MIN(log_scan_due_us(viewer), frame_due_us(viewer));
    return is_painting(viewer) && rate_control_may_send_early(&viewer->rate) ? 0 : log_scan_due_us(viewer);
}

static int64_t thumbnail_due_us(const struct viewer *viewer)
{
    return MAX(overview_due_us(&viewer->overview), rate_control_ready_us(&viewer->rate));
}

int64_t viewer_due_us(const struct viewer *viewer)
{
    return MIN(sheet_due_us(viewer), thumbnail_due_us(viewer));
}

// Detail that the screen cannot show is not worth its bytes while it moves.
static int finest_useful(const struct viewer *viewer)
{
    return viewer->view.scale > 0.5 ? 0 : viewer->view.scale > 0.25 ? 2 : 3;
}

static struct cell_span cells_of(struct tile_span span)
{
    return (struct cell_span){span.left * FEED_CELLS_A_TILE, span.top * FEED_CELLS_A_TILE,
                              span.right * FEED_CELLS_A_TILE, span.bottom * FEED_CELLS_A_TILE};
}

// The tiles at the edges of a view are partly out of sight.
static struct cell_span cells_in_sight(const struct view *view)
{
    struct cell_span all = cells_of(view->span);
    if (view->sight.left >= view->sight.right)
        return all;
    return (struct cell_span){MAX(all.left, (int)(view->sight.left / JPEG_CELL_SIDE)),
                              MAX(all.top, (int)(view->sight.top / JPEG_CELL_SIDE)),
                              MIN(all.right, (int)ceil(view->sight.right / JPEG_CELL_SIDE)),
                              MIN(all.bottom, (int)ceil(view->sight.bottom / JPEG_CELL_SIDE))};
}

// These three add patches, and return whether more bytes would have bought more. With no rate limiter they
// leave out all that can wait.
static bool add_tiles(struct viewer *viewer, size_t limiter, int64_t now_us, struct buffer *message)
{
    if (limiter == 0)
        return false;
    viewer->surveyed_us = now_us;
    viewer->log_scan_us = ledger_add_tiles(&viewer->ledger, viewer->view.span, limiter, now_us, message);
    return viewer->log_scan_us <= now_us;
}

static bool add_ink(struct viewer *viewer, size_t limiter, int64_t now_us, struct buffer *message)
{
    struct mending mending = {cells_in_sight(&viewer->view), cells_of(viewer->stroke), finest_useful(viewer),
                              viewer->rate.bytes_per_s, limiter};
    bool wanted_more = ledger_add_cells(&viewer->ledger, mending, message);
    if (!wanted_more)
        return add_tiles(viewer, limiter, now_us, message);
    viewer->surveyed_us = viewer->log_scan_us = now_us;
    return true;
}

static bool add_waves(struct viewer *viewer, struct jpeg_writer *writer, size_t limiter, int64_t now_us,
                      struct buffer *message)
{
    if (frame_due_us(viewer) > now_us)
        return add_tiles(viewer, limiter, now_us, message);
    ledger_forget_tiles(&viewer->ledger);
    viewer->log_scan_us = now_us;
    return reel_add_frame(&viewer->reel, viewer->feed, wish_of(viewer), writer, now_us, message);
}

static bool serve_sheet(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us,
                        struct buffer *message)
{
    const struct feed *feed = viewer->feed;
    if (sheet_due_us(viewer) > now_us)
        return false;
    bool log_scans = log_scan_due_us(viewer) <= now_us;
    size_t limiter = log_scans ? rate_control_budget(&viewer->rate, now_us) : 0;
    struct update_header header = {false,      viewer->rate.sent + 1, feed->sheet,
                                   feed->tick, viewer->shown,         false};
    update_begin(message, header);
    bool wanted_more = feed->moves_everywhere ? add_waves(viewer, writer, limiter, now_us, message)
                                              : add_ink(viewer, limiter, now_us, message);
    bool exact = ledger_is_exact(&viewer->ledger, viewer->view.span);
    bool lacks_frame = feed->moves_everywhere && viewer->reel.version != feed->version && !exact;
    if (message->size == UPDATE_HEADER_BYTES && (lacks_frame || !is_painting(viewer)) &&
        (!exact || viewer->exact_sent)) {
        buffer_free(message);
        return false;
    }
    if (exact)
        update_set_exact(message);
    viewer->exact_sent = exact;
    viewer->shown_sent = viewer->shown;
    viewer->stroke = (struct tile_span){0};
    rate_control_record_sent(&viewer->rate, message->size, wanted_more, now_us);
    return true;
}

static void serve_thumbnail(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us,
                            struct buffer *message)
{
    const struct feed *feed = overview_next(&viewer->overview, writer, now_us);
    update_begin(message, (struct update_header){false, viewer->rate.sent + 1, feed->sheet, feed->tick,
                                                 .thumbnail = true});
    update_add_whole_jpeg(message, feed->width, feed->height, feed->thumbnail);
    rate_control_record_sent(&viewer->rate, message->size, overview_due_us(&viewer->overview) <= now_us,
                             now_us);
}

// When both want to go, the sheet and the thumbnails take turns.
bool viewer_write_update(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us,
                         struct buffer *message)
{
    bool thumbnail_is_due = thumbnail_due_us(viewer) <= now_us;
    if (!(viewer->thumbnails_turn && thumbnail_is_due) && serve_sheet(viewer, writer, now_us, message)) {
        viewer->thumbnails_turn = true;
        return true;
    }
    if (thumbnail_is_due) {
        serve_thumbnail(viewer, writer, now_us, message);
        viewer->thumbnails_turn = false;
    }
    return thumbnail_is_due;
}
