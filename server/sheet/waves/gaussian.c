#include "sheet/waves/gaussian.h"

static const float REACH_SIGMAS = 6.5F; // beyond this a Gaussian is below a float's rounding of its peak

struct compute_stamp gaussian_stamp(struct gaussian gaussian, struct compute_box sheet, bool periodic)
{
    float x = (float)sheet.x0 + gaussian.x;
    float y = (float)sheet.y0 + gaussian.y;
    int reach = (int)(REACH_SIGMAS * gaussian.sigma) + 2;
    struct compute_box box = {(int)x - reach, (int)y - reach, (int)x + reach, (int)y + reach};
    if (periodic && (box.x0 < sheet.x0 || box.x1 > sheet.x1)) {
        box.x0 = sheet.x0;
        box.x1 = sheet.x1;
    }
    if (periodic && (box.y0 < sheet.y0 || box.y1 > sheet.y1)) {
        box.y0 = sheet.y0;
        box.y1 = sheet.y1;
    }
    float width = (float)(sheet.x1 - sheet.x0);
    float height = (float)(sheet.y1 - sheet.y0);
    float spread = 0.5F / (gaussian.sigma * gaussian.sigma);
    return (struct compute_stamp){box,
                                  {x, y, gaussian.peak, spread, gaussian.zero_mean, width,
                                   periodic ? 1 / width : 0, height, periodic ? 1 / height : 0}};
}
