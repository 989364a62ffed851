// A viewer's picture, put together from updates as a browser does it. For benchmarks and tests.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

struct reference_decoder;

// It starts black.
struct reference_decoder *reference_decoder_create(int width, int height);
void reference_decoder_destroy(struct reference_decoder *decoder);
// Draws an update's patches, and skips a thumbnail. False if anything in it is unsound.
bool reference_decoder_draw(struct reference_decoder *decoder, const uint8_t *update, size_t size);
// Covers all of it with a PNG file of its size. False if the file is not that.
bool reference_decoder_draw_png(struct reference_decoder *decoder, struct buffer file);
struct picture reference_decoder_picture(const struct reference_decoder *decoder);

// The part of a picture that starts there.
struct picture picture_crop(struct picture picture, int x, int y, int width, int height);
// Of two pictures of one size: the mean squared difference, in levels, and that as a ratio in decibels.
double picture_mse(struct picture a, struct picture b);
double picture_psnr_db(double error);
