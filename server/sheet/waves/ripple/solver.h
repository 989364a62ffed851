// The ripple tank's finite-difference solver: the fields of the wave equation, and the passes over them.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/edge.h"
#include "sheet/waves/gaussian.h"
#include "sheet/waves/object.h"

struct ripple_settings {
    enum edge edge;
    float speed;   // cells a step
    float damping; // gamma, per step
};

// The sheet lies EDGE_BORDER cells inside each field. The margin is the absorbing layer, and under any other
// edge it is still.
struct ripple_solver {
    struct compute *compute;
    int width, height;
    struct compute_field *surface, *velocity, *memory_x, *memory_y, *medium, *walls; // the state
    struct compute_field *mean_surface, *mean_velocity; // also state, for ripple_solver_remove_drift()
    struct compute_field *next_surface, *next_memory_x, *next_memory_y;
    struct compute_field *new_drops;      // drops not yet merged into the surface; otherwise zero
    struct compute_field *new_medium;     // scratch, for ripple_solver_rebuild()
    struct compute_field *uniform_medium; // where the medium is uniform: it only saves work
    bool uniform_medium_known;            // false until the first step, since the medium may be loaded
    struct compute_field *profile;        // of the absorbing layer
    float profiled_speed;
};

// Still, open water.
void ripple_solver_init(struct ripple_solver *solver, struct compute *compute, int width, int height);
void ripple_solver_free(struct ripple_solver *solver);

// Where the sheet lies in the fields.
struct compute_box ripple_solver_sheet_box(const struct ripple_solver *solver);

// Does the preparation for the next step, which may not be part of a sweep.
void ripple_solver_prepare(struct ripple_solver *solver, const struct ripple_settings *settings);
// Unless the edge is periodic, this and ripple_solver_remove_drift() may be part of a sweep.
void ripple_solver_step(struct ripple_solver *solver, const struct ripple_settings *settings);

// Draws the slow mean of the height and of the velocity towards zero, and leaves waves as they are. Call it
// once in this many steps: less than the shortest period, so that no wave aliases to a slow one.
enum { RIPPLE_DRIFT_INTERVAL = 7 };
void ripple_solver_remove_drift(struct ripple_solver *solver);

// The water under the Gaussian starts at rest.
void ripple_solver_drop(struct ripple_solver *solver, const struct ripple_settings *settings,
                        struct gaussian gaussian);

// Replaces all walls and regions with those among the objects. Call it for each part from 0, until it
// returns true.
bool ripple_solver_rebuild(struct ripple_solver *solver, const struct object *objects, int count, int part);

// Zeroes all the water, or just the margin.
void ripple_solver_calm(struct ripple_solver *solver);
void ripple_solver_calm_margin(struct ripple_solver *solver);
