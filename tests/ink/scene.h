// Scenes: one exercise, painted in several ways on a sheet 1080 high at the default settings, and measured on
// the sheet's picture. A scene is written in its own coordinates, and each variant places and turns them.
#pragma once

#include "base/memory.h"
#include "ink/painting.h"

// The keys of a `down`, to which paint_path() adds the variant's size.
#define CLEAN "\"tool\":\"brush\""
#define LOADED(color, load) CLEAN ",\"color\":\"" color "\",\"load\":" #load
#define SPONGE "\"tool\":\"sponge\""

#define ULTRAMARINE "#446bb8"
#define CERULEAN "#5795be"
#define VIRIDIAN "#3e897a"
#define LEMON "#f7dd54"
#define GAMBOGE "#f3b53d"
#define SIENNA "#aa5d36"
#define VERMILION "#e46342"
#define ROSE "#cc567c"

#define AREA(...) ((struct area){__VA_ARGS__})
#define EACH_VARIANT(v, variants) \
    for (const struct variant *(v) = (variants); (v) < (variants) + COUNT_OF(variants); (v)++)

enum { PROFILE_MOST = 1024 };

// The least density that shows. It is two levels of the picture below the paper.
static const double VISIBLE = 0.02;

struct variant {
    double x, y, degrees; // the scene's origin on the sheet, and how far it is turned clockwise
    double size;          // of the brush or sponge
    double speed;         // pixels a tick, by the painter's clock
    bool in_one_tick;     // each stroke's events all arrive together
    uint32_t pause;       // ticks, wherever the scene waits
};

struct point {
    double x, y;
};

struct area {
    double x0, y0, x1, y1;
};

// A copy of a sheet's picture, and of the picture of its bare paper.
struct photo {
    int width, height;
    uint32_t *pixels, *paper;
};

// A measurement for each pixel along the scene's y axis.
struct profile {
    int count;
    double values[PROFILE_MOST];
};

struct sheet *new_scene(int width);

// The width of the variant's brush or sponge, at the pressure of these strokes.
double brush_width(const struct variant *variant);

// One stroke through the points. A single point makes a dab.
void paint_path(struct sheet *sheet, const struct variant *variant, const char *tool,
                const struct point *points, int count);
void paint_line(struct sheet *sheet, const struct variant *variant, const char *tool, struct line line);

// One stroke that goes to and fro, and covers the line `passes` times.
void scrub_line(struct sheet *sheet, const struct variant *variant, const char *tool, struct line line,
                int passes);

// Covers an area with overlapping rows, each of them a stroke, and all within one tick.
void lay_wash(struct sheet *sheet, const struct variant *variant, const char *tool, struct area area);

// A black pen line, drawn at an ordinary speed and within one tick. The default size is 0.5.
void rule_line(struct sheet *sheet, const struct variant *variant, double size, struct line line);

struct photo take_photo(struct sheet *sheet);
void photo_free(struct photo *photo);

// Waits until the sheet is dry, takes its photo and destroys it.
struct photo finish_scene(struct sheet *sheet);

// Means over an area. Optical density is -ln(luminance / the bare paper's), in linear light, and a channel's
// density is the same for that channel alone. A colour is in levels from 0 to 255.
double density_in(const struct photo *photo, const struct variant *variant, struct area area);
struct rgb channel_densities_in(const struct photo *photo, const struct variant *variant, struct area area);
struct rgb colour_in(const struct photo *photo, const struct variant *variant, struct area area);

// The density of each row of an area.
struct profile density_profile(const struct photo *photo, const struct variant *variant, struct area area);

// Each value becomes the mean of those within `reach` pixels, which evens out the paper's grain.
struct profile profile_smoothed(struct profile profile, int reach);

double profile_most(struct profile profile);
double profile_least(struct profile profile);

// The most by which a value exceeds an earlier one. It is 0 for a profile that only falls.
double profile_rise(struct profile profile);

// The most by which the profile falls within `pixels`.
double profile_steepest_fall(struct profile profile, int pixels);

// The pixels from where the profile first falls below `high` to where it first falls below `low`, or ends.
double profile_fade(struct profile profile, double high, double low);
