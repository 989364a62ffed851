// The numbers here are those of the presets' files.
#include <stdlib.h>

#include "steady_waves.h"
#include "waves/measure.h"

// ---- Steady waves of one frequency

static void one_source(struct check_run *run)
{
    check_expect_share(run, "wavelength", check_wavelength(run, MIDDLE, 450, 900), 40, 0.01);
    const double complex *waves = phasors(run, 40, 0.6);
    double worst = 0;
    for (int y = 0; y < HEIGHT; y++)
        worst = fmax(worst, fabs(cabs(waves[y * WIDTH + 920]) * sqrt(hypot(620, y - 269.5) / 40) - 1));
    check_expect(run, "departure from 1/sqrt(r) on the screen", worst, 0, 0.03);
}

static void two_sources(struct check_run *run)
{
    check_expect_share(run, "dark fringe", fringe_at(phasors(run, 32, 0.6), 920, 20, false),
                       check_fringe(16, 120, 750), 0.03);
}

// The paths from both sources to the middle are 120 cells long. Those to (500, 270) differ by half a wave.
static void superposition(struct check_run *run)
{
    const double complex *row = phasors(run, 80, 0.6) + 270 * WIDTH;
    check_expect_share(run, "two crests", cabs(row[480]), 2 * sqrt(80.0 / 120), 0.03);
    check_expect(run, "a crest and a trough", cabs(row[500]), sqrt(80.0 / 100) - sqrt(80.0 / 140), 0.03);
}

// In metres, for 343 Hz at 343 m/s.
static void two_loudspeakers(struct check_run *run)
{
    double cell = check_setting(run, "cell");
    check_expect_share(run, "speed", 0.6 * cell / check_setting(run, "step_time"), 343, 1e-4);
    check_expect_share(run, "wavelength", cell * check_wavelength(run, 270, 600, 950), 1, 0.02);
    check_expect_share(run, "quiet place", cell * (fringe_at(phasors(run, 40, 0.6), 720, 20, false) - 0.5),
                       check_fringe(0.5, 4, 14), 0.03);
}

// In micrometres, beside the formula for small angles.
static void young(struct check_run *run)
{
    const double complex *waves = phasors(run, 26, 0.6);
    double cell = 1e6 * check_setting(run, "cell"), spacing = 0.65 * 22.5 / 6;
    check_expect_share(run, "between dark fringes", 2 * cell * fringe_at(waves, 940, 10, false), spacing,
                       0.03);
    check_expect_share(run, "first bright fringe", cell * fringe_at(waves, 940, 50, true), spacing, 0.03);
    check_expect_share(run, "the second", cell * fringe_at(waves, 940, 150, true), 2 * spacing, 0.03);
}

// The wall's face is at x = 900, and the wavelength is 160.
static void standing_waves(struct check_run *run)
{
    const double complex *row = phasors(run, 160, 0.6) + MIDDLE * WIDTH;
    double from_wall[800], at_nodes = 0;
    for (int i = 0; i < COUNT_OF(from_wall); i++)
        from_wall[i] = pow(cabs(row[900 - i]), 2);
    for (int i = 80; i < COUNT_OF(from_wall); i += 80)
        at_nodes = fmax(at_nodes, from_wall[i]);
    check_expect_share(run, "first node", next_minimum(from_wall, 40, COUNT_OF(from_wall)), 80, 0.01);
    check_expect_share(run, "the ninth", next_minimum(from_wall, 680, COUNT_OF(from_wall)), 720, 0.01);
    check_expect(run, "motion at nodes over antinodes", sqrt(at_nodes / from_wall[40]), 0, 0.02);
}

// The exact amplitude on the axis behind a fixed cylinder, in a plane wave of amplitude 1.
static double behind_cylinder(double k, double radius, double distance)
{
    double complex sum = cexp(I * k * distance);
    for (int n = 0; n < k * radius + 12; n++)
        sum -= (n ? 2 : 1) * cpow(I, n) * jn(n, k * radius) / (jn(n, k * radius) + I * yn(n, k * radius)) *
               (jn(n, k * distance) + I * yn(n, k * distance));
    return cabs(sum);
}

static void obstacle(struct check_run *run)
{
    const double complex *axis = phasors(run, 40, 0.6) + MIDDLE * WIDTH;
    for (int behind = 100; behind <= 600; behind += 500)
        check_expect(run, "amplitude behind the post", cabs(axis[320 + behind]) / 0.45,
                     behind_cylinder(2 * M_PI / 40, 44, behind), 0.03);
}

