// A sheet as a room holds it: with a clock, the events not yet saved, and the feed that its viewers watch.
#pragma once

#include "room/services.h"
#include "sheet/sheet.h"
#include "store/room_file.h"

struct easel {
    struct sheet_record record;
    struct sheet *sheet;
    struct feed *feed;
    struct easel *next; // in its room

    bool awake;
    int64_t tick_us; // awake, when the next step is due; asleep, when it fell asleep
    bool mid_tick;   // events have been applied at this tick, so a snapshot would not fall between steps
    bool fresh;      // nothing has ever happened to it

    struct batch_record batch;
    uint32_t checkpoint_tick;
    int64_t checkpoint_us;

    uint8_t *stale;        // tiles that the feed has not seen as they are now
    struct frame *shading; // the frame that is on its way from the GPU
    int64_t full_frame_us; // when every stale tile in view was last shaded
    int64_t frame_us;      // when to look again for something to shade
    int64_t cursors_us;    // when cursors were last sent
    bool cursors_moved, status_changed;

    struct demo *demo; // NULL unless it is playing
    struct hand *demo_hand;
};

// A blank sheet, asleep. NULL on error.
struct easel *easel_create(struct services *services, const struct sheet_record *record, struct error *error);
// Brings a blank one to where its file left off: the checkpoint, then the events since. If the checkpoint is
// damaged, the whole log serves instead.
bool easel_restore(struct easel *easel, struct services *services, struct room_file *file,
                   struct error *error);
// Nobody may be watching.
void easel_destroy(struct easel *easel, struct services *services);

// Starts the clock. A sheet that was at rest jumps ahead by the time that has passed, ten seconds at most.
void easel_wake(struct easel *easel, int64_t now_us);
// Wakes the sheet, stamps the event with its tick, applies it and logs it. A refused event leaves no trace.
bool easel_apply(struct easel *easel, struct event *event, int64_t now_us, struct error *error);
// Takes the step that is due. A late clock loses time rather than hurrying to catch up.
void easel_step(struct easel *easel, struct services *services, int64_t now_us);
// Steps early if that is what it takes to be between steps.
void easel_finish_tick(struct easel *easel, struct services *services, int64_t now_us);
