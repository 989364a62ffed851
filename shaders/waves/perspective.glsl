// A height field seen from in front and above, in three passes. server/sheet/waves/perspective.c describes the
// camera, for which each row of the sheet lies at one distance. A wave then only lifts a point within its
// column of the picture, so each column can be searched by itself for the nearest point that covers a pixel.

// As in enum wave_medium.
const int WAVES_SOUND = 2, WAVES_LIGHT = 3;

const float LIFT_GAIN = 0.7f;   // of the greatest lift, for a wave of 1 before it is eased
const int BACKDROP = ~0xffffff | 0x1c1410;

// ---- 1. Light the sheet, cell by cell, as the camera sees it

// `diffuse` is the sunlight on the surface. Crests are thin, and the light shines through them.
FN Colour water_body(cell p, Surface surface, real level, real diffuse)
{
    real x = to_real(column(p)) - REFRACTION * surface.normal_x,
         y = to_real(row(p)) - REFRACTION * surface.normal_y;
    real lit = (0.15f + 1.35f * diffuse * diffuse) * floor_at(x, y);
    real crest = unit(level), trough = unit(-level);
    Colour hue = blend(blend(RGB(0.003f, 0.11f, 0.3f), RGB(0.02f, 0.44f, 0.62f), crest),
                       RGB(0.0f, 0.015f, 0.09f), trough);
    return add_light(RGB(0.0f, 0.002f, 0.008f), hue, lit);
}

// The camera is two sheets' depths in front of the near edge, and the sun is ahead of it and to the left.
FN Colour with_reflections(cell p, Colour body, Surface surface, float strength, float width, float per_row)
{
    real across = (0.5f * width - to_real(column(p))) * per_row * 0.3f,
         towards = 0.3f * (3.0f - to_real(row(p)) * per_row);
    real scale = rsqrt(across * across + towards * towards + 0.25f);
    real eye_x = across * scale, eye_y = towards * scale, eye_z = 0.5f * scale;
    real glancing = unit(1.0f - (eye_x * surface.normal_x + eye_y * surface.normal_y + eye_z * surface.up));
    real squared = glancing * glancing, fresnel = strength * (0.01f + 0.6f * squared * squared * glancing);
    Colour sky = blend(RGB(0.12f, 0.36f, 0.8f), RGB(0.5f, 0.74f, 1.0f), glancing);

    real half_x = eye_x - 0.62f, half_y = eye_y - 0.12f, half_z = eye_z + 0.775f;
    real facing = (half_x * surface.normal_x + half_y * surface.normal_y + half_z * surface.up) *
                  rsqrt(half_x * half_x + half_y * half_y + half_z * half_z);
    real highlight = strength * 0.7f * power_of_two(4.0f * SHININESS * (unit(facing) - 1.0f));
    return add_light(blend(body, sky, fresnel), RGB(0.9f, 1.0f, 1.0f), highlight);
}

// The cells on both sides of a wall's outline take the colour of its side, which the later passes stretch
// from the water up to its top. The wall's shadow falls to the right.
FN Colour with_raised_walls(cell p, Colour waves, source walls, int margin)
{
    whole beside = word_at(walls, p, margin - 1, margin) | word_at(walls, p, margin + 1, margin) |
                   word_at(walls, p, margin, margin - 1) | word_at(walls, p, margin, margin + 1);
    real shading = COVER(-2, 0) + COVER(-4, -1) + COVER(-6, -1) + COVER(-8, -2) + COVER(-10, -2);
    real shadow = 0.6f * unit(0.002f * shading);
    Colour c = blend(waves, RGB(0.0f, 0.002f, 0.008f), shadow);
    whole wall = word_at(walls, p, margin, margin);
    if (!nowhere((wall | beside) != 0)) {
        real west = COVER(-1, 0), east = COVER(1, 0), north = COVER(0, -1), south = COVER(0, 1);
        real painted = unit(0.006f * max(max(west, east), max(north, south)));
        real top = ease(min(min(west, east), min(north, south)), 110.0f, 0.008f);
        real across = east - west, along = north - south;
        real leftward = across * rsqrt(across * across + along * along + 1.0f);
        real lit = lerp(0.4f + 0.17f * leftward, splat(1.0f), top);
        Colour paint = wall_colour(high(select_whole(wall != 0, wall, beside)), top);
        c = blend(c, add_light(RGB(0.0f, 0.0f, 0.0f), paint, lit), painted);
    }
    return c;
}

