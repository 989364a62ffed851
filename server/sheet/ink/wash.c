#include "sheet/ink/wash.h"

#include "kernels/ink.h"
#include "sheet/ink/currents.h"
#include "sheet/ink/dispersion.h"
#include "sheet/ink/maths.h"
#include "sheet/ink/model.h"

// Even ticks step the flow. Odd ticks cycle through horizontal seep, carry, vertical seep and dispersion.
enum { FLOW_TICKS = 2, SEEP_TICKS = 4, SEEP_TURN = 1, ROUND_TICKS = 8, CARRY_TURN = 3, SETTLE_TICKS = 8 };

// Each seep pass, at the middle settings
static const float EVAPORATION = 0.0038f; // a brush-load stays above DAMP for about 11 s
static const float RIM = 0.124f;
static const float BLEED = 0.1f;

// On a tilted board
enum { RUNOFF_PASSES = INK_CELL - 1 }; // each moves water by a pixel at most, as does the seep
static const float RUNOFF = 0.8f;
static const float LEVEL_FILM = 0.55f, STEEP_FILM = 0.48f; // the water that the paper keeps
static const float LEVEL_BURST = 3.4f, STEEP_BURST = 1.0f; // the depth at which a bead drips

static float drying_pace(const struct ink_settings *settings)
{
    return maths_setting_factor(settings->dry, 1.0f / 18, 6);
}

float wash_evaporation(const struct ink_settings *settings)
{
    return EVAPORATION * drying_pace(settings) / SEEP_TICKS;
}

static void summarise_water(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    const struct compute_pass pass = {&ink_kernels.summarise_water,
                                      {f[INK_WATER], f[INK_COCKLE]},
                                      {f[INK_HEAD], f[INK_OPEN], f[INK_DRIEST], f[INK_WETTEST]},
                                      {0}};
    const struct compute_pass age_water = {
        &ink_kernels.age_water, {f[INK_OPEN], f[INK_U], f[INK_V]}, {f[INK_SOAKED], f[INK_MARBLED]}, {0}};
    canvas_run(canvas, TILES_WET, INK_CELL, &pass);
    canvas_run(canvas, TILES_WET, INK_CELL, &age_water);
}

// Works out the next carry from this tick's water summary.
static void level(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    float bleed = canvas->settings.bleed;
    const struct compute_pass pass = {
        &ink_kernels.level,
        {f[INK_HEAD], f[INK_OPEN], f[INK_U], f[INK_V], f[INK_MARBLED], f[INK_VEINS]},
        {f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY]},
        {maths_setting_factor(bleed, 0.1f, 1), maths_setting_factor(bleed, 0.05f, 6)}};
    canvas_run(canvas, TILES_WET, INK_CELL, &pass);
}

static void carry(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    const struct compute_pass find = {
        &ink_kernels.find_creep, {f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY]}, {f[INK_MOVING]}, {0}};
    const struct compute_pass creep = {
        &ink_kernels.carry,
        {INK_WASH(f), f[INK_PAPER], f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY], f[INK_MOVING]},
        {INK_SPARE_WASH(f)},
        {0}};
    canvas_run(canvas, TILES_WET, INK_CELL, &find);
    canvas_run_via_spare(canvas, TILES_WET, &creep, 1);
}

// The share of the water that a fix takes in this pass. The last leaves time for the paint to settle.
static float fixing_share(const struct ink_settings *settings)
{
    if (settings->fixing_ticks <= SETTLE_TICKS)
        return 0;
    return maths_unit(SEEP_TICKS / (float)(settings->fixing_ticks - SETTLE_TICKS));
}

static void seep(struct ink_canvas *canvas, bool across)
{
    struct compute_field **f = canvas->fields;
    const struct ink_settings *settings = &canvas->settings;
    float pace = drying_pace(settings);
    const struct compute_pass mixing = {
        &ink_kernels.mixing,
        {f[INK_DRIEST], f[INK_WETTEST], f[INK_STIR], f[INK_MARBLED], f[INK_VEINS]},
        {f[INK_BLEEDS], f[INK_MINGLES], f[INK_MOVING]},
        {BLEED * maths_setting_factor(settings->bleed, 0.1f, 1.6f),
         ink_model(settings->model)->wash.mingle * maths_setting_factor(settings->bleed, 0.01f, 5)}};
    const struct compute_pass pass = {
        &ink_kernels.seep,
        {INK_WASH(f), f[INK_PAPER], f[INK_MARKS], f[INK_BLEEDS], f[INK_MINGLES], f[INK_MOVING]},
        {INK_SPARE_WASH(f)},
        {(float)across, settings->chroma, EVAPORATION * pace, RIM * fminf(pace, 2), fixing_share(settings),
         ink_model(settings->model)->wash.damp_blur}};
    canvas_run(canvas, TILES_WET, INK_CELL, &mixing);
    canvas_run_via_spare(canvas, TILES_WET, &pass, across ? 0 : INK_CELL);
}

