// The signal of a ripple tank's source: its frequency and phase, its fading in and out, and its pulses.
//
// A source without a frequency takes its phase from `travelled`, which is how far waves have gone since the
// water was calm, in cells. One with a frequency counts its own cycles, so that its phase never jumps, and
// keeps in step with the others of that frequency.
#pragma once

#include <stddef.h>

#include "sheet/waves/object.h"

// In cells, where the index is 1. The grid cannot carry shorter waves, and a source of longer ones would fill
// the tank. A source whose frequency gives a wavelength outside these fades out.
enum { SOURCE_SHORTEST_WAVELENGTH = 6, SOURCE_LONGEST_WAVELENGTH = 400 };

// The wavelength that it sends where the index is 1, which is always close to that range or within it.
// `speed` is in cells a step.
float source_wavelength(const struct object *source, float speed);

// Carries the phase across an event that gives a source a frequency, or takes it away.
void source_signal_retune(struct object *source, const struct object *old, double travelled);

// For calm water: the source fades in again, from a phase of zero.
void source_signal_restart(struct object *source);

// Sends a pulse, after any that is under way.
void source_signal_add_pulse(struct object *source);

// Brings the sources of each frequency closer in phase. Call it once a step, before any of them steps.
void source_signal_align(struct object *objects, size_t count);

// Moves the source on by one step, and returns its signal. That is from -1 to 1, plus any single pulse.
double source_signal_step(struct object *source, float speed, double travelled);
