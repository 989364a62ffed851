// Writes a sheet's picture track. Now and then it sweeps up the tiles that have changed, a few at a time, and
// stores those that look different. The more bytes a sweep takes, the longer until the next, so the track has
// a bounded rate whatever is painted. Each sweep also renews some old tiles, which bounds how far back a
// reader must look.
//
// recorder_write and recorder_destroy may run on one other thread, in the order of the frames.
#pragma once

#include "sheet/sheet.h"
#include "store/write_queue.h"
#include "stream/frame.h"

struct recorder;

// At first every tile counts as changed.
struct recorder *recorder_create(const struct sheet *sheet);
// Takes a `struct recorder`, so that it can be a worker's job.
void recorder_destroy(void *argument);

void recorder_note_damage(struct recorder *recorder, const uint8_t *tiles);
void recorder_forget_damage(struct recorder *recorder);

// When recorder_plan may next have something, on the clock that it is given; CLOCK_NEVER without damage.
int64_t recorder_due_us(const struct recorder *recorder);
// A frame to be shaded and then written, or NULL.
struct frame *recorder_plan(struct recorder *recorder, uint32_t tick, int64_t now_us);
// The next frame, due or not, with its pixels. NULL once the track lacks nothing.
// No shading may be under way.
struct frame *recorder_shade_now(struct recorder *recorder, struct sheet *sheet);
// Encodes the frame, submits it and destroys it.
void recorder_write(struct recorder *recorder, struct frame *frame, struct write_queue *write_queue,
                    uint32_t branch);
