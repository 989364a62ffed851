// A Gaussian hump of water: a drop as it lands, or the hollow under a boat.
#pragma once

#include <stdbool.h>

#include "compute/kernel.h"

struct hump {
    float x, y, sigma; // cells
    float peak;
    bool zero_mean; // it has a moat that holds as much as its peak, so it leaves the mean level alone
};

// The stamp for a kernel that takes a HUMP. `sheet` is where the sheet lies in its field. If the sheet is
// periodic, what overhangs one edge comes in at the other.
struct compute_stamp hump_stamp(struct hump hump, struct compute_box sheet, bool periodic);