// These two follow a seep, and work in the cells that it did: those within one cell of any water.

static void grow_salt(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    const struct compute_pass pass = {
        &ink_kernels.grow_salt, {INK_WASH(f), f[INK_MARKS], f[INK_MOVING]}, {INK_SPARE_WASH(f)}, {0}};
    canvas_run_via_spare(canvas, TILES_WET, &pass, 1);
}

static void run_off(struct ink_canvas *canvas)
{
    struct compute_field **f = canvas->fields;
    float x = canvas->settings.tilt_x, y = canvas->settings.tilt_y, length = maths_length(x, y);
    float slope = fminf(length, 1), pace = RUNOFF * sqrtf(slope) * length / (fabsf(x) + fabsf(y));
    const struct compute_pass pass = {
        &ink_kernels.run_off,
        {INK_WASH(f), f[INK_MARKS], f[INK_MOVING]},
        {INK_SPARE_WASH(f)},
        {x / length, y / length, pace, maths_lerp(LEVEL_FILM, STEEP_FILM, sqrtf(slope)),
         maths_lerp(LEVEL_BURST, STEEP_BURST, slope), canvas_kernel_seed(canvas)}};
    canvas_run_via_spare(canvas, TILES_WET, &pass, 1);
}

// A different row of tiles in each eight, to spread the cost.
static void settle(struct ink_canvas *canvas, uint32_t tick)
{
    struct compute_field **f = canvas->fields;
    const struct ink_model *model = ink_model(canvas->settings.model);
    struct region rows = tiles_region(&canvas->tiles, TILES_WET, 1, (int)(tick % SETTLE_TICKS), SETTLE_TICKS);
    const struct compute_pass pass = {&ink_kernels.settle,
                                      {f[INK_PAPER]},
                                      {INK_LAYERS(f)},
                                      {canvas->settings.chroma * model->wash.dye_held, model->wash.soak,
                                       model->wash.softens, model->wash.grit_lifts}};
    compute_run(canvas->compute, &pass, rows.boxes, rows.count);
}

// Each of these runs one part of its kind of tick, and is false if that has no such part.

static bool run_flow_part(struct ink_canvas *canvas, uint32_t tick, int part)
{
    enum { ADVANCE, PROJECT, DRAG };
    if (part == ADVANCE)
        currents_advance(canvas);
    else if (part == PROJECT)
        currents_project(canvas);
    else if (part == DRAG)
        currents_drag(canvas, tick / FLOW_TICKS % 2 == 1);
    return part <= DRAG;
}

static bool run_seep_part(struct ink_canvas *canvas, uint32_t tick, int part)
{
    enum { SUMMARISE, SEEP, SALT, FIRST_RUNOFF, END = FIRST_RUNOFF + RUNOFF_PASSES };
    bool across = tick % ROUND_TICKS == SEEP_TURN;
    if (part == SUMMARISE) {
        summarise_water(canvas);
        if (across) {
            tiles_scan_wet(&canvas->tiles, canvas->compute, canvas->fields[INK_WETTEST]);
            level(canvas);
        }
    } else if (part == SEEP) {
        seep(canvas, across);
    } else if (part == SALT && canvas->settings.salt_ticks > 0) {
        grow_salt(canvas);
    } else if (part >= FIRST_RUNOFF && part < END && canvas_is_tilted(canvas)) {
        run_off(canvas);
    }
    return part < END;
}

static bool run_part(struct ink_canvas *canvas, uint32_t tick, int part)
{
    if (tick % FLOW_TICKS == 0)
        return run_flow_part(canvas, tick, part);
    if (tick % SEEP_TICKS == SEEP_TURN)
        return run_seep_part(canvas, tick, part);
    if (part == 0)
        (tick % ROUND_TICKS == CARRY_TURN ? carry : dispersion_step)(canvas);
    return part == 0;
}

bool wash_step_part(struct ink_canvas *canvas, uint32_t tick, int part)
{
    if (run_part(canvas, tick, part))
        return false;
    settle(canvas, tick);
    tiles_age(&canvas->tiles);
    if (canvas->settings.fixing_ticks > 0)
        canvas->settings.fixing_ticks--;
    if (canvas->settings.salt_ticks > 0)
        canvas->settings.salt_ticks--;
    return true;
}

bool wash_at_rest(const struct ink_canvas *canvas)
{
    return canvas->settings.fixing_ticks == 0 && canvas->settings.salt_ticks == 0 &&
           !tiles_any(&canvas->tiles, TILES_WET) && !tiles_any(&canvas->tiles, TILES_STIRRED);
}
