// Water of any depth. The state is z = height + i flow, where flow is the height's rate of change over omega,
// mode by mode. So z_t = -i omega z, and the FFT takes that step exactly. These kernels do the rest.

// Metres. No wave comes near this; it is what makes a blow-up impossible, whatever a scene pumps in.
const float HIGHEST = 100.0f;

VOID_FN add_gaussian(cell p, target height, GAUSSIAN)
{
    real r = clamp(own(height, p) + GAUSSIAN_AT(p), -HIGHEST, HIGHEST);
    put(height, p, r);
}

// Open water: waves die away in the sheet's border, by up to `strongest` nepers.
VOID_FN absorb(cell p, target height, target flow, float first, float last_x, float last_y, float per_width,
               float strongest)
{
    real depth = border_depth(to_real(column(p)), first, last_x, per_width) +
                 border_depth(to_real(row(p)), first, last_y, per_width);
    real kept = decay(strongest * depth), h = own(height, p) * kept, w = own(flow, p) * kept;
    put(height, p, h);
    put(flow, p, w);
}

// A tank is a quarter of a periodic sheet that holds it and its three mirror images. `last` is of that sheet.
VOID_FN mirror(cell p, source tank, target images, int last_x, int last_y)
{
    whole x = column(p), mirrored_x = select_whole(2 * x < last_x, x, last_x - x);
    int y = 2 * row(p) < last_y ? row(p) : last_y - row(p);
    put_word(images, p, gather_word(tank, mirrored_x, y));
}

VOID_FN crop(cell p, source images, target tank)
{
    put_word(tank, p, word_at(images, p, 0, 0));
}