// Beyond a gap of one wavelength, the waves are those of a point source in its mouth, at x = 304.5.
static void gap_size(struct check_run *run)
{
    check_expect_share(run, "wavelength", check_wavelength(run, MIDDLE, 450, 900), 40, 0.01);
    const double complex *waves = phasors(run, 40, 0.6), *axis = waves + MIDDLE * WIDTH;
    double complex at_45_degrees = waves[(MIDDLE + 212) * WIDTH + 517]; // as far away as axis[605]
    check_expect(run, "departure of a crest from a circle", carg(at_45_degrees / axis[605]) * 40 / (2 * M_PI),
                 0, 4);
    check_expect_share(run, "amplitude four times as far away", cabs(axis[904]) / cabs(axis[454]), 0.5, 0.03);
}

static void single_slit(struct check_run *run)
{
    check_expect_share(run, "dark fringe", fringe_at(phasors(run, 26, 0.6), 920, 40, false),
                       717 * tan(asin(26.0 / 130)), 0.03);
}

static void double_slit(struct check_run *run)
{
    const double complex *waves = phasors(run, 26, 0.6);
    check_expect_share(run, "dark fringe", fringe_at(waves, 920, 20, false), check_fringe(13, 130, 716),
                       0.03);
    check_expect_share(run, "the next", fringe_at(waves, 920, 170, false), check_fringe(39, 130, 716), 0.03);
}

static void grating(struct check_run *run)
{
    check_expect_share(run, "first order", fringe_at(phasors(run, 10, 0.6), 920, 200, true),
                       658 * tan(asin(10.0 / 30)), 0.04);
}

static void mirror(struct check_run *run)
{
    check_expect(run, "heading", heading_at(phasors(run, 22, 0.6), 720, 230), -45, 1);
}

static void refraction(struct check_run *run)
{
    check_expect(run, "angle of refraction", 90 - heading_at(phasors(run, 28, 0.6), 507, 440),
                 degrees(asin(sin(50 * M_PI / 180) / 1.5)), 1);
}

static void total_internal_reflection(struct check_run *run)
{
    const double complex *waves = phasors(run, 34, 0.65);
    double escaped = 0;
    for (int x = 0; x < WIDTH; x++)
        escaped = fmax(escaped, cabs(waves[100 * WIDTH + x]));
    check_expect(run, "heading", heading_at(waves, 770, 373), 35, 1.5);
    check_expect(run, "escaped", escaped / cabs(waves[342 * WIDTH + 234]), 0, 0.05);
}

// The power that crosses a row downwards between two columns, up to a factor.
static double power_through(const double complex *waves, int y, int from, int to)
{
    double power = 0;
    for (int i = y * WIDTH + from; i < y * WIDTH + to; i++)
        power += cimag(waves[i + WIDTH] * conj(waves[i]));
    return power;
}

// Airy's formula, for a film 17 cells thick at 45 degrees. These waves reflect as light does whose electric
// field is parallel to the film.
static void thin_film(struct check_run *run)
{
    const double complex *waves = phasors(run, 30, 0.6);
    double reflected = -power_through(waves, 130, 430, WIDTH), passed = power_through(waves, 400, 0, WIDTH);
    double outside = sqrt(0.5), inside = sqrt(1.5 * 1.5 - 0.5), r = (inside - outside) / (inside + outside);
    double ratio = pow(2 * r / (1 - r * r) * sin(2 * M_PI * inside * 17 / 30), 2);
    check_expect_share(run, "share reflected", reflected / (reflected + passed), ratio / (1 + ratio), 0.05);
}

// Row 380 crosses the pipe just after the source, and again after a turn of 130 degrees.
static void light_pipe(struct check_run *run)
{
    const double complex *waves = phasors(run, 24, 0.7);
    check_expect(run, "share that follows the bend",
                 -power_through(waves, 380, 825, 940) / power_through(waves, 380, 20, 135), 1, 0.05);
}

// How far from the centre of the lens a ray crosses the axis, which arrived at that height above it.
static double crossing_of(double height)
{
    double n = 1.45, radius = (220 * 220 + 60 * 60) / 120.0, centres = radius - 60;
    double arrival = asin(height / radius), dip = arrival - asin(height / radius / n);
    double x = centres - radius * cos(arrival);
    double leaving = asin((height * cos(dip) + (x + centres) * sin(dip)) / radius);
    double normal = leaving - dip, slope = asin(n * sin(leaving)) - normal;
    return radius * cos(normal) - centres + radius * sin(normal) / tan(slope);
}

