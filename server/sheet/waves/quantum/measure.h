// What the instruments read from a particle, into the dials (sheet/waves/instruments.h).
#pragma once

#include "sheet/waves/quantum/transmission.h"

// Adds to DIAL_GATHERED the probability that crosses the screen in the `elapsed` time.
void observe_screen(struct particle *particle, const struct object *screen, float elapsed,
                    struct compute_field *dials);

// Fills in DIAL_TOTALS. The density must be up to date. Without a boundary, nothing is transmitted.
void observe_totals(struct particle *particle, struct packet packet, enum edge edge,
                    const struct boundary *boundary, struct compute_field *dials);
