// Writes a sheet's track. It works in sweeps: each shades the tiles that have changed, a few at a time, and
// stores those that look different. The more bytes a sweep takes, the longer until the next, so the track has
// a bounded rate whatever is painted. Each sweep also stores some unchanged tiles again, which bounds how far
// back a reader must look.
//
// track_writer_write and track_writer_destroy may run on one other thread, in the order of the frames.
#pragma once

#include "sheet/sheet.h"
#include "store/write_queue.h"
#include "stream/frame.h"

struct track_writer;

// At first every tile counts as changed.
struct track_writer *track_writer_create(const struct sheet *sheet);
// Takes a `struct track_writer`, so that it can be posted to a worker.
void track_writer_destroy(void *argument);

void track_writer_note_damage(struct track_writer *writer, const uint8_t *tiles);
void track_writer_forget_damage(struct track_writer *writer);

// Whether it has submitted all that it has been told of.
bool track_writer_is_current(const struct track_writer *writer);
// When track_writer_plan may next have something, on the clock that it is given; CLOCK_NEVER without damage.
int64_t track_writer_due_us(const struct track_writer *writer);
// A frame to be shaded and then written, or NULL.
struct frame *track_writer_plan(struct track_writer *writer, uint32_t tick, int64_t now_us);
// The next frame, due or not, with its pixels. NULL once the track lacks nothing.
// No shading may be under way.
struct frame *track_writer_shade_now(struct track_writer *writer, struct sheet *sheet);
// Encodes the frame, submits it and destroys it.
void track_writer_write(struct track_writer *writer, struct frame *frame, struct write_queue *write_queue,
                        uint32_t branch);
