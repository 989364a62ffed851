// Pictures of a height field. In each, the sheet lies `margin` cells inside the sources.
// `medium` is below 1 in a slow region, and `walls` is as draw_primitive() leaves it.
#define SCENE source medium, source walls, target image, int margin
#define FINISH(colour) put_with_walls(p, WITH_GREEN_REGIONS(colour), walls, image, margin)
#define COVER(dx, dy) low(word_at(walls, p, margin + dx, margin + dy))

// Slow regions are tinted like glass, with a bright rim.
FN Colour with_regions(cell p, Colour waves, Colour glass, Colour edge, source medium, int margin)
{
    Colour c = waves;
    real here = at(medium, p, margin, margin);
    if (!nowhere(both(here > 0.0f, here < 1.0f))) {
        real most = max(max(at(medium, p, margin - 1, margin), at(medium, p, margin + 1, margin)),
                        max(at(medium, p, margin, margin - 1), at(medium, p, margin, margin + 1)));
        real slow = unit(4.0f * (1.0f - here)), rim = unit(2.5f * (most - here)) * unit(1.5f * slow);
        real tint = select(here > 0.0f, 0.05f * slow, 0.0f), glint = select(here > 0.0f, 0.6f * rim, 0.0f);
        c = blend(blend(c, glass, tint), edge, glint);
    }
    return c;
}

#define WITH_GREEN_REGIONS(colour) \
    with_regions(p, colour, RGB(0.05f, 0.8f, 0.6f), RGB(0.6f, 0.95f, 0.85f), medium, margin)

// Walls are ivory if fixed, brass if free, and if absorbing charcoal at the core with a pale rim.
FN Colour wall_colour(real finish, real core)
{
    real brass = unit(finish - 1.0f), slate = unit(finish - 2.0f);
    Colour hard = blend(RGB(0.92f, 0.91f, 0.86f), RGB(0.75f, 0.45f, 0.1f), brass);
    return blend(hard, blend(RGB(0.7f, 0.72f, 0.75f), RGB(0.012f, 0.012f, 0.015f), core), slate);
}

VOID_FN put_with_walls(cell p, Colour waves, source walls, target image, int margin)
{
    Colour c = waves;
    whole wall = word_at(walls, p, margin, margin);
    if (!nowhere(wall != 0)) {
        real cover = low(wall) * 0.00392157f;
        real core = 0.00392157f * min(min(COVER(-1, 0), COVER(1, 0)), min(COVER(0, -1), COVER(0, 1)));
        c = blend(c, wall_colour(high(wall), core), cover);
    }
    put_colour(image, p, c);
}

// Blue troughs and orange crests, which every common kind of colour blindness tells apart.
VOID_FN show_amplitude(cell p, source height, SCENE, float gain)
{
    real level = saturated(at(height, p, margin, margin) * gain), a = abs(level);
    real strong = a * (0.25f + 0.85f * a), bright = a * a * a * a;
    Colour hue = blend(RGB(0.01f, 0.22f, 0.85f), RGB(0.9f, 0.24f, 0.01f), select(level > 0.0f, 1.0f, 0.0f));
    Colour c = add_light(RGB(0.008f, 0.01f, 0.016f), hue, strong);
    FINISH(add_light(c, RGB(0.08f, 0.25f, 0.1f), bright));
}

VOID_FN show_intensity(cell p, source mean_square, SCENE, float gain)
{
    real square = max(at(mean_square, p, margin, margin), 1e-18f),
         level = 0.92f * saturated(square * rsqrt(square) * gain);
    FINISH(heat_colour(level));
}

// ---- Lit water

const float TILE = 0.0277778f;  // floor tiles a pixel
const float REFRACTION = 22.0f; // pixels by which a slope of 1 shifts the floor
const float FOCUS = 5.0f;       // the depth at which the floor catches the light, in cells
const float SHININESS = 48.0f;

// Pale tiles, each a shade of its own, with soft joints: what shows that the surface bends light.
REAL_FN floor_at(real x, real y)
{
    real u = x * TILE, v = y * TILE;
    whole tile = to_whole(floor(u)) * 0x2c1b3c6d + to_whole(floor(v)) * 0x297a2d39;
    tile = (tile ^ tile >> 15) * 0x2c1b3c6d;
    real inside = 0.5f - max(abs(u - floor(u) - 0.5f), abs(v - floor(v) - 0.5f));
    real r = 0.8f + ease(inside, 0.0f, 16.0f) * (0.14f + 0.0005f * to_real(tile >> 20 & 255));
    return r;
}

