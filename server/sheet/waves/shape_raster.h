// Paints the shape of an object into a field.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/object.h"

// The sheet lies `margin` cells inside both fields. Whatever touches its edge runs on through the margin.
struct shape_raster {
    struct compute *compute;
    struct compute_field *values;
    struct compute_field *walls; // how walls look; may be NULL if none is painted
    int width, height, margin;
};

// Sets every value, and removes every wall.
void shape_raster_clear(const struct shape_raster *raster, float value);

// A wall takes whole cells. Anything else is blended in by how much of a cell it covers.
void shape_raster_draw(const struct shape_raster *raster, const struct object *object, float value);
