// The thread that turns frames into each viewer's updates. No call here blocks.
#pragma once

#include "base/outlet.h"
#include "stream/viewer.h"

struct streamer;

struct streamer *streamer_start(struct outlet outlet);
// Every viewer must have left, and every feed been dropped.
void streamer_stop(struct streamer *streamer);

// From the simulation's thread. A feed belongs to the streamer from its first use; drop it once nobody
// watches it. Start on a tick's frames only while the feed's frame_waiting is false.
void streamer_send_frame(struct streamer *streamer, struct feed *feed, struct frame *frame);
void streamer_drop_feed(struct streamer *streamer, struct feed *feed);
// A NULL feed means that the connection has gone.
void streamer_watch(struct streamer *streamer, uint64_t connection, struct feed *feed);
void streamer_set_view(struct streamer *streamer, uint64_t connection, struct view view);

// From any thread. While the streamer is crowded, take no more requests from clients: the rest of its queue
// is kept for the calls above, which cannot fail.
bool streamer_is_crowded(struct streamer *streamer);
void streamer_acknowledge(struct streamer *streamer, uint64_t connection, uint32_t update);
