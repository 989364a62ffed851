#include "stream/viewer.h"

#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "stream/update.h"

void viewer_init(struct viewer *viewer, uint64_t connection, int64_t now_us)
{
    *viewer = (struct viewer){.connection = connection};
    pace_init(&viewer->pace, now_us);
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
        viewer->view = (struct view){{0, 0, feed->columns, feed->rows}, 1, .lavish = viewer->view.lavish};
    } else {
        overview_clear(&viewer->overview);
    }
}

void viewer_set_view(struct viewer *viewer, struct view view)
{
    viewer->view = view;
    viewer->log_scan_us = 0;
    viewer->asked_kbit = view.kbit_per_s;
    viewer_ration(viewer, viewer->rate_cap_kbit);
}

void viewer_ration(struct viewer *viewer, int kbit_per_s)
{
    viewer->rate_cap_kbit = kbit_per_s;
    bool rationed = kbit_per_s > 0 && (viewer->asked_kbit == 0 || kbit_per_s < viewer->asked_kbit);
    pace_cap(&viewer->pace, rationed ? kbit_per_s : viewer->asked_kbit);
}

bool viewer_take_frame(struct viewer *viewer)
{
    bool was_content = viewer->log_scan_us > viewer->surveyed_us;
    viewer->log_scan_us = 0;
    return was_content || viewer->feed->moves_everywhere;
}

void viewer_take_mark(struct viewer *viewer, const struct frame_stroke *mark)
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
    return (struct reel_wish){viewer->view.scale, viewer->pace.bytes_per_s, viewer->view.lavish};
}

static int64_t log_scan_due_us(const struct viewer *viewer)
{
    int64_t due_us = MAX(viewer->log_scan_us, viewer->surveyed_us + pace_gap_us(&viewer->pace));
    return MAX(due_us, pace_ready_us(&viewer->pace));
}

static int64_t frame_due_us(const struct viewer *viewer)
{
    return MAX(reel_due_us(&viewer->reel, viewer->feed, wish_of(viewer)), pace_ready_us(&viewer->pace));
}

// A painter's own stroke goes between the regular updates, unless those are already being kept waiting.
static int64_t sheet_due_us(const struct viewer *viewer)
{
    if (!viewer->feed)
        return CLOCK_NEVER;
    if (viewer->feed->moves_everywhere)
        return MIN(log_scan_due_us(viewer), frame_due_us(viewer));
    return is_painting(viewer) && pace_may_hurry(&viewer->pace) ? 0 : log_scan_due_us(viewer);
}

static int64_t thumbnail_due_us(const struct viewer *viewer)
{
    return MAX(overview_due_us(&viewer->overview), pace_ready_us(&viewer->pace));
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
    return (struct cell_span){MAX(all.left, (int)(view->sight.left / MOSAIC_CELL)),
                              MAX(all.top, (int)(view->sight.top / MOSAIC_CELL)),
                              MIN(all.right, (int)ceil(view->sight.right / MOSAIC_CELL)),
                              MIN(all.bottom, (int)ceil(view->sight.bottom / MOSAIC_CELL))};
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
                              viewer->pace.bytes_per_s, limiter};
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
    size_t limiter = log_scans ? pace_rate_limiter(&viewer->pace, now_us) : 0;
    struct update_header header = {false,      viewer->pace.sent + 1, feed->sheet,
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
        update_mark_exact(message);
    viewer->exact_sent = exact;
    viewer->shown_sent = viewer->shown;
    viewer->stroke = (struct tile_span){0};
    pace_send(&viewer->pace, message->size, wanted_more, now_us);
    return true;
}

static void serve_thumbnail(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us,
                            struct buffer *message)
{
    const struct feed *feed = overview_take_turn(&viewer->overview, writer, now_us);
    update_begin(message, (struct update_header){false, viewer->pace.sent + 1, feed->sheet, feed->tick,
                                                 .thumbnail = true});
    update_add_whole(message, feed->width, feed->height, feed->thumbnail);
    pace_send(&viewer->pace, message->size, overview_due_us(&viewer->overview) <= now_us, now_us);
}

// When both want to go, the sheet and the thumbnails take turns.
bool viewer_serve(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us, struct buffer *message)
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
