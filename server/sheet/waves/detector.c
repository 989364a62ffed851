#include "sheet/waves/detector.h"

#include <math.h>

#include "sheet/waves/random.h"

enum { MOST_HITS = 9999 }; // counting stops at this many hits in one part of the screen

void detector_count(struct detector *detector, uint32_t seed, const float *gathered, double per_packet)
{
    for (uint32_t part = 0; part < SCREEN_SAMPLES; part++) {
        double expected = gathered[part] * per_packet;
        if (expected < detector->last_hit[part]) {
            detector->hits[part] = 0;
            detector->last_hit[part] = 0;
        }
        while (detector->hits[part] < MOST_HITS) {
            double next = detector->last_hit[part] - log(1.0 - random_unit(seed, part, detector->hits[part]));
            if (next >= expected)
                break;
            detector->last_hit[part] = next;
            detector->hits[part]++;
        }
    }
}
