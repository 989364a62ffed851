#include "sheet/ink/stroke_path.h"

#include "sheet/ink/maths.h"
#include "sheet/ink/tools.h"

// Lengths are pixels on a sheet 1080 high, unless they concern the sampling of the curve.
static const float SPEED_EASE_MS = 40;
static const float PRESSURE_EASE_MS = 8;
static const float PRESSURE_RISE_MS = 200; // nobody goes from nothing to full pressure between two samples
static const float REST_RADIUS = 2;        // a tool that stays within this is at rest
static const float POOL_AFTER_MS = 250;
static const float POOL_MS = 2500;        // a pen's blot grows for this long
static const float POOL_GROWTH = 1.6f;    // in radii
static const float FINEST_RADIUS = 0.45f; // sheet pixels; less would break up
static const float CORNER_COSINE = 0.1f;  // a sharper turn between two chords is a corner
static const float LONGEST_HANDLE = 90;   // sheet pixels; bounds the bulge between samples that are far apart
static const float SIDE_FROM = 0.55f, SIDE_FULLY = 0.87f; // leans of 33 and 60 degrees
static const float FLATNESS = 0.08f; // sheet pixels between the curve and its segments, for the finest tool

// A stylus leans a little in any hand, and that changes nothing.
static float side_of(struct ink_sample sample)
{
    float side =
        maths_unit((maths_length(sample.lean_x, sample.lean_y) - SIDE_FROM) / (SIDE_FULLY - SIDE_FROM));
    return side * side;
}

// Widths follow the sheet's height, except that the finest lines stay fine on a tall sheet.
static float width_unit(int32_t tool, float size, float unit)
{
    return tool_has(tool, TOOL_FINE) ? fminf(unit, 1) : maths_lerp(unit, fminf(unit, 1), maths_unit(-size));
}

static float scaled_radius(const struct stroke_path *path, struct tool_pose pose)
{
    pose.size = path->scale / width_unit(path->tool, 0, path->unit);
    return INK_TOOLS[path->tool].radius(pose) * path->scale;
}

float stroke_path_usual_radius(const struct stroke_path *path)
{
    return scaled_radius(path, (struct tool_pose){.pressure = 0.5f, .slowness = 1});
}

static float radius_of(const struct stroke_path *path, float pressure)
{
    float slowness = 1 / (1 + fmaxf(path->speed, 0) / (600 * path->unit));
    struct tool_pose pose = {.pressure = pressure, .slowness = slowness, .side = side_of(path->last)};
    return fmaxf(scaled_radius(path, pose), FINEST_RADIUS);
}

static struct stroke_segment dot(const struct stroke_path *path, float pressure)
{
    struct ink_disc disc = {path->last.x, path->last.y, radius_of(path, pressure)};
    return (struct stroke_segment){.from = disc,
                                   .to = disc,
                                   .pressure = pressure,
                                   .side = side_of(path->last),
                                   .travelled = path->travelled};
}

struct stroke_segment stroke_path_begin(struct stroke_path *path, int32_t tool, float size, int sheet_height,
                                        struct ink_sample sample, bool small_first_dot)
{
    float unit = (float)sheet_height / 1080;
    *path =
        (struct stroke_path){.tool = tool,
                             .scale = width_unit(tool, size, unit) * maths_setting_factor(size, 1.0f / 3, 3),
                             .unit = unit,
                             .last = sample,
                             .pressure = sample.pressure,
                             .speed = -1,
                             .rest_x = sample.x,
                             .rest_y = sample.y,
                             .rest_since_ms = sample.ms};
    return dot(path, small_first_dot ? 0.3f * sample.pressure : sample.pressure);
}

struct stroke_segment stroke_path_rest(const struct stroke_path *path, float rested_ms, float ms)
{
    struct stroke_segment segment = dot(path, path->pressure);
    float pooled_ms = fmaxf(rested_ms - POOL_AFTER_MS, 0);
    segment.ms = ms;
    segment.rest_ms = fminf(ms, pooled_ms);
    if (tool_has(path->tool, TOOL_BLOTS))
        segment.to.radius *= 1 + POOL_GROWTH * sqrtf(maths_unit(pooled_ms / POOL_MS));
    return segment;
}

static void smooth_speed(struct stroke_path *path, float length, float ms)
{
    path->untimed_length += length;
    if (ms <= 0)
        return;
    float speed = 1000 * path->untimed_length / ms;
    path->speed = path->speed < 0 ? speed : maths_lerp(path->speed, speed, ms / (ms + SPEED_EASE_MS));
    path->untimed_length = 0;
}

// Pressure may rise only so fast from the sample before, which removes a lone spike. Samples that share one
// `ms` are taken as they come.
static void smooth_pressure(struct stroke_path *path, float pressure, float ms)
{
    float limited = fminf(pressure, path->last.pressure + ms / PRESSURE_RISE_MS);
    path->pressure = ms > 0 ? maths_lerp(path->pressure, limited, ms / (ms + PRESSURE_EASE_MS)) : pressure;
}

