#include "ink/scene.h"

#include <math.h>
#include <stdlib.h>

#include "support/test.h"

static const double PRESSURE = 0.6;

struct sheet *new_scene(int width)
{
    return new_sheet(width, 1080);
}

static struct point on_sheet(const struct variant *variant, double x, double y)
{
    double cosine = cos(variant->degrees * M_PI / 180), sine = sin(variant->degrees * M_PI / 180);
    return (struct point){variant->x + x * cosine - y * sine, variant->y + x * sine + y * cosine};
}

// ---- Painting

double brush_width(const struct variant *variant)
{
    return 2 * pow(3, 2 * variant->size - 1) * (15 + 65 * PRESSURE);
}

void paint_path(struct sheet *sheet, const struct variant *variant, const char *tool,
                const struct point *points, int count)
{
    struct point at = on_sheet(variant, points->x, points->y);
    apply_event(sheet, 1, "down", "%s,\"size\":%f,\"x\":%f,\"y\":%f,\"pressure\":%f,\"ms\":0", tool,
                variant->size, at.x, at.y, PRESSURE);
    int samples = 0;
    for (const struct point *from = points; from + 1 < points + count; from++) {
        double dx = from[1].x - from->x, dy = from[1].y - from->y;
        int steps = (int)ceil(hypot(dx, dy) / variant->speed);
        for (int step = 1; step <= steps; step++) {
            at = on_sheet(variant, from->x + dx * step / steps, from->y + dy * step / steps);
            advance_ticks(sheet, !variant->in_one_tick);
            apply_event(sheet, 1, "move", "\"x\":%f,\"y\":%f,\"ms\":%f", at.x, at.y,
                        ++samples * 1000.0 / TICKS_PER_S);
        }
    }
    apply_op(sheet, 1, "up");
}

void scrub_line(struct sheet *sheet, const struct variant *variant, const char *tool, struct line line,
                int passes)
{
    struct point points[16];
    assert_true(passes < COUNT_OF(points));
    for (int i = 0; i <= passes; i++)
        points[i] = i % 2 ? (struct point){line.x1, line.y1} : (struct point){line.x0, line.y0};
    paint_path(sheet, variant, tool, points, passes + 1);
}

void paint_line(struct sheet *sheet, const struct variant *variant, const char *tool, struct line line)
{
    scrub_line(sheet, variant, tool, line, 1);
}

static struct variant at_once(const struct variant *variant, double size, double speed)
{
    return (struct variant){variant->x, variant->y, variant->degrees, size, speed, .in_one_tick = true};
}

void lay_wash(struct sheet *sheet, const struct variant *variant, const char *tool, struct area area)
{
    struct variant broad = at_once(variant, 0.4, 12);
    double width = brush_width(&broad), span = area.y1 - area.y0 - width;
    assert_true(span > 0);
    int gaps = (int)ceil(span / (0.6 * width));
    for (int row = 0; row <= gaps; row++) {
        double y = area.y0 + width / 2 + span * row / gaps;
        paint_line(sheet, &broad, tool, LINE(area.x0 + width / 2, y, area.x1 - width / 2, y));
    }
}

void rule_line(struct sheet *sheet, const struct variant *variant, double size, struct line line)
{
    struct variant pen = at_once(variant, size, 6);
    paint_line(sheet, &pen, "\"tool\":\"pen\"", line);
}

// ---- Photos

static uint32_t *copy_picture(struct sheet *sheet)
{
    struct picture picture = sheet_picture(sheet);
    uint32_t *pixels = memory_new((size_t)picture.width * picture.height, sizeof *pixels);
    for (int y = 0; y < picture.height; y++)
        memcpy(pixels + y * picture.width, picture.pixels + y * picture.stride,
               picture.width * sizeof *pixels);
    return pixels;
}

struct photo take_photo(struct sheet *sheet)
{
    struct sheet *bare = new_sheet(sheet->spec.width, sheet->spec.height);
    struct photo photo = {sheet->spec.width, sheet->spec.height, copy_picture(sheet), copy_picture(bare)};
    sheet_destroy(bare);
    return photo;
}

void photo_free(struct photo *photo)
{
    free(photo->pixels);
    free(photo->paper);
}

struct photo finish_scene(struct sheet *sheet)
{
    wait_until_dry(sheet);
    struct photo photo = take_photo(sheet);
    sheet_destroy(sheet);
    return photo;
}

