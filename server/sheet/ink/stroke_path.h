// The path of one stroke: from a painter's samples to short straight segments of a smooth, tapering line.
// It looks at no later sample and at no clock, so the same samples give the same segments however they
// arrive.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sheet/ink/segment.h"

enum { PATH_MAX_SEGMENTS = 16 }; // from one sample

struct ink_sample {
    float x, y; // sheet pixels
    float pressure;
    float ms;             // since the stroke began
    float lean_x, lean_y; // where a stylus's far end points, as a unit vector's part along the sheet
};

// Saved through its table in records.c.
struct stroke_path {
    int32_t tool;           // in INK_TOOLS
    float scale;            // of the tool
    float unit;             // the sheet's height over 1080
    struct ink_sample last; // as given
    float pressure, speed;  // smoothed; speed is negative until it is known
    float untimed_length;   // travelled since `ms` last changed
    float travelled;
    float heading_x, heading_y;           // of the curve at the last sample
    float chord_x, chord_y, chord_length; // from the sample before that: a unit vector, and pixels
    float rest_x, rest_y, rest_since_ms;  // where and when the tool last came to a halt
};

// Starts a stroke and returns its first dot. If `small_first_dot`, the dot is small until a second sample, or
// the end of the stroke, shows that the pressure was no spike.
struct stroke_segment stroke_path_begin(struct stroke_path *path, int32_t tool, float size, int sheet_height,
                                        struct ink_sample sample, bool small_first_dot);

// Extends the line all the way to the sample. Returns the number of segments.
size_t stroke_path_extend(struct stroke_path *path, struct ink_sample sample,
                          struct stroke_segment segments[PATH_MAX_SEGMENTS]);

// The segment for the latest `ms` of a tool that has rested at its last sample for `rested_ms`.
struct stroke_segment stroke_path_rest(const struct stroke_path *path, float rested_ms, float ms);

// The tool's radius at an ordinary pressure.
float stroke_path_usual_radius(const struct stroke_path *path);
