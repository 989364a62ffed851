#include "sheet/ink/wash.h"

#include "kernels/ink.h"
#include "sheet/ink/flow.h"
#include "sheet/ink/maths.h"

// Each tick makes one full-size pass: drag, carry, drag, seep, and round again.
enum { ROUND_TICKS = 4, CARRY_TURN = 1, SEEP_TURN = 3, SETTLE_TICKS = 8, CENSUS_TICKS = 8 };

// Each seep pass, at the middle settings
static const float EVAPORATION = 0.0038f; // a brush-load shines for about 11 s
static const float RIM = 0.062f;
static const float BLEED = 0.05f;
static const float MINGLE = 0.14f;

static float drying_pace(const struct ink_settings *settings)
{
    return maths_dial(settings->dry, 1.0f / 18, 6);
}

float wash_evaporation(const struct ink_settings *settings)
{
    return EVAPORATION * drying_pace(settings) / ROUND_TICKS;
}

static void swap_buffers(struct ink_medium *medium)
{
    for (int i = 0; i <= INK_LOOSE_YB - INK_WATER; i++) {
        struct compute_field *old = medium->fields[INK_WATER + i];
        medium->fields[INK_WATER + i] = medium->fields[INK_SPARE_WATER + i];
        medium->fields[INK_SPARE_WATER + i] = old;
    }
}

static void survey(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    const struct compute_pass pass = {&ink_kernels.survey,
                                      {f[INK_WATER], f[INK_COCKLE]},
                                      {f[INK_HEAD], f[INK_OPEN], f[INK_DRIEST], f[INK_WETTEST]},
                                      {0}};
    medium_run(medium, TILES_WET, INK_CELL, &pass);
}

static void carry(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    float bleed = medium->settings.bleed;
    const struct compute_pass remember = {
        &ink_kernels.remember, {f[INK_OPEN], f[INK_U], f[INK_V]}, {f[INK_SOAKED], f[INK_MARBLED]}, {0}};
    const struct compute_pass level = {
        &ink_kernels.level,
        {f[INK_HEAD], f[INK_OPEN], f[INK_U], f[INK_V], f[INK_MARBLED], f[INK_VEINS]},
        {f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY]},
        {maths_dial(bleed, 0.1f, 1), maths_dial(bleed, 0.05f, 6)}};
    const struct compute_pass creep = {
        &ink_kernels.carry,
        {INK_WASH(f), f[INK_PAPER], f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY]},
        {INK_SPARE_WASH(f)},
        {0}};
    medium_run(medium, TILES_WET, INK_CELL, &remember);
    medium_run(medium, TILES_WET, INK_CELL, &level);
    medium_run(medium, TILES_WET, 1, &creep);
    swap_buffers(medium);
}

// The share of the water that a fix takes in this pass. The last leaves time for the paint to settle.
static float fixing_share(const struct ink_settings *settings)
{
    if (settings->fixing_ticks <= SETTLE_TICKS)
        return 0;
    return maths_unit(ROUND_TICKS / (float)(settings->fixing_ticks - SETTLE_TICKS));
}

static void seep(struct ink_medium *medium, uint32_t round)
{
    struct compute_field **f = medium->fields;
    const struct ink_settings *settings = &medium->settings;
    float pace = drying_pace(settings);
    const struct compute_pass mixing = {
        &ink_kernels.mixing,
        {f[INK_DRIEST], f[INK_STIR], f[INK_MARBLED], f[INK_VEINS]},
        {f[INK_BLEEDS], f[INK_MINGLES]},
        {BLEED * maths_dial(settings->bleed, 0.1f, 1.6f), MINGLE * maths_dial(settings->bleed, 0.01f, 5)}};
    const struct compute_pass pass = {
        &ink_kernels.seep,
        {INK_WASH(f), f[INK_PAPER], f[INK_MARKS], f[INK_BLEEDS], f[INK_MINGLES]},
        {INK_SPARE_WASH(f)},
        {(float)(round % 2), settings->chroma, EVAPORATION * pace, RIM * fminf(pace, 2),
         fixing_share(settings)}};
    medium_run(medium, TILES_WET, INK_CELL, &mixing);
    medium_run(medium, TILES_WET, 1, &pass);
    swap_buffers(medium);
}

// A different row of tiles in each eight, to spread the cost.
static void settle(struct ink_medium *medium, uint32_t tick)
{
    struct compute_field **f = medium->fields;
    struct region rows = tiles_region(&medium->tiles, TILES_WET, 1, (int)(tick % SETTLE_TICKS), SETTLE_TICKS);
    const struct compute_pass pass = {
        &ink_kernels.settle, {f[INK_PAPER]}, {INK_LAYERS(f)}, {medium->settings.chroma}};
    compute_run(medium->compute, &pass, rows.boxes, rows.count);
}

void wash_step(struct ink_medium *medium, uint32_t tick)
{
    uint32_t turn = tick % ROUND_TICKS;
    if (turn == CARRY_TURN || turn == SEEP_TURN)
        survey(medium);
    if (tick % CENSUS_TICKS == SEEP_TURN)
        tiles_take_census(&medium->tiles, medium->compute, medium->fields[INK_WETTEST]);
    flow_advance(medium);
    flow_project(medium);
    if (turn == CARRY_TURN)
        carry(medium);
    else if (turn == SEEP_TURN)
        seep(medium, tick / ROUND_TICKS);
    else
        flow_drag(medium);
    settle(medium, tick);
    tiles_age(&medium->tiles);
    if (medium->settings.fixing_ticks > 0)
        medium->settings.fixing_ticks--;
}

bool wash_at_rest(const struct ink_medium *medium)
{
    return medium->settings.fixing_ticks == 0 && !tiles_any(&medium->tiles, TILES_WET) &&
           !tiles_any(&medium->tiles, TILES_STIRRED);
}
