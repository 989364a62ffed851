#include "sheet/waves/spectrum.h"

#include <math.h>

#include "sheet/waves/exact_math.h"

// In nanometres. Outside the two hues the eye's hue hardly changes, and the fit is too rough to give it.
static const double FIRST_VISIBLE = 380, FIRST_HUE = 410, LAST_HUE = 645, LAST_VISIBLE = 750;
static const double DIMMEST = 0.45;       // at either end of the visible range
static const double GREEN_IN_BLUE = 0.06; // the blue primary alone is too dark to see on a projector
static const float GREY = 0.6F;

// A Gaussian with a different width on each side of its peak.
static double lobe(double nanometres, double peak, double per_width_below, double per_width_above)
{
    double t = (nanometres - peak) * (nanometres < peak ? per_width_below : per_width_above);
    return exact_decay(t * t / 2);
}

struct linear_colour spectrum_colour(double nanometres)
{
    if (!(nanometres > FIRST_VISIBLE - 0.5 && nanometres < LAST_VISIBLE + 0.5))
        return (struct linear_colour){GREY, GREY, GREY};

    // The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley, "Simple Analytic
    // Approximations to the CIE XYZ Color Matching Functions", Journal of Computer Graphics Techniques 2(2),
    // 2013.
    double hue = fmin(fmax(nanometres, FIRST_HUE), LAST_HUE);
    double x = 0.362 * lobe(hue, 442.0, 0.0624, 0.0374) + 1.056 * lobe(hue, 599.8, 0.0264, 0.0323) -
               0.065 * lobe(hue, 501.1, 0.0490, 0.0382);
    double y = 0.821 * lobe(hue, 568.8, 0.0213, 0.0247) + 0.286 * lobe(hue, 530.9, 0.0613, 0.0322);
    double z = 1.217 * lobe(hue, 437.0, 0.0845, 0.0278) + 0.681 * lobe(hue, 459.0, 0.0385, 0.0725);

    // No screen can show a pure wavelength, so a primary that would be negative is left out.
    double red = fmax(3.2406 * x - 1.5372 * y - 0.4986 * z, 0);
    double green = fmax(-0.9689 * x + 1.8758 * y + 0.0415 * z, 0);
    double blue = fmax(0.0557 * x - 0.2040 * y + 1.0570 * z, 0);
    green += GREEN_IN_BLUE * blue;

    double towards_end = (nanometres - hue) / ((nanometres < hue ? FIRST_VISIBLE : LAST_VISIBLE) - hue);
    double scale = (1 - (1 - DIMMEST) * towards_end) / fmax(red, fmax(green, blue));
    return (struct linear_colour){(float)(red * scale), (float)(green * scale), (float)(blue * scale)};
}
