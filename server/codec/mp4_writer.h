// Writes pictures as an MP4 file that phones can play: H.264 in yuv420p, of even size and at most full HD,
// with its index first. The encoder is ffmpeg, run as a program at the priority of the thread that starts it.
// Every call blocks, and a writer belongs to one thread.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "sheet/picture.h"

enum { MP4_FRAMES_PER_S = 30 };

struct mp4_writer;

// Called several times a second while the writer waits for ffmpeg. Returning false ends the wait. Optional.
struct mp4_monitor {
    bool (*should_continue)(void *context, struct error *error);
    void *context;
};

// `file` is empty and seekable, and stays the caller's. It need not have a name: ffmpeg never sees one.
// NULL on error, such as a machine without ffmpeg.
struct mp4_writer *mp4_writer_start(FILE *file, int width, int height, struct mp4_monitor monitor,
                                    struct error *error);
// The picture has the size given at the start. After a failure, only mp4_writer_abandon may follow.
bool mp4_writer_add(struct mp4_writer *writer, struct picture picture, struct error *error);
// Both free the writer. Unless mp4_writer_finish succeeds, what the file holds is of no use.
bool mp4_writer_finish(struct mp4_writer *writer, struct error *error);
// Accepts NULL.
void mp4_writer_abandon(struct mp4_writer *writer);
