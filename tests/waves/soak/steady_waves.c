#include "steady_waves.h"

#include "waves/measure.h"

const double complex *phasors(struct check_run *run, double wavelength, double speed)
{
    static double complex waves[WIDTH * HEIGHT];
    double omega = 2 * M_PI * speed / wavelength;
    const float *height = check_read_field(run, "height");
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        waves[i] = height[i];
    const float *velocity = check_read_field(run, "velocity");
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        waves[i] -= I * (creal(waves[i]) * (1 - cos(omega)) - velocity[i]) / sin(omega);
    return waves;
}

double heading_at(const double complex *waves, int x, int y)
{
    enum { REACH = 30 };
    double complex east = 0, south = 0;
    for (int row = y - REACH; row < y + REACH; row++)
        for (int i = row * WIDTH + x - REACH; i < row * WIDTH + x + REACH; i++) {
            east += waves[i + 1] * conj(waves[i]);
            south += waves[i + WIDTH] * conj(waves[i]);
        }
    return degrees(atan2(carg(south), carg(east)));
}

double fringe_at(const double complex *waves, int x, int from, bool bright)
{
    double screen[HEIGHT - MIDDLE];
    for (int i = 0; i < HEIGHT - MIDDLE; i++)
        screen[i] = (bright ? -1 : 1) * pow(cabs(waves[(MIDDLE + i) * WIDTH + x]), 2);
    return next_minimum(screen, from, HEIGHT - MIDDLE) + 0.5;
}
