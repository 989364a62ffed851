// The sample painting that a fresh sheet offers: a log built into the binary, dealt out a tick at a time.
#pragma once

#include "sheet/kind.h"

struct demo;

bool demo_suits(const struct sheet_spec *spec);
// The demo must suit the spec.
struct demo *demo_create(const struct sheet_spec *spec, uint32_t first_tick);
void demo_destroy(struct demo *demo);
// Gives the next event that is due by that tick, if there is one.
bool demo_next(struct demo *demo, uint32_t tick, struct event *event);
bool demo_is_over(const struct demo *demo);
