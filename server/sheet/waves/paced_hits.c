#include "sheet/waves/paced_hits.h"

#include "sheet/waves/random.h"

enum { RANDOM_STREAM = SCREEN_SAMPLES }; // the detector's parts use those below

// The part in which the running total of the probability passes `level`.
static int part_at(const double totals[SCREEN_SAMPLES], double level)
{
    int part = 0;
    while (part < SCREEN_SAMPLES - 1 && totals[part] <= level)
        part++;
    return part;
}

void paced_hits_tick(struct paced_hits *paced, const struct object *screen, uint32_t seed,
                     struct compute_field *instrument_data)
{
    paced->credit += (double)screen->pace / TICKS_PER_S;
    int due = (int)paced->credit;
    paced->credit -= due;
    if (due == 0)
        return;

    float gathered[SCREEN_SAMPLES];
    compute_download(instrument_data, (struct compute_box){0, ROW_GATHERED, SCREEN_SAMPLES, ROW_GATHERED + 1},
                     gathered, SCREEN_SAMPLES);
    double totals[SCREEN_SAMPLES], total = 0;
    uint64_t count = 0;
    for (int part = 0; part < SCREEN_SAMPLES; part++) {
        total += gathered[part] > 0 ? gathered[part] : 0;
        totals[part] = total;
        count += paced->hits[part];
    }
    for (; due > 0 && (double)(count + 1) <= total * screen->hits; due--, count++)
        paced->hits[part_at(totals, total * random_unit(seed, RANDOM_STREAM, count))]++;
}