// A spherical lens is brightest where the zone that halves its aperture's area comes to a focus.
static void lens(struct check_run *run)
{
    const double complex *axis = phasors(run, 24, 0.6) + MIDDLE * WIDTH;
    int brightest = 330;
    for (int x = brightest; x < WIDTH; x++)
        brightest = cabs(axis[x]) > cabs(axis[brightest]) ? x : brightest;
    check_expect_share(run, "focus", brightest - 260, crossing_of(210 / sqrt(2)), 0.05);
}

// How much of the motion is the mode J3(9.761 r / R) cos(3 theta).
static void drum(struct check_run *run)
{
    enum { RUNG_UP_TICK = 90 * TICKS_PER_S }; // at half a minute the resonance still lacks 15% of its energy
    if (run->sheet->tick < RUNG_UP_TICK)
        sheet_advance(run->sheet, RUNG_UP_TICK);
    const double complex *waves = phasors(run, 161.2, 0.7);
    double complex overlap = 0;
    double own = 0, of_mode = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double r = hypot(x - 480, y - 269.5) / 250.5;
            double mode = r < 1 ? jn(3, 9.761 * r) * cos(3 * atan2(y - 269.5, x - 480)) : 0;
            overlap += mode * waves[y * WIDTH + x];
            own += pow(cabs(waves[y * WIDTH + x]), 2);
            of_mode += mode * mode;
        }
    check_expect(run, "share in mode (3, 2)", pow(cabs(overlap), 2) / (own * of_mode), 1, 0.05);
}

// ---- Probe traces

static double sample_of(const struct instrument_values *values, int steps_ago)
{
    return values->instrument_data[ROW_TRACES]
                                  [(values->status.traces.taken - 1 - (uint64_t)steps_ago) % TRACE_SAMPLES];
}

static void beats(struct check_run *run)
{
    struct instrument_values *values = readings_read_now(run->sheet->state);
    for (int wavelength = 30; wavelength <= 34; wavelength += 4) {
        double complex sum = 0;
        for (int i = 0; i < TRACE_SAMPLES; i++)
            sum += sample_of(values, i) * (1 - cos(2 * M_PI * i / TRACE_SAMPLES)) *
                   cexp(2 * M_PI * I * 0.6 / wavelength * i);
        check_expect_share(run, "a tone's amplitude", 2 * cabs(sum) / TRACE_SAMPLES,
                           sqrt(wavelength / hypot(220, 46)), 0.03);
    }
    free(values);
}

// In centimetres and hertz, for 5 Hz at 20 cm/s and then 1.6 times slower.
static void shallow_water(struct check_run *run)
{
    double cell = 100 * check_setting(run, "cell"), step_time = check_setting(run, "step_time");
    check_expect_share(run, "deep wavelength", cell * check_wavelength(run, MIDDLE, 50, 470), 4, 0.02);
    check_expect_share(run, "shallow", cell * check_wavelength(run, MIDDLE, 490, 940), 2.5, 0.02);
    struct instrument_values *values = readings_read_now(run->sheet->state);
    for (int probe = 0; probe < 2; probe++) {
        double trace[1000];
        for (int i = 0; i < COUNT_OF(trace); i++)
            trace[i] =
                values->instrument_data[ROW_TRACES + probe]
                                       [(values->status.traces.taken - 1 - (uint64_t)i) % TRACE_SAMPLES];
        check_expect_share(run, "a probe's frequency",
                           frequency_of(trace, COUNT_OF(trace)) / (2 * M_PI * step_time), 5, 0.001);
    }
    free(values);
}

// Runs until the waves are that many cells into a cycle of pulses, and returns how far exactly.
static double await_travel(struct check_run *run, double cycle, double cells)
{
    while (fmod(run->state->travelled, cycle) >= cells)
        check_step(run);
    while (fmod(run->state->travelled, cycle) < cells)
        check_step(run);
    return fmod(run->state->travelled, cycle);
}

// How many steps ago the probe was furthest from rest, within that range.
static int loudest(const struct instrument_values *values, int least, int most)
{
    int found = least;
    for (int i = least; i < most; i++)
        found = fabs(sample_of(values, i)) > fabs(sample_of(values, found)) ? i : found;
    return found;
}

