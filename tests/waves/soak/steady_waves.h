// Figures read off a ripple sheet of the default size, whose waves are steady and of one frequency.
#pragma once

#include "check.h"

enum { WIDTH = 960, HEIGHT = 540, MIDDLE = 270 }; // the axis lies half a cell above row MIDDLE

// The amplitude and phase of every cell, from its height now and a step ago. Until the next call.
const double complex *phasors(struct check_run *run, double wavelength, double speed);

// The way that they travel round a place, in degrees.
double heading_at(const double complex *waves, int x, int y);

// How far below the axis the first dark or bright place in column `x` lies, beyond `from`.
double fringe_at(const double complex *waves, int x, int from, bool bright);