// Sunlight on the floor: 1 over the area into which the surface's curvature bends a unit of it. The sun's
// width keeps that finite at a focus.
REAL_FN caustic(real curvature, float depth)
{
    real area = 1.0f + depth * curvature;
    real r = 1.022f * rsqrt(area * area + 0.045f);
    return r;
}

RECORD(Surface)
{
    member normal_x, normal_y, up, curvature;
};

// `gain` turns heights into cells, of which each is `zoom` pixels. Waves in one picture differ fiftyfold, so
// weak ones are lit as they are and strong ones are eased. The outermost pixels have no slope to take, and
// lie flat.
FN Surface surface_at(cell p, source height, int margin, float gain, float zoom, float width, float rows)
{
    real x = to_real(column(p)), y = to_real(row(p));
    real scale = gain * zoom * unit(min(min(x, width - 1.0f - x), min(y, rows - 1.0f - y)));
    real here = at(height, p, margin, margin);
    real west = at(height, p, margin - 1, margin), east = at(height, p, margin + 1, margin);
    real north = at(height, p, margin, margin - 1), south = at(height, p, margin, margin + 1);
    real slope_x = 0.5f * scale * (east - west), slope_y = 0.5f * scale * (south - north);
    real bend = scale * zoom * FOCUS * (west + east + north + south - 4.0f * here);

    // Slope and curvature are a quarter of a wave apart, so together they tell a wave's strength at any
    // phase.
    real steepness = min(slope_x * slope_x + slope_y * slope_y, 1e12f);
    real eased = rsqrt(1.0f + 1.4f * steepness + min(bend * bend, 1e12f)), curvature = bend * eased;
    real up = rsqrt(1.0f + steepness * eased * eased), normal_x = -slope_x * eased * up,
         normal_y = -slope_y * eased * up;
    Surface surface;
    surface.normal_x = normal_x;
    surface.normal_y = normal_y;
    surface.up = up;
    surface.curvature = curvature;
    return surface;
}

VOID_FN show_water(cell p, source height, SCENE, float gain, float zoom, float width, float rows,
                   float per_width, float per_row)
{
    real x = to_real(column(p)), y = to_real(row(p));
    Surface surface = surface_at(p, height, margin, gain, zoom, width, rows);
    real normal_x = surface.normal_x, normal_y = surface.normal_y, up = surface.up,
         curvature = surface.curvature;

    // Water bends blue a little more than red, which fringes the caustics.
    real diffuse = unit(-0.45f * normal_x - 0.55f * normal_y + 0.7f * up), body = 0.3f + 0.7f * diffuse;
    real shallows = 1.0f - 0.25f * x * per_width - 0.4f * y * per_row;
    real seen = shallows * body * floor_at(x - REFRACTION * normal_x, y - REFRACTION * normal_y);
    real for_red = caustic(curvature, 0.95f), for_green = caustic(curvature, 1.0f);
    real for_blue = caustic(curvature, 1.05f);
    real red = 0.001f * body + 0.0055f * seen * for_red * for_red * for_red;
    real green = 0.014f * body + 0.125f * seen * for_green * (0.78f + 0.22f * for_green);
    real blue = 0.085f * body + 0.21f * seen * for_blue * (0.93f + 0.07f * for_blue);

    // The viewer looks from the bottom of the sheet, so faces that tilt away reflect more of the sky.
    real glancing = unit(1.0f - (0.2f * normal_x + 0.6f * normal_y + 0.775f * up)),
         squared = glancing * glancing;
    real fresnel = 0.01f + 0.99f * squared * squared * glancing;
    Colour sky = blend(RGB(0.15f, 0.4f, 0.8f), RGB(0.6f, 0.8f, 1.0f), glancing);
    real facing = unit(-0.42f * normal_x - 0.52f * normal_y + 0.7438f * up);
    real highlight = 0.8f * power_of_two(1.4427f * SHININESS * (facing - 1.0f)); // facing^SHININESS
    FINISH(add_light(blend(colour_of(red, green, blue), sky, fresnel), RGB(0.8f, 1.0f, 1.0f), highlight));
}

// A running mean of the height squared. Each call replaces `share` of it.
VOID_FN update_mean_square(cell p, source height, target mean_square, float share)
{
    real h = at(height, p, 0, 0), r = lerp(own(mean_square, p), h * h, splat(share));
    put(mean_square, p, r);
}
