// The hits on a quantum screen. Each part of the screen is a Poisson process of its own, drawn from the seed,
// whose clock is the probability that the part has gathered. So hits come one at a time with true counting
// noise, and yet they are a pure function of the state, however often or seldom anyone looks.
#pragma once

#include <stdint.h>

#include "sheet/waves/instruments.h"

// A cache, so that counting need not start again each time. Zeroed, it is ready.
struct detector {
    uint32_t hits[SCREEN_SAMPLES];
    double last_hit[SCREEN_SAMPLES]; // how many hits were expected when it came
};

// Brings `hits` up to date, for a screen that expects `per_packet` of them from a probability of 1.
void detector_count(struct detector *detector, uint32_t seed, const float *gathered, double per_packet);
