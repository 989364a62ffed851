// What one viewer holds of a feed, and the patches that best mend it for their bytes.
#pragma once

#include "stream/feed.h"

struct ledger {
    struct feed *feed;
    struct held_cell *cells;
    uint32_t *exact_versions; // for each tile, the version that it holds exactly, or 0
    unsigned prefixes;        // a bit for each grade whose tables it has
    int quality;              // at which cells go
    float level;              // the running mean of the grades that would have suited
};

void ledger_open(struct ledger *ledger, struct feed *feed);
// Accepts a zeroed ledger, and leaves one.
void ledger_close(struct ledger *ledger);

// Like a tile_span.
struct cell_span {
    int left, top, right, bottom;
};

struct mending {
    struct cell_span view;
    struct cell_span stroke; // under the viewer's own pen: what has changed there goes whatever it costs
    int finest_grade;
    double bytes_per_s;
    size_t limiter; // for all but the stroke; with 0 nothing else is looked at
};

// Adds the cells that are most wrong to an update, at the finest grade that would keep up. Returns whether
// more bytes would have bought more.
bool ledger_add_cells(struct ledger *ledger, struct mending mending, struct buffer *message);

// Adds exact copies of tiles that have come to rest, until the message has `limiter` bytes. Returns when
// there will be another to add: no later than now if some were left, and CLOCK_NEVER if there is none in
// view.
int64_t ledger_add_tiles(struct ledger *ledger, struct tile_span view, size_t limiter, int64_t now_us,
                         struct buffer *message);
// Whether the view equals the sheet.
bool ledger_is_exact(const struct ledger *ledger, struct tile_span view);
// A whole picture has been drawn over everything.
void ledger_forget_tiles(struct ledger *ledger);
