// The units in which a wave sheet's measurements are given.
#pragma once

// What a ripple tank stands for. Keyframes store these numbers.
enum wave_medium { WAVES_ABSTRACT, WAVES_WATER, WAVES_SOUND, WAVES_LIGHT };

enum unit_system {
    UNITS_NATIVE, // cells and the kind's unit of time, except that water is in metres
    UNITS_SI,
    UNITS_SHOWN, // those of the page
};

// A value in the protocol's unit, times `factor`, is in this one.
struct unit {
    const char *name; // NULL for a pure number
    double factor;
};

struct wave_units {
    struct unit length, time;
    const char *probe_quantity, *screen_quantity; // such as "height"
    struct unit probe, screen;
};
