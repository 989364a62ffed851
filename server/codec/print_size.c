#include "codec/print_size.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

enum { USUAL_DPI = 200, MICRONS_PER_INCH = 25400 };

static const struct {
    int short_microns, long_microns;
} PAGES[] = {{210000, 297000}, {215900, 279400}}; // A4 and Letter

// Within a pixel, since programs round either way.
static bool measures(int pixels, int dpi, int microns)
{
    return abs(pixels * MICRONS_PER_INCH - microns * dpi) < MICRONS_PER_INCH;
}

int print_size_dpi(int width, int height)
{
    int short_side = width < height ? width : height, long_side = width < height ? height : width;
    for (int i = 0; i < COUNT_OF(PAGES); i++) {
        int dpi = (long_side * MICRONS_PER_INCH + PAGES[i].long_microns / 2) / PAGES[i].long_microns;
        if (dpi > USUAL_DPI && measures(short_side, dpi, PAGES[i].short_microns) &&
            measures(long_side, dpi, PAGES[i].long_microns))
            return dpi;
    }
    return USUAL_DPI;
}
