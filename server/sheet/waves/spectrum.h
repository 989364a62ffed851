// The colour of light of one wavelength. client-web/kinds/waves/spectrum.js gives the page the same colours.
#pragma once

// In linear light with sRGB's primaries, each from 0 to 1.
struct linear_colour {
    float red, green, blue;
};

// For a wavelength in a vacuum. Light that the eye cannot see, outside 380 to 750 nm, is grey.
struct linear_colour spectrum_colour(double nanometres);
