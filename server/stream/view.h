// The part of a sheet that one viewer's page shows, and what that page asks of the stream.
#pragma once

#include "stream/frame.h"

struct view {
    struct tile_span span;
    double scale;   // device pixels to a picture pixel
    int kbit_per_s; // the page's own cap; 0 is none
    bool full_rate; // a screen that everyone looks at, for which no frame is left out
    bool plays_video;
    bool is_local; // a presenter on the server's own machine, which takes the finest JPEG and extra frames
    struct {
        double left, top, right, bottom;
    } visible; // in the sheet's cells, which are an ink sheet's pixels. If empty, all of the span counts
};
