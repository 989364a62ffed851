#include "sheet/ink/stroke.h"

#include "sheet/ink/maths.h"

// Lengths are pixels on a sheet 1080 high, unless they concern the sampling of the curve.
static const float SPEED_EASE_MS = 40;
static const float PRESSURE_EASE_MS = 8;
static const float PRESSURE_RISE_MS = 200; // no hand goes from nothing to full pressure between two samples
static const float REST_RADIUS = 2;        // a tool that stays within this is at rest
static const float POOL_AFTER_MS = 250;
static const float POOL_MS = 2500;        // a pen's blot grows for this long
static const float POOL_GROWTH = 1.6f;    // in radii
static const float FINEST_RADIUS = 0.45f; // sheet pixels; less would break up
static const float CORNER_COSINE = 0.1f;  // a sharper turn between two chords is a corner
static const float LONGEST_HANDLE = 90;   // sheet pixels; bounds the bulge between samples that are far apart
static const float FLATNESS = 0.08f; // sheet pixels between the curve and its pieces, for the finest tool

// protocol/ink.md gives these formulas to clients.
static float radius_of(const struct ink_stroke *stroke, float pressure)
{
    float slowness = 1 / (1 + fmaxf(stroke->speed, 0) / (600 * stroke->unit));
    float radius;
    switch (stroke->tool) {
    case INK_PEN:
    case INK_LINER:
        radius = (0.32f + 2.4f * pressure) * (0.65f + 0.5f * slowness);
        break;
    case INK_PENCIL:
        radius = 1.2f + 1.2f * pressure;
        break;
    case INK_ERASER:
        radius = 8 + 16 * pressure;
        break;
    default:
        radius = (15 + 65 * pressure) * fminf(0.06f + pressure / 0.3f, 1);
    }
    return fmaxf(radius * stroke->scale, FINEST_RADIUS);
}

static struct ink_piece dot(const struct ink_stroke *stroke, float pressure)
{
    struct ink_disc disc = {stroke->last.x, stroke->last.y, radius_of(stroke, pressure)};
    return (struct ink_piece){.from = disc, .to = disc, .pressure = pressure, .travelled = stroke->travelled};
}

struct ink_piece stroke_begin(struct ink_stroke *stroke, enum ink_tool tool, float size, int sheet_height,
                              struct ink_sample sample, int cautious)
{
    float unit = (float)sheet_height / 1080;
    *stroke = (struct ink_stroke){.tool = tool,
                                  .scale = unit * maths_dial(size, 1.0f / 3, 3),
                                  .unit = unit,
                                  .last = sample,
                                  .pressure = sample.pressure,
                                  .speed = -1,
                                  .rest_x = sample.x,
                                  .rest_y = sample.y,
                                  .rest_since_ms = sample.ms};
    return dot(stroke, cautious ? 0.3f * sample.pressure : sample.pressure);
}

struct ink_piece stroke_rest(const struct ink_stroke *stroke, float rested_ms, float ms)
{
    struct ink_piece piece = dot(stroke, stroke->pressure);
    float pooled_ms = fmaxf(rested_ms - POOL_AFTER_MS, 0);
    piece.ms = ms;
    piece.rest_ms = fminf(ms, pooled_ms);
    if (stroke->tool == INK_PEN)
        piece.to.radius *= 1 + POOL_GROWTH * sqrtf(maths_unit(pooled_ms / POOL_MS));
    return piece;
}

static void steady_speed(struct ink_stroke *stroke, float length, float ms)
{
    stroke->untimed_length += length;
    if (ms <= 0)
        return;
    float speed = 1000 * stroke->untimed_length / ms;
    stroke->speed = stroke->speed < 0 ? speed : maths_lerp(stroke->speed, speed, ms / (ms + SPEED_EASE_MS));
    stroke->untimed_length = 0;
}

