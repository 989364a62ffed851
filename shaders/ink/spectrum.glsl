// Seven bands of light, violet to red: how much of each the blue, rose and yellow pigments absorb, then what
// it is worth in linear red, green and blue. The absorbances of a band sum to 1, so equal pigments are a pure
// grey. They were fitted so that the palette is matched and common blues and yellows mix green. colour.c
// includes this file too.
#define SPECTRUM(BAND)                                  \
    BAND(0.00f, 0.01f, 0.99f, 0.061f, -0.074f, 0.632f)  \
    BAND(0.28f, 0.23f, 0.49f, -0.034f, 0.011f, 0.414f)  \
    BAND(0.15f, 0.47f, 0.38f, -0.112f, 0.139f, 0.078f)  \
    BAND(0.04f, 0.91f, 0.05f, -0.192f, 0.390f, -0.022f) \
    BAND(0.28f, 0.65f, 0.07f, 0.035f, 0.398f, -0.051f)  \
    BAND(0.65f, 0.29f, 0.06f, 0.426f, 0.180f, -0.035f)  \
    BAND(0.99f, 0.01f, 0.00f, 0.816f, -0.044f, -0.016f)

// Bare paper in linear light, and the share of the light that even the deepest paint reflects.
#define PAPER_RED 0.929f
#define PAPER_GREEN 0.908f
#define PAPER_BLUE 0.85f
#define GLARE 0.008f
