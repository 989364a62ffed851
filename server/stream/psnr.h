// Measures how much two pictures differ. For benchmarks and tests.
#pragma once

#include "sheet/picture.h"

// The mean squared error between two pictures of one size, in levels.
double picture_mse(struct picture a, struct picture b);
// The peak signal-to-noise ratio for that error.
double picture_psnr_db(double mse);
