// Writes pictures as an MP4 file that phones can play: H.264 in yuv420p, of even size and at most full HD,
// with its index first. Every call blocks, and a writer belongs to one thread.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "codec/h264.h"

struct mp4_writer;

// `file` is empty, seekable and open for reading too, and stays the caller's. NULL on error.
struct mp4_writer *mp4_writer_start(FILE *file, int width, int height, struct error *error);
// The picture has the size given at the start. After a failure, only mp4_writer_abandon may follow.
bool mp4_writer_add(struct mp4_writer *writer, struct picture picture, struct error *error);
// There must be a picture by now. Both free the writer, and unless mp4_writer_finish succeeds, what the file
// holds is of no use.
bool mp4_writer_finish(struct mp4_writer *writer, struct error *error);
// Accepts NULL.
void mp4_writer_abandon(struct mp4_writer *writer);