VOID_FN shade_relief(cell p, source height, SCENE, float gain, float slope_gain, float zoom, float width, float rows,
                     float per_row, int waves, LIGHT)
{
    Surface surface = surface_at(p, height, margin, slope_gain, zoom, width, rows);
    real level = saturated(at(height, p, margin, margin) * gain * 3.0f);
    real diffuse = unit(-0.62f * surface.normal_x - 0.12f * surface.normal_y + 0.775f * surface.up);
    real lit = 0.35f + 0.8f * diffuse;
    Colour c;
    if (waves == WAVES_LIGHT) {
        real crest = unit(level), glow = crest * (0.3f + 0.7f * crest) * (0.2f + lit);
        Colour dark = add_light(RGB(0.0f, 0.0f, 0.0f), RGB(0.002f, 0.002f, 0.003f), diffuse);
        c = with_reflections(p, glowing(p, dark, unit(glow), medium, margin, red, green, blue), surface, 0.08f,
                             width, per_row);
    } else if (waves == WAVES_SOUND) {
        c = WITH_GREEN_REGIONS(add_light(RGB(0.0f, 0.0f, 0.0f), pressure_colour(level), lit));
    } else {
        c = WITH_GREEN_REGIONS(
            with_reflections(p, water_body(p, surface, level, diffuse), surface, 1.0f, width, per_row));
    }
    put_colour(image, p, with_raised_walls(p, c, walls, margin));
}

// ---- 2. Narrow each row to its width in the picture, and find how high up the picture each point lies

// The camera, in pixels: the sheet's size, its near edge's share of the picture's width, where its far edge
// lies, how much lower its near edge lies, and the greatest lift there.
#define CAMERA float width, float per_row, float per_near_width, float far_edge, float span, float lift

// Two colours of a picture, two channels at a time.
WHOLE_FN blend_pixels(whole a, whole b, real t)
{
    whole to = to_whole(256.0f * t + 0.5f), from = 256 - to;
    whole even = ((a & 0xff00ff) * from + (b & 0xff00ff) * to + 0x800080) >> 8 & 0xff00ff;
    whole odd = ((a >> 8 & 0xff) * from + (b >> 8 & 0xff) * to + 0x80) & 0xff00;
    whole r = even | odd | ~0xffffff;
    return r;
}

// The x on the sheet, in a row at that distance, that the middle of this pixel shows. The near edge is at 1.
REAL_FN sheet_x(cell p, real away, float width, float per_near_width)
{
    real r = 0.5f * width + (to_real(column(p)) + 0.5f - 0.5f * width) * away * per_near_width;
    return r;
}

REAL_FN on_sheet(real x, float width)
{
    real r = unit(0.5f + 0.7f * min(x, width - x));
    return r;
}

