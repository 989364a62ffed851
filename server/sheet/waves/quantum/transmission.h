// The line past which a packet counts as transmitted.
#pragma once

#include "sheet/waves/quantum/solver.h"
#include "sheet/waves/scene.h"

struct transmission_boundary {
    struct point through;
    struct phasor facing; // away from where the packet starts
    int32_t barrier;      // the id of the potential that it touches, or 0
};

// The far side of the last potential ahead of the packet; or with none ahead, the centre of the section.
struct transmission_boundary transmission_boundary_find(const struct scene *scene,
                                                        const struct object *section, struct packet packet);
