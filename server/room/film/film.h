// Pictures in, an MP4 that phones play out: H.264 in yuv420p, of even size and at most full HD, with its
// index first. The encoder is ffmpeg, run as a program at the priority of the thread that starts it.
// Every call blocks, and a film belongs to one thread.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "sheet/picture.h"

enum { FILM_FRAMES_PER_S = 30 };

struct film;

// Asked several times a second while ffmpeg keeps the film waiting. Failing, it ends the wait. Optional.
struct film_watch {
    bool (*goes_on)(void *context, struct error *error);
    void *context;
};

// `file` is empty and seekable, and stays the caller's. It need not have a name: ffmpeg never sees one.
// NULL on error, such as a machine without ffmpeg.
struct film *film_start(FILE *file, int width, int height, struct film_watch watch, struct error *error);
// The picture has the size given at the start. After a failure, only film_abandon may follow.
bool film_add(struct film *film, struct picture picture, struct error *error);
// Both release the film. Unless film_finish succeeds, what the file holds is of no use.
bool film_finish(struct film *film, struct error *error);
// Accepts NULL.
void film_abandon(struct film *film);
