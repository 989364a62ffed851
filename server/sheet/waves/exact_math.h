// Elementary functions in double precision, from + - * / alone. They feed a sheet's state, so they must give
// the same bits on every machine, which the C library's do not.
// Its sqrt, floor and fabs are exact, and may be used.
#pragma once

#define TURN_RADIANS 6.283185307179586476925

struct phasor {
    double re, im;
};

// The cosine and sine of an angle in turns. Exact at every quarter turn.
struct phasor exact_phasor(double turns);

// e^-x, for x >= 0.
double exact_decay(double x);

// For x >= 0.
double exact_tanh(double x);
