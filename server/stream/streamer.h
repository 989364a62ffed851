// The thread that turns frames into each viewer's updates. No call here blocks.
#pragma once

#include "base/out_message.h"
#include "stream/feed.h"
#include "stream/link_stats.h"
#include "stream/view.h"

struct streamer;

struct streamer *streamer_start(struct sender sender);
// Every viewer must have left, and every feed been dropped.
void streamer_stop(struct streamer *streamer);

// From the simulation's thread. A feed belongs to the streamer from its first use; drop it once nobody
// watches it. Start on a tick's frames only while the feed's frames_waiting is 0.
void streamer_send_frame(struct streamer *streamer, struct feed *feed, struct frame *frame);
void streamer_drop_feed(struct streamer *streamer, struct feed *feed);
// Frees the picture of a feed that nobody watches. It stays in overviews, and may be used again.
void streamer_release_feed(struct streamer *streamer, struct feed *feed);
// Takes a JPEG, which overviews show until the feed has a whole picture again.
void streamer_set_thumbnail(struct streamer *streamer, struct feed *feed, struct buffer thumbnail);
// The result is valid until the viewer is removed.
const struct link_stats *streamer_add_viewer(struct streamer *streamer, uint64_t connection);
void streamer_remove_viewer(struct streamer *streamer, uint64_t connection);
// Adds a feed to the viewer's overview, until the feed is dropped.
void streamer_add_to_overview(struct streamer *streamer, uint64_t connection, struct feed *feed);
void streamer_clear_overview(struct streamer *streamer, uint64_t connection);
// Caps the viewer's rate, below whatever its view asks for. 0 removes the cap.
void streamer_set_rate_cap(struct streamer *streamer, uint64_t connection, int kbit_per_s);
// While video is withheld, the viewer gets JPEG, which takes less time to encode.
void streamer_withhold_video(struct streamer *streamer, uint64_t connection, bool withheld);
void streamer_watch(struct streamer *streamer, uint64_t connection, struct feed *feed);
void streamer_set_view(struct streamer *streamer, uint64_t connection, struct view view);

// From any thread. While the streamer is overloaded, take no more messages from clients: the rest of its
// queue is kept for the calls above, which cannot fail.
bool streamer_is_overloaded(struct streamer *streamer);
void streamer_acknowledge(struct streamer *streamer, uint64_t connection, uint32_t update);
// How many pixels have been encoded, up to each feed's last frame.
uint64_t streamer_encoded_pixels(const struct streamer *streamer);
