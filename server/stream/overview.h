// The thumbnails that one viewer gets beside its own sheet. Each feed's is encoded once for all viewers.
#pragma once

#include "stream/feed.h"

struct overview { // zeroed, it shows nothing
    struct overview_entry *entries;
    int count, next;            // entries are served round-robin
    struct jpeg_writer *writer; // made with the first entry
};

void overview_add(struct overview *overview, struct feed *feed);
// Does nothing if the feed is not in the overview.
void overview_remove(struct overview *overview, const struct feed *feed);
void overview_clear(struct overview *overview);

// When a thumbnail will next be worth sending, unless a feed changes first.
int64_t overview_due_us(const struct overview *overview);
// The feed whose turn it is, with its thumbnail brought up to date. Call it only when one is due.
const struct feed *overview_next(struct overview *overview, int64_t now_us);

// On any thread. Appends a thumbnail for an overview of so many sheets, and returns how many pixels it has.
int overview_write_thumbnail(struct jpeg_writer *writer, struct picture picture, int sheet_count,
                             struct buffer *jpeg);
