// Random strokes for a benchmark's painter.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

struct area {
    int x, y, width, height;
};

enum stroke_style {
    // The pen is down 60% of the time, at 100 to 350 px/s. 40% of the strokes are a brush of pale paint. The
    // rest are
    // pens, one in five of them black: more would turn the sheet black.
    STROKES_CALM,
    STROKES_PEN,   // the same, but all are pens
    STROKES_WILD,  // a loaded brush of the default size, at 1,000 to 2,000 px/s without a pause
    STROKES_BROAD, // the same with the largest brush
};

struct stroke_generator {
    enum stroke_style style;
    struct area area;
    uint64_t random; // any seed
    bool down, black;
    double x, y, heading, speed;
    int64_t stroke_us, change_us; // when this stroke began, and when the next stroke or rest will
};

// The event of a sample taken `step_us` after the last. NULL while it rests.
json_t *stroke_generator_next(struct stroke_generator *generator, int64_t now_us, int64_t step_us);