struct vector {
    float x, y;
};

static struct vector towards(struct vector from, struct vector to, float share)
{
    struct vector v = {maths_lerp(from.x, to.x, share), maths_lerp(from.y, to.y, share)};
    float length = maths_length(v.x, v.y);
    return length > 1e-3f ? (struct vector){v.x / length, v.y / length} : to;
}

// The directions in which the curve leaves the last sample and reaches the next, `length` away along `chord`.
// The first continues the previous heading, and the second is the tangent of the circle through the last
// three samples.
static void choose_headings(const struct stroke_path *path, struct vector chord, float length,
                            struct vector headings[2])
{
    struct vector before = {path->chord_x, path->chord_y};
    headings[0] = headings[1] = chord;
    if (before.x * chord.x + before.y * chord.y < CORNER_COSINE)
        return;
    // The direction of a very short chord is mostly jitter.
    float trust = maths_unit(path->chord_length / fmaxf(0.3f * length, 3));
    headings[0] = towards(chord, (struct vector){path->heading_x, path->heading_y}, trust);
    headings[1] = towards(chord, before, -trust * length / (length + path->chord_length));
}

static struct ink_disc hermite(struct ink_disc from, struct ink_disc to, const struct vector headings[2],
                               float handle, float t)
{
    float along = t * t * (3 - 2 * t);
    float leaving = handle * t * (1 - t) * (1 - t);
    float arriving = handle * t * t * (t - 1);
    return (struct ink_disc){
        maths_lerp(from.x, to.x, along) + leaving * headings[0].x + arriving * headings[1].x,
        maths_lerp(from.y, to.y, along) + leaving * headings[0].y + arriving * headings[1].y,
        maths_lerp(from.radius, to.radius, t)};
}

// Cuts a segment into as many as it takes to follow the curve.
static size_t subdivide(struct stroke_path *path, struct stroke_segment whole, float length,
                        struct stroke_segment segments[PATH_MAX_SEGMENTS])
{
    struct vector chord = {(whole.to.x - whole.from.x) / length, (whole.to.y - whole.from.y) / length};
    struct vector headings[2];
    choose_headings(path, chord, length, headings);
    path->heading_x = headings[1].x;
    path->heading_y = headings[1].y;
    path->chord_x = chord.x;
    path->chord_y = chord.y;
    path->chord_length = length;

    float handle = fminf(length, LONGEST_HANDLE);
    float turn = fmaxf(fabsf(chord.x * headings[0].y - chord.y * headings[0].x),
                       fabsf(chord.x * headings[1].y - chord.y * headings[1].x));
    float tolerance = FLATNESS + 0.01f * whole.to.radius;
    size_t count = (size_t)fminf(1 + sqrtf(0.4f * handle * turn / tolerance), PATH_MAX_SEGMENTS);
    for (size_t i = 0; i < count; i++) {
        segments[i] = whole;
        segments[i].ms = whole.ms / (float)count;
        segments[i].rest_ms = whole.rest_ms / (float)count;
        segments[i].travelled += length * (float)i / (float)count;
        if (i > 0)
            segments[i].from = segments[i - 1].to =
                hermite(whole.from, whole.to, headings, handle, (float)i / (float)count);
    }
    return count;
}

size_t stroke_path_extend(struct stroke_path *path, struct ink_sample sample,
                          struct stroke_segment segments[PATH_MAX_SEGMENTS])
{
    sample.ms = fmaxf(sample.ms, path->last.ms);
    float ms = sample.ms - path->last.ms;
    float length = maths_length(sample.x - path->last.x, sample.y - path->last.y);
    struct ink_disc from = dot(path, path->pressure).to;
    if (path->speed < 0 && ms > 0) { // the first sample's pressure can now be checked
        path->pressure = fminf(path->pressure, sample.pressure + ms / PRESSURE_RISE_MS);
        smooth_speed(path, length, ms);
        from = dot(path, path->pressure).to;
    } else {
        smooth_speed(path, length, ms);
    }
    smooth_pressure(path, sample.pressure, ms);
    path->last = sample;

    if (maths_length(sample.x - path->rest_x, sample.y - path->rest_y) >
        REST_RADIUS * fmaxf(path->unit, 0.5f)) {
        path->rest_x = sample.x;
        path->rest_y = sample.y;
        path->rest_since_ms = sample.ms;
    }
    segments[0] = stroke_path_rest(path, sample.ms - path->rest_since_ms, ms);
    segments[0].from = from;
    segments[0].speed = fmaxf(path->speed, 0);
    path->travelled += length;
    return length > 0 ? subdivide(path, segments[0], length, segments) : 1;
}