VOID_FN project_rows(cell p, source lit, source height, source walls, target colours, target tops, int margin,
                     float gain, CAMERA, float wall_height)
{
    real away = 1.5f - 0.5f * (to_real(row(p)) + 0.5f) * per_row, scale = reciprocal(away);
    real x = sheet_x(p, away, width, per_near_width), within = clamp(x - 0.5f, 0.0f, width - 1.001f);
    real west = floor(within), t = within - west;
    whole dx = to_whole(west) - column(p), dx_in_field = dx + margin;
    quad colour = quad_at(lit, p, dx, splat_whole(0));
    quad wave = quad_at(height, p, dx_in_field, splat_whole(margin));
    quad wall = quad_at(walls, p, dx_in_field, splat_whole(margin));
    real water = saturated(lerp(from_bits(wave.nw), from_bits(wave.ne), t) * gain * LIFT_GAIN);
    real cover = unit(0.0049f * lerp(low(wall.nw), low(wall.ne), t));
    real top = far_edge + span * (3.0f * scale - 2.0f) - lift * scale * lerp(water, splat(wall_height), cover);
    put(tops, p, top);
    put_word(colours, p,
             blend_pixels(splat_whole(BACKDROP), blend_pixels(colour.nw, colour.ne, t), on_sheet(x, width)));
}

// ---- 3. Find what each pixel shows

// The row of the sheet whose still water lies on this row of the picture, within a row or two.
FN int row_at(int y, int rows, int far_edge, int span)
{
    int below_horizon = y - far_edge + 2 * span;
    return below_horizon < span ? -rows : 3 * rows - 6 * rows * span / below_horizon;
}

// `nearest` is the nearest row that reaches up to y, or -1 for none. The surface runs from there to the next.
WHOLE_FN seen_at(cell p, source colours, source tops, whole nearest, real y, int rows)
{
    whole next = select_whole(nearest < rows - 1, nearest + 1, nearest);
    real upper = gather(tops, column(p), nearest), lower = gather(tops, column(p), next);
    real t = unit((y - upper) * rough_reciprocal(max(lower - upper, 0.01f)));
    whole colour = blend_pixels(gather_word(colours, column(p), nearest), gather_word(colours, column(p), next), t);
    return select_whole(nearest < 0, BACKDROP, colour);
}

// The near side of the water, from its surface down to the floor, which lies `thickness` below still water.
WHOLE_FN with_near_side(cell p, whole surface, source colours, source tops, int last, CAMERA, float thickness)
{
    real y = to_real(row(p)) + 0.5f, under = y - at(tops, in_row(p, last), 0, 0);
    real above_floor = far_edge + span + thickness - y;
    real dark = 0.3f + 0.62f * unit(under * reciprocal(max(under + above_floor, 1.0f)));
    whole side = blend_pixels(word_at(colours, in_row(p, last), 0, 0), splat_whole(0x281404), dark);
    real shown = unit(above_floor + 0.5f) * on_sheet(sheet_x(p, splat(1.0f), width, per_near_width), width);
    whole r = blend_pixels(surface, blend_pixels(splat_whole(BACKDROP), side, shown), unit(under + 0.75f));
    return r;
}

// Each pixel is the mean of two samples, one above the other, which smooths the outline of a crest.
VOID_FN show_perspective(cell p, source colours, source tops, target image, CAMERA, float thickness, int rows,
                         int whole_far_edge, int whole_span, int reach)
{
    int first = row_at(row(p) - reach, rows, whole_far_edge, whole_span),
        last = row_at(row(p) + reach, rows, whole_far_edge, whole_span);
    first = first < 0 ? 0 : first;
    last = last >= rows ? rows - 1 : last;
    real upper = to_real(row(p)) + 0.25f, lower = upper + 0.5f;
    whole at_upper = splat_whole(-1), at_lower = splat_whole(-1);
    for (int y = first; y <= last; y++) {
        real top = at(tops, in_row(p, y), 0, 0);
        at_upper = select_whole(top <= upper, y, at_upper);
        at_lower = select_whole(top <= lower, y, at_lower);
    }
    whole colour = splat_whole(BACKDROP);
    if (!nowhere(at_lower >= 0))
        colour = blend_pixels(seen_at(p, colours, tops, at_upper, upper, rows), seen_at(p, colours, tops, at_lower, lower, rows),
                              splat(0.5f));
    if (last == rows - 1)
        colour = with_near_side(p, colour, colours, tops, last, width, per_row, per_near_width, far_edge, span, lift,
                                thickness);
    put_word(image, p, colour);
}
