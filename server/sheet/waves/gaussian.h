// A Gaussian to add to a field: a drop as it lands, or the hollow under a boat.
#pragma once

#include <stdbool.h>

#include "compute/kernel.h"

struct gaussian {
    float x, y, sigma; // cells
    float peak;
    bool zero_mean; // a trough round the peak cancels its volume, so the mean level stays
};

// The stamp for a kernel that takes a GAUSSIAN. `sheet` is where the sheet lies in its field. If the sheet is
// periodic, what overhangs one edge comes in at the other.
struct compute_stamp gaussian_stamp(struct gaussian gaussian, struct compute_box sheet, bool periodic);
