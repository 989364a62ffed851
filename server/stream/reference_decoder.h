// Decodes updates into a picture, as a browser does. For benchmarks and tests.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

struct reference_decoder;

// The picture starts black.
struct reference_decoder *reference_decoder_create(int width, int height);
void reference_decoder_destroy(struct reference_decoder *decoder);
// Draws an update's patches, and skips a thumbnail. False if anything in it is invalid.
bool reference_decoder_draw(struct reference_decoder *decoder, const uint8_t *update, size_t size);
// Replaces the whole picture with a PNG file of the same size. False if the file is invalid.
bool reference_decoder_draw_png(struct reference_decoder *decoder, struct buffer file);
struct picture reference_decoder_picture(const struct reference_decoder *decoder);
