// The ripple tank's water: the fields of the wave equation, and the passes that step and stir them.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/edge.h"
#include "sheet/waves/gaussian.h"
#include "sheet/waves/object.h"

struct tank_settings {
    enum edge edge;
    float speed;   // cells a step
    float damping; // gamma, per step
};

// The sheet lies EDGE_BORDER cells inside each field. The margin is the absorbing layer, and under any other
// edge it is still.
struct tank {
    struct compute *compute;
    int width, height;
    struct compute_field *surface, *velocity, *memory_x, *memory_y, *medium, *walls; // the state
    struct compute_field *mean_surface, *mean_velocity; // the rest of it: for tank_level()
    struct compute_field *next_surface, *next_memory_x, *next_memory_y;
    struct compute_field *splash;  // drops on their way in; otherwise zero
    struct compute_field *planned; // a new medium on its way in
    struct compute_field *survey;  // where the medium is uniform: it only saves work
    bool surveyed;                 // false until the first step, since the medium may be loaded
    struct compute_field *profile; // of the absorbing layer
    float profiled_speed;
};

// Still, open water.
void tank_init(struct tank *tank, struct compute *compute, int width, int height);
void tank_free(struct tank *tank);

// Where the sheet lies in the fields.
struct compute_box tank_sheet(const struct tank *tank);

// Does now what the next step would do first, and what may not be part of a sweep.
void tank_prepare(struct tank *tank, const struct tank_settings *settings);
// Unless the edge is periodic, this and tank_level() may be part of a sweep.
void tank_step(struct tank *tank, const struct tank_settings *settings);

// Draws the slow mean of the height and of the velocity towards zero, and leaves waves as they are. Call it
// once in this many steps: less than the shortest period, so that no wave can pass for a slow one.
enum { TANK_LEVEL_INTERVAL = 7 };
void tank_level(struct tank *tank);

// The water under the hump starts at rest.
void tank_drop(struct tank *tank, const struct tank_settings *settings, struct hump hump);

// Replaces all walls and regions with those among the objects.
void tank_rebuild(struct tank *tank, const struct object *objects, size_t count);

// Stills all the water, or just the margin.
void tank_calm(struct tank *tank);
void tank_calm_margin(struct tank *tank);