// A rise counts only as far as the sample before bears it out, which is what takes a lone spike away.
// Samples that share one `ms` are taken as they come.
static void steady_pressure(struct ink_stroke *stroke, float pressure, float ms)
{
    float believed = fminf(pressure, stroke->last.pressure + ms / PRESSURE_RISE_MS);
    stroke->pressure =
        ms > 0 ? maths_lerp(stroke->pressure, believed, ms / (ms + PRESSURE_EASE_MS)) : pressure;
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
// It leaves as it arrived, and reaches the next as the circle through the last three samples would.
static void choose_headings(const struct ink_stroke *stroke, struct vector chord, float length,
                            struct vector headings[2])
{
    struct vector before = {stroke->chord_x, stroke->chord_y};
    headings[0] = headings[1] = chord;
    if (before.x * chord.x + before.y * chord.y < CORNER_COSINE)
        return;
    // The direction of a very short chord is mostly jitter.
    float trust = maths_unit(stroke->chord_length / fmaxf(0.3f * length, 3));
    headings[0] = towards(chord, (struct vector){stroke->heading_x, stroke->heading_y}, trust);
    headings[1] = towards(chord, before, -trust * length / (length + stroke->chord_length));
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

// Cuts a piece into as many as it takes to follow the curve.
static size_t bend(struct ink_stroke *stroke, struct ink_piece whole, float length,
                   struct ink_piece pieces[STROKE_MAX_PIECES])
{
    struct vector chord = {(whole.to.x - whole.from.x) / length, (whole.to.y - whole.from.y) / length};
    struct vector headings[2];
    choose_headings(stroke, chord, length, headings);
    stroke->heading_x = headings[1].x;
    stroke->heading_y = headings[1].y;
    stroke->chord_x = chord.x;
    stroke->chord_y = chord.y;
    stroke->chord_length = length;

    float handle = fminf(length, LONGEST_HANDLE);
    float turn = fmaxf(fabsf(chord.x * headings[0].y - chord.y * headings[0].x),
                       fabsf(chord.x * headings[1].y - chord.y * headings[1].x));
    float tolerance = FLATNESS + 0.01f * whole.to.radius;
    size_t count = (size_t)fminf(1 + sqrtf(0.4f * handle * turn / tolerance), STROKE_MAX_PIECES);
    for (size_t i = 0; i < count; i++) {
        pieces[i] = whole;
        pieces[i].ms = whole.ms / (float)count;
        pieces[i].rest_ms = whole.rest_ms / (float)count;
        pieces[i].travelled += length * (float)i / (float)count;
        if (i > 0)
            pieces[i].from = pieces[i - 1].to =
                hermite(whole.from, whole.to, headings, handle, (float)i / (float)count);
    }
    return count;
}

size_t stroke_extend(struct ink_stroke *stroke, struct ink_sample sample,
                     struct ink_piece pieces[STROKE_MAX_PIECES])
{
    sample.ms = fmaxf(sample.ms, stroke->last.ms);
    float ms = sample.ms - stroke->last.ms;
    float length = maths_length(sample.x - stroke->last.x, sample.y - stroke->last.y);
    struct ink_disc from = dot(stroke, stroke->pressure).to;
    if (stroke->speed < 0 && ms > 0) { // now the first sample can be judged
        stroke->pressure = fminf(stroke->pressure, sample.pressure + ms / PRESSURE_RISE_MS);
        steady_speed(stroke, length, ms);
        from = dot(stroke, stroke->pressure).to;
    } else {
        steady_speed(stroke, length, ms);
    }
    steady_pressure(stroke, sample.pressure, ms);
    stroke->last = sample;

    if (maths_length(sample.x - stroke->rest_x, sample.y - stroke->rest_y) >
        REST_RADIUS * fmaxf(stroke->unit, 0.5f)) {
        stroke->rest_x = sample.x;
        stroke->rest_y = sample.y;
        stroke->rest_since_ms = sample.ms;
    }
    pieces[0] = stroke_rest(stroke, sample.ms - stroke->rest_since_ms, ms);
    pieces[0].from = from;
    pieces[0].speed = fmaxf(stroke->speed, 0);
    stroke->travelled += length;
    return length > 0 ? bend(stroke, pieces[0], length, pieces) : 1;
}
