// A viewer's picture, put together from updates as a browser does it. For benchmarks and tests.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

struct canvas;

// It starts black.
struct canvas *canvas_create(int width, int height);
void canvas_destroy(struct canvas *canvas);
// Draws an update's patches, and skips a thumbnail. False if anything in it is unsound.
bool canvas_draw(struct canvas *canvas, const uint8_t *update, size_t size);
// Covers all of it with a PNG file of its size. False if the file is not that.
bool canvas_draw_png(struct canvas *canvas, struct buffer file);
struct picture canvas_picture(const struct canvas *canvas);

// The part of a picture that starts there.
struct picture picture_crop(struct picture picture, int x, int y, int width, int height);
// Of two pictures of one size: the mean squared difference, in levels, and that as a ratio in decibels.
double picture_error(struct picture a, struct picture b);
double picture_psnr_db(double error);
