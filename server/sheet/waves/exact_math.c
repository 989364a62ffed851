#include "sheet/waves/exact_math.h"

#include <math.h>

static const double LN_2 = 0.693147180559945309417;

struct phasor exact_phasor(double turns)
{
    double quarters = floor(4 * turns + 0.5);
    double angle = (turns - quarters / 4) * TURN_RADIANS; // within an eighth of a turn of zero
    double cosine = 1;
    double sine = 1;
    for (int n = 16; n > 0; n -= 2) {
        cosine = 1 - cosine * angle * angle / (n * (n - 1));
        sine = 1 - sine * angle * angle / (n * (n + 1));
    }
    sine *= angle;
    const struct phasor turned[] = {{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return turned[(int)(quarters - 4 * floor(quarters / 4))];
}

// (1 - e^-x) / x, for x within 1/2 of zero.
static double relative_loss(double x)
{
    double sum = 1;
    for (int n = 16; n > 1; n--)
        sum = 1 - sum * x / n;
    return sum;
}

double exact_decay(double x)
{
    if (x > 700)
        return 0;
    double halvings = floor(x / LN_2 + 0.5);
    double rest = x - halvings * LN_2;
    return ldexp(1 - rest * relative_loss(rest), -(int)halvings);
}

double exact_tanh(double x)
{
    double loss = x < 0.25 ? 2 * x * relative_loss(2 * x) : 1 - exact_decay(2 * x);
    return loss / (2 - loss);
}