// The pulse reaches the probe after 90 cells, and its echo after 296.
static void check_echo(struct check_run *run, double theory)
{
    await_travel(run, 12 * 64, 420);
    struct instrument_values *values = readings_read_now(run->sheet->state);
    double direct = sample_of(values, loudest(values, 350, 700));
    double echo = sample_of(values, loudest(values, 0, 250));
    check_expect(run, "echo", echo / direct * sqrt(296.0 / 90), theory, 0.06);
    free(values);
}

static void fixed_wall(struct check_run *run)
{
    check_echo(run, -1);
}

static void free_wall(struct check_run *run)
{
    check_echo(run, 1);
}

static void absorbing_wall(struct check_run *run)
{
    check_echo(run, 0);
}

static void ellipse(struct check_run *run)
{
    double now = await_travel(run, 47 * 36, 1600);
    struct instrument_values *values = readings_read_now(run->sheet->state);
    double middle_of_pulse = 1.5 * 36;
    check_expect(run, "path to the other focus", now - 0.7 * loudest(values, 0, 2200) - middle_of_pulse,
                 860 - 8, 18);
    free(values);
}

// ---- Pictures at one tick

// At this moment a reflected train lies from x = 348 to 468, between two direct ones.
static void parabolic_mirror(struct check_run *run)
{
    await_travel(run, 10 * 30, 150);
    const float *height = check_read_field(run, "height");
    double complex on_axis = 0, off_axis = 0;
    for (int x = 348; x < 468; x++) {
        on_axis += height[MIDDLE * WIDTH + x] * cexp(2 * M_PI * I * x / 30);
        off_axis += height[(MIDDLE + 100) * WIDTH + x] * cexp(2 * M_PI * I * x / 30);
    }
    check_expect(run, "bow of a crest", carg(on_axis / off_axis) * 30 / (2 * M_PI), 0, 1.5);
}

static void doppler(struct check_run *run)
{
    check_await_passing(run, 480);
    check_expect_share(run, "wavelength ahead", check_wavelength(run, MIDDLE, 520, 800), 22, 0.02);
    check_expect_share(run, "behind", check_wavelength(run, MIDDLE, 100, 420), 66, 0.02);
}

// The row of a column below which lies a two-hundredth of its energy.
static int edge_of_cone(const float *height, int x)
{
    double total = 0, outside = 0;
    for (int y = MIDDLE; y < HEIGHT; y++)
        total += pow(height[y * WIDTH + x], 2);
    int y = HEIGHT;
    while (outside < total / 200)
        outside += pow(height[--y * WIDTH + x], 2);
    return y;
}

// Its slope, fitted over two of the source's periods so that the phase along it drops out. Only endlessly
// short waves reach the cone itself, and a blurred source makes none, so the edge lies just inside.
static void mach_cone(struct check_run *run)
{
    check_await_passing(run, 850);
    const float *height = check_read_field(run, "height");
    enum { APART = 154 };
    double widening = 0;
    for (int x = 700; x < 777; x++)
        widening += (edge_of_cone(height, x - APART) - edge_of_cone(height, x)) / 77.0;
    check_expect(run, "degrees inside the cone", degrees(asin(1 / 1.6) - atan(widening / APART)), 1.25, 1.25);
}

const struct preset_check RIPPLE_CHECKS[] = {
    {"one-source", one_source, 1.02},
    {"two-sources", two_sources, 1.02},
    {"beats", beats, 1.1},
    {"single-slit", single_slit, 1.02},
    {"double-slit", double_slit, 1.02},
    {"grating", grating, 1.02},
    {"reflection-fixed", fixed_wall, 1.02},
    {"reflection-free", free_wall, 1.02},
    {"reflection-absorbing", absorbing_wall, 1.02},
    {"mirror", mirror, 1.02},
    {"refraction", refraction, 1.02},
    {"total-internal-reflection", total_internal_reflection, 1.02},
    {"lens", lens, 1.02},
    {"parabolic-mirror", parabolic_mirror, 1.02},
    {"ellipse", ellipse, 1.05},
    {"drum", drum, 1.2},
    {"doppler", doppler, 1.1},
    {"mach-cone", mach_cone, 1.1},
    {"superposition", superposition, 1.02},
    {"two-loudspeakers", two_loudspeakers, 1.02},
    {"young", young, 1.02},
    {"standing-waves", standing_waves, 1.02},
    {"obstacle", obstacle, 1.02},
    {"gap-size", gap_size, 1.02},
    {"shallow-water", shallow_water, 1.02},
    {"thin-film", thin_film, 1.02},
    {"light-pipe", light_pipe, 1.02},
    {0},
};
