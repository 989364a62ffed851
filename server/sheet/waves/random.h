// Randomness that follows from a sheet's seed.
#pragma once

#include <stdint.h>

// From 0 up to 1: draw number `n` of a stream, by SplitMix64's mixing function.
static inline float random_unit(uint32_t seed, uint32_t stream, uint64_t n)
{
    uint64_t bits = ((uint64_t)seed << 32 | stream) + (n + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (float)((bits ^ bits >> 31) >> 40) * 0x1p-24F;
}
