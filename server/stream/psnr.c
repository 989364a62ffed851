#include "stream/psnr.h"

#include <math.h>

double picture_mse(struct picture a, struct picture b)
{
    int64_t sum = 0;
    for (int y = 0; y < a.height; y++) {
        const uint8_t *first = (const uint8_t *)(a.pixels + y * a.stride);
        const uint8_t *second = (const uint8_t *)(b.pixels + y * b.stride);
        for (int at = 0; at < 4 * a.width; at += 4)
            for (int i = at; i < at + 3; i++)
                sum += (first[i] - second[i]) * (first[i] - second[i]);
    }
    return (double)sum / (3.0 * a.width * a.height);
}

double picture_psnr_db(double mse)
{
    return 10 * log10(255 * 255 / fmax(mse, 1e-5)); // equal pictures get 98 dB, which JSON can hold
}
