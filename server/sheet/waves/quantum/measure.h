// What the instruments read from a particle, into the instrument data (sheet/waves/instruments.h).
#pragma once

#include "sheet/waves/quantum/transmission.h"

// Adds to ROW_GATHERED the probability that crosses the screen in the `elapsed` time.
void measure_screen(struct quantum_solver *solver, const struct object *screen, float elapsed,
                    struct compute_field *instrument_data);

// Fills in ROW_TOTALS. The density must be up to date. Without a boundary, nothing is transmitted.
void measure_totals(struct quantum_solver *solver, struct packet packet, enum edge edge,
                    const struct transmission_boundary *boundary, struct compute_field *instrument_data);