// ---- Areas

static struct rgb levels_of(uint32_t pixel)
{
    return (struct rgb){pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255};
}

static double linear(double level)
{
    return pow((level / 255 + 0.055) / 1.055, 2.4);
}

static struct rgb light_of(uint32_t pixel)
{
    struct rgb levels = levels_of(pixel);
    return (struct rgb){linear(levels.red), linear(levels.green), linear(levels.blue)};
}

static double luminance(struct rgb light)
{
    return 0.2126 * light.red + 0.7152 * light.green + 0.0722 * light.blue;
}

struct means {
    double density;
    struct rgb channel_densities, colour;
};

static void add_share(struct rgb *sum, struct rgb value, double share)
{
    *sum = (struct rgb){sum->red + share * value.red, sum->green + share * value.green,
                        sum->blue + share * value.blue};
}

static struct means means_in(const struct photo *photo, const struct variant *variant, struct area area)
{
    int columns = (int)lround(area.x1 - area.x0), rows = (int)lround(area.y1 - area.y0);
    assert_true(columns > 0 && rows > 0);
    double share = 1.0 / (columns * rows);
    struct means means = {0};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            struct point at = on_sheet(variant, area.x0 + column + 0.5, area.y0 + row + 0.5);
            assert_true(at.x >= 0 && at.x < photo->width && at.y >= 0 && at.y < photo->height);
            int i = (int)at.y * photo->width + (int)at.x;
            struct rgb light = light_of(photo->pixels[i]), paper = light_of(photo->paper[i]);
            means.density += share * log(luminance(paper) / luminance(light));
            add_share(&means.channel_densities,
                      (struct rgb){log(paper.red / light.red), log(paper.green / light.green),
                                   log(paper.blue / light.blue)},
                      share);
            add_share(&means.colour, levels_of(photo->pixels[i]), share);
        }
    return means;
}

double density_in(const struct photo *photo, const struct variant *variant, struct area area)
{
    return means_in(photo, variant, area).density;
}

struct rgb channel_densities_in(const struct photo *photo, const struct variant *variant, struct area area)
{
    return means_in(photo, variant, area).channel_densities;
}

struct rgb colour_in(const struct photo *photo, const struct variant *variant, struct area area)
{
    return means_in(photo, variant, area).colour;
}

// ---- Profiles

struct profile density_profile(const struct photo *photo, const struct variant *variant, struct area area)
{
    struct profile profile = {.count = (int)lround(area.y1 - area.y0)};
    assert_in_range(profile.count, 1, PROFILE_MOST);
    for (int i = 0; i < profile.count; i++)
        profile.values[i] = density_in(photo, variant, AREA(area.x0, area.y0 + i, area.x1, area.y0 + i + 1));
    return profile;
}

struct profile profile_smoothed(struct profile profile, int reach)
{
    struct profile smoothed = {.count = profile.count};
    for (int i = 0; i < profile.count; i++) {
        int first = i < reach ? 0 : i - reach,
            last = i + reach < profile.count ? i + reach : profile.count - 1;
        for (int j = first; j <= last; j++)
            smoothed.values[i] += profile.values[j] / (last - first + 1);
    }
    return smoothed;
}

double profile_most(struct profile profile)
{
    double most = -INFINITY;
    for (int i = 0; i < profile.count; i++)
        most = fmax(most, profile.values[i]);
    return most;
}

double profile_least(struct profile profile)
{
    double least = INFINITY;
    for (int i = 0; i < profile.count; i++)
        least = fmin(least, profile.values[i]);
    return least;
}

double profile_rise(struct profile profile)
{
    double least = INFINITY, rise = 0;
    for (int i = 0; i < profile.count; i++) {
        least = fmin(least, profile.values[i]);
        rise = fmax(rise, profile.values[i] - least);
    }
    return rise;
}

double profile_steepest_fall(struct profile profile, int pixels)
{
    double fall = 0;
    for (int i = 0; i + pixels < profile.count; i++)
        fall = fmax(fall, profile.values[i] - profile.values[i + pixels]);
    return fall;
}

static int first_below(const struct profile *profile, double level)
{
    int i = 0;
    while (i < profile->count && profile->values[i] >= level)
        i++;
    return i;
}

double profile_fade(struct profile profile, double high, double low)
{
    return first_below(&profile, low) - first_below(&profile, high);
}
