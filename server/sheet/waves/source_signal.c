#include "sheet/waves/source_signal.h"

#include <math.h>

#include "sheet/waves/exact_math.h"

// A frequency has six figures, so one that is meant to give a limit of the wavelength may just pass it.
static const float SHORTEST = 0.999F * SOURCE_SHORTEST_WAVELENGTH;
static const float LONGEST = 1.001F * SOURCE_LONGEST_WAVELENGTH;

// The share by which a source runs fast or slow to come into step, which then takes ten periods at most.
static const double SLIP = 0.05;

static double limited(double value, double least, double most)
{
    return value < least ? least : value > most ? most : value;
}

// From -1/2 to 1/2.
static double without_whole_cycles(double cycles)
{
    return cycles - floor(cycles + 0.5);
}

float source_wavelength(const struct object *source, float speed)
{
    if (source->frequency == 0)
        return source->wavelength;
    return (float)limited(speed / source->frequency, SHORTEST, LONGEST);
}

// ---- Events

void source_signal_retune(struct object *source, const struct object *old, double travelled)
{
    if (old->frequency == 0 && source->frequency > 0)
        source->periods = travelled / old->wavelength + old->lead;
    if (old->frequency > 0 && source->frequency == 0)
        source->lead = (float)without_whole_cycles(old->periods - travelled / source->wavelength);
}

void source_signal_restart(struct object *source)
{
    source->age = source->lead = 0;
    source->periods = source->into_pulse = 0;
    source->pulses = 0;
}

void source_signal_add_pulse(struct object *source)
{
    source->pulses += source->pulses < MAX_PULSES;
}

// ---- Keeping in step

static bool is_oscillating(const struct object *source)
{
    return source->age > 0 && source->muted < 1;
}

// The first source of that frequency that is oscillating, or else the first of all.
static const struct object *reference_of(const struct object *source, const struct object *objects,
                                         size_t count)
{
    const struct object *first = source;
    for (const struct object *other = objects; other < objects + count; other++) {
        if (other->type != OBJECT_SOURCE || other->frequency != source->frequency)
            continue;
        if (is_oscillating(other))
            return other;
        first = other < first ? other : first;
    }
    return first;
}

void source_signal_align(struct object *objects, size_t count)
{
    for (struct object *source = objects; source < objects + count; source++) {
        if (source->type != OBJECT_SOURCE || source->frequency == 0)
            continue;
        double wanted = reference_of(source, objects, count)->periods;
        double most = SLIP * source->frequency;
        if (is_oscillating(source))
            source->periods += limited(without_whole_cycles(wanted - source->periods), -most, most);
        else
            source->periods = wanted;
    }
}

// ---- The signal

static double wave_at(const struct object *source, double cycles)
{
    return exact_phasor(cycles + source->phase / 360.0).im;
}

static double pulse_envelope(const struct object *source, double into_pulse)
{
    return into_pulse < source->cycles ? exact_phasor(into_pulse / source->cycles / 2).im : 0;
}

// Rises smoothly from 0 to 1 as `share` does.
static double eased(double share)
{
    return (1 - exact_phasor(share / 2).re) / 2;
}

// Continuous waves, or a train of pulses.
static double repeating_signal(const struct object *source, double cycles)
{
    double wave = wave_at(source, cycles);
    if (source->rest == 0)
        return eased(source->age) * wave;
    double period = source->cycles + source->rest;
    double into_pulse = cycles - period * floor(cycles / period);
    return into_pulse < source->cycles ? wave * pulse_envelope(source, into_pulse) : 0;
}

static double step_pulse(struct object *source, double frequency)
{
    double signal = wave_at(source, source->into_pulse) * pulse_envelope(source, source->into_pulse);
    source->into_pulse += frequency;
    if (source->into_pulse >= source->cycles) {
        source->into_pulse = 0;
        source->pulses--;
    }
    return signal;
}

// Each fade takes one period.
static void fade(struct object *source, bool sends, float frequency)
{
    if (source->age == 0) // it has sent nothing yet
        source->muted = sends ? 0 : 1;
    source->muted = (float)limited(source->muted + (sends ? -frequency : frequency), 0, 1);
    source->age = (float)limited(source->age + frequency, 0, 1);
}

double source_signal_step(struct object *source, float speed, double travelled)
{
    float wavelength = source_wavelength(source, speed);
    bool in_range = wavelength > SHORTEST && wavelength < LONGEST;
    float frequency = source->frequency > 0 && in_range ? source->frequency : speed / wavelength;
    fade(source, source->on && in_range, frequency);
    if (!in_range && source->into_pulse == 0)
        source->pulses = 0;

    double cycles = source->periods;
    if (source->frequency > 0) {
        source->periods += frequency;
    } else {
        cycles = travelled / wavelength + source->lead;
        source->lead -= (float)limited(source->lead, -SLIP * frequency, SLIP * frequency);
    }
    double signal = (1 - eased(source->muted)) * repeating_signal(source, cycles);
    return source->pulses > 0 ? signal + step_pulse(source, frequency) : signal;
}
