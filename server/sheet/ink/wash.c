#include "sheet/ink/wash.h"

#include "kernels/ink.h"
#include "sheet/ink/flow.h"
#include "sheet/ink/maths.h"

// Even ticks belong to the flow. Odd ones go round: seep across, carry, seep down, and nothing.
enum { FLOW_TICKS = 2, SEEP_TICKS = 4, SEEP_TURN = 1, ROUND_TICKS = 8, CARRY_TURN = 3, SETTLE_TICKS = 8 };

// Each seep pass, at the middle settings
static const float EVAPORATION = 0.0038f; // a brush-load shines for about 11 s
static const float RIM = 0.124f;
static const float BLEED = 0.1f;
static const float MINGLE = 0.14f;

static float drying_pace(const struct ink_settings *settings)
{
    return maths_dial(settings->dry, 1.0f / 18, 6);
}

float wash_evaporation(const struct ink_settings *settings)
{
    return EVAPORATION * drying_pace(settings) / SEEP_TICKS;
}

static void survey(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    const struct compute_pass pass = {&ink_kernels.survey,
                                      {f[INK_WATER], f[INK_COCKLE]},
                                      {f[INK_HEAD], f[INK_OPEN], f[INK_DRIEST], f[INK_WETTEST]},
                                      {0}};
    const struct compute_pass remember = {
        &ink_kernels.remember, {f[INK_OPEN], f[INK_U], f[INK_V]}, {f[INK_SOAKED], f[INK_MARBLED]}, {0}};
    medium_run(medium, TILES_WET, INK_CELL, &pass);
    medium_run(medium, TILES_WET, INK_CELL, &remember);
}

// Works out the next carry from a survey of this tick.
static void level(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    float bleed = medium->settings.bleed;
    const struct compute_pass pass = {
        &ink_kernels.level,
        {f[INK_HEAD], f[INK_OPEN], f[INK_U], f[INK_V], f[INK_MARBLED], f[INK_VEINS]},
        {f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY]},
        {maths_dial(bleed, 0.1f, 1), maths_dial(bleed, 0.05f, 6)}};
    medium_run(medium, TILES_WET, INK_CELL, &pass);
}

static void carry(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    const struct compute_pass find = {
        &ink_kernels.find_creep, {f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY]}, {f[INK_MOVING]}, {0}};
    const struct compute_pass creep = {
        &ink_kernels.carry,
        {INK_WASH(f), f[INK_PAPER], f[INK_LEVEL_X], f[INK_LEVEL_Y], f[INK_FRAY], f[INK_MOVING]},
        {INK_SPARE_WASH(f)},
        {0}};
    medium_run(medium, TILES_WET, INK_CELL, &find);
    medium_rework(medium, TILES_WET, &creep, 1);
}

// The share of the water that a fix takes in this pass. The last leaves time for the paint to settle.
static float fixing_share(const struct ink_settings *settings)
{
    if (settings->fixing_ticks <= SETTLE_TICKS)
        return 0;
    return maths_unit(SEEP_TICKS / (float)(settings->fixing_ticks - SETTLE_TICKS));
}

static void seep(struct ink_medium *medium, bool across)
{
    struct compute_field **f = medium->fields;
    const struct ink_settings *settings = &medium->settings;
    float pace = drying_pace(settings);
    const struct compute_pass mixing = {
        &ink_kernels.mixing,
        {f[INK_DRIEST], f[INK_WETTEST], f[INK_STIR], f[INK_MARBLED], f[INK_VEINS]},
        {f[INK_BLEEDS], f[INK_MINGLES], f[INK_MOVING]},
        {BLEED * maths_dial(settings->bleed, 0.1f, 1.6f), MINGLE * maths_dial(settings->bleed, 0.01f, 5)}};
    const struct compute_pass pass = {
        &ink_kernels.seep,
        {INK_WASH(f), f[INK_PAPER], f[INK_MARKS], f[INK_BLEEDS], f[INK_MINGLES], f[INK_MOVING]},
        {INK_SPARE_WASH(f)},
        {(float)across, settings->chroma, EVAPORATION * pace, RIM * fminf(pace, 2), fixing_share(settings)}};
    medium_run(medium, TILES_WET, INK_CELL, &mixing);
    medium_rework(medium, TILES_WET, &pass, across ? 0 : INK_CELL);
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
    if (tick % FLOW_TICKS == 0) {
        flow_advance(medium);
        flow_project(medium);
        flow_drag(medium, tick / FLOW_TICKS % 2 == 1);
    } else if (tick % SEEP_TICKS == SEEP_TURN) {
        survey(medium);
        if (turn == SEEP_TURN) {
            tiles_take_census(&medium->tiles, medium->compute, medium->fields[INK_WETTEST]);
            level(medium);
        }
        seep(medium, turn == SEEP_TURN);
    } else if (turn == CARRY_TURN) {
        carry(medium);
    }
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
