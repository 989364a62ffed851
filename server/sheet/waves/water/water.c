#include "sheet/waves/water/water.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/water.h"
#include "sheet/waves/height_view.h"
#include "sheet/waves/random.h"
#include "sheet/waves/upscale.h"
#include "sheet/waves/water/solver.h"
#include "sheet/waves/wave.h"

// ---- Events

enum { OP_DROP = WAVE_OP_COUNT };
enum { SET_CELL = WAVE_SETTING_COUNT, SET_DEPTH, SET_TENSION, SET_DAMPING, SET_RATE, SET_RAIN };
enum { DROP_AMPLITUDE = KEY_Y + 1, DROP_SIGMA, DROP_ZERO_MEAN };

static const char *const EDGES[] = {"absorbing", "periodic", "free", NULL};
static const char *const TOOLS[] = {"drop", "marker", "boat", NULL};

static const struct event_key SET_KEYS[] = {
    WAVE_SETTING_KEYS(EDGES, VIEW_WORDS),
    NUMBER_KEY("cell", 0.0001, 10, 0.004),
    NUMBER_KEY("depth", 0.0001, 10000, 1),
    {RANGE("tension", EVENT_NUMBER, 0, 0.01), .steps_per_unit = 1e12, .fallback = 7.2e-5},
    NUMBER_KEY("damping", 0, 100, 0),
    NUMBER_KEY("rate", 0.001, 100, 1),
    NUMBER_KEY("rain", 0, TICKS_PER_S, 0),
    CONCEAL_KEY,
};
static const struct event_key DOWN_KEYS[] = {TOUCH_KEYS(TOOLS)};
static const struct event_key DROP_KEYS[] = {
    PLACE_KEY("x", true),           PLACE_KEY("y", true),         NUMBER_KEY("amplitude", -10, 10, 0.005),
    NUMBER_KEY("sigma", 1, 256, 3), FLAG_KEY("zero_mean", false),
};
static const struct event_key BOAT_KEYS[] = {
    OBJECT_KEYS,
    NUMBER_KEY("speed", 0, 50, 0.4),
    NUMBER_KEY("heading", -360, 360, 0),
    NUMBER_KEY("sigma", 1, 64, 3),
    NUMBER_KEY("draught", 0, 10, 0.001),
};

static const struct event_form FORMS[] = {
    WAVE_FORMS(SET_KEYS, DOWN_KEYS, EVENT_FOR_PAINTERS),
    [OP_DROP] = CONTROL_FORM("drop", DROP_KEYS),
    CONTROL_FORM("boat", BOAT_KEYS),
    INSTRUMENT_FORMS(RULER_KEYS),
    CONTROL_FORM("section", RULER_KEYS),
};

// ---- The physics

// What fingers and rain do is measured in cells, heights too, so that it looks alike at any scale.
static const float TOUCH_SIGMA = 2.5F;
static const float RAIN_SIGMA = 4; // of the largest drop
static const float TAP_PEAK = 1.5F;
static const float TRAIL_PEAK = 0.3F;
static const float TRAIL_SPACING = 4;
static const float TOWED_DRAUGHT = 0.25F;
static const float STRONG_WAVE = 0.5F;

static const float TOW_SHARE = 0.2F; // of the way to the pointer, each tick: this smooths bunched samples
static const float SAMPLE_SHARE = 1.0F / 120; // of the mean square, replaced each tick

static const double WIDE_POND = 10; // metres. A sheet this wide is not shown in centimetres

struct water {
    struct wave wave;
    struct water_solver solver;
    struct compute_field *mean_square;
    struct compute_field *no_geometry; // zeros, the size of the picture
    struct upscaler upscaler;
    struct perspective perspective;

    // Of the step that is under way.
    int solved_parts;
    struct gaussian hulls[SCENE_MAX_OBJECTS + POINTERS_MAX];
    size_t hull_count;
};

static struct water_settings settings_of(const struct wave *wave)
{
    const double *value = wave->state.settings;
    return (struct water_settings){(enum edge)value[SET_EDGE], value[SET_CELL], value[SET_DEPTH],
                                   value[SET_TENSION], value[SET_DAMPING]};
}

static void drop(struct wave *wave, struct gaussian gaussian)
{
    struct water_settings settings = settings_of(wave);
    water_solver_drop(&((struct water *)wave)->solver, &settings, gaussian);
    wave->state.disturbed = true;
}

static void touch(struct wave *wave, struct point at, float sigma, float peak_cells)
{
    drop(wave,
         (struct gaussian){at.x, at.y, sigma, peak_cells * (float)wave->state.settings[SET_CELL], true});
}

static void drag(struct wave *wave, struct pointer *pointer, uint32_t tick)
{
    float moved = fabsf(pointer->at.x - pointer->trailing.x) + fabsf(pointer->at.y - pointer->trailing.y);
    if (pointer->tool == TOOL_BOAT && moved >= TRAIL_SPACING)
        pointer->tool = TOOL_BOAT_AFLOAT;
    if (pointer->tool == TOOL_BOAT_AFLOAT) {
        pointer->trailing.x += TOW_SHARE * (pointer->at.x - pointer->trailing.x);
        pointer->trailing.y += TOW_SHARE * (pointer->at.y - pointer->trailing.y);
        wave->state.disturbed = true;
        return;
    }
    struct point drops[POINTER_MAX_TRAIL];
    int count = pointer_trail(pointer, tick, TRAIL_SPACING, drops);
    for (int i = 0; i < count; i++)
        touch(wave, drops[i], TOUCH_SIGMA, TRAIL_PEAK * pointer_strength(pointer));
}

static void apply(struct wave *wave, const struct event *event, struct pointer *pointer)
{
    const double *value = event->values;
    if (event->op == OP_DROP)
        drop(wave, (struct gaussian){value[KEY_X], value[KEY_Y], value[DROP_SIGMA], value[DROP_AMPLITUDE],
                                     value[DROP_ZERO_MEAN]});
    else if (event->op == OP_DOWN && pointer_tap(pointer, event->tick))
        touch(wave, pointer->at, TOUCH_SIGMA, TAP_PEAK * pointer_strength(pointer));
}

static void rain(struct wave *wave, uint32_t tick)
{
    const struct sheet_spec *spec = &wave->spec;
    if (random_unit(spec->seed, tick, 0) * TICKS_PER_S * wave->state.settings[SET_SLOW] >=
        wave->state.settings[SET_RAIN])
        return;
    struct point at = {random_unit(spec->seed, tick, 1) * (float)spec->width,
                       random_unit(spec->seed, tick, 2) * (float)spec->height};
    float size = 0.6F + 0.4F * random_unit(spec->seed, tick, 3);
    touch(wave, at, size * RAIN_SIGMA, size * TAP_PEAK);
}

static bool is_raining(const struct wave *wave)
{
    return wave->state.settings[SET_RAIN] > 0;
}

// Moves the boats on, and lists their hulls with those that pointers are towing.
static size_t move_boats(struct wave *wave, double seconds, struct gaussian *hulls)
{
    struct wave_state *state = &wave->state;
    double cell = state->settings[SET_CELL];
    size_t count = 0;
    for (struct object *boat = state->scene.objects; boat < state->scene.objects + state->scene.count;
         boat++) {
        if (boat->type != OBJECT_BOAT)
            continue;
        scene_move_object(boat, (float)(boat->speed * seconds / cell), TOW_SHARE, wave->spec.width,
                          wave->spec.height);
        hulls[count++] = (struct gaussian){boat->shown.x, boat->shown.y, boat->sigma, -boat->draught, false};
    }
    for (const struct pointer *pointer = state->pointers.slots;
         pointer < state->pointers.slots + POINTERS_MAX; pointer++)
        if (pointer->down && pointer->tool == TOOL_BOAT_AFLOAT)
            hulls[count++] = (struct gaussian){pointer->trailing.x, pointer->trailing.y, TOUCH_SIGMA,
                                               -TOWED_DRAUGHT * (float)cell, false};
    return count;
}

static bool advance(struct wave *wave, uint32_t tick, int part)
{
    (void)part;
    struct water *water = (struct water *)wave;
    struct water_settings settings = settings_of(wave);
    double slow = wave->state.settings[SET_SLOW];
    double seconds = wave->state.settings[SET_RATE] / TICKS_PER_S / slow;
    if (!water_solver_prepare(&water->solver, &settings, seconds))
        return false;
    if (water->solved_parts == 0) {
        water->hull_count = move_boats(wave, seconds, water->hulls);
        rain(wave, tick);
    }
    if (!water_solver_step(&water->solver, water->hulls, water->hull_count, water->solved_parts++))
        return false;
    water->solved_parts = 0;
    instruments_record(wave, seconds, water->solver.state.re, 0);
    height_view_update_mean_square(wave->compute, water->solver.state.re, water->mean_square,
                                   (struct compute_box){0, 0, wave->spec.width, wave->spec.height},
                                   SAMPLE_SHARE / (float)slow);
    return true;
}

static void calm(struct wave *wave)
{
    struct water *water = (struct water *)wave;
    water_solver_calm(&water->solver);
    compute_field_clear(water->mean_square);
}

static void draw(struct wave *wave)
{
    struct water *water = (struct water *)wave;
    const double *settings = wave->state.settings;
    enum height_view view = (enum height_view)settings[SET_VIEW];
    struct height_view_input input = {
        .width = wave->image_width,
        .height = wave->image_height,
        .values = upscaler_apply(&water->upscaler,
                                 view == VIEW_INTENSITY ? water->mean_square : water->solver.state.re),
        .medium = water->no_geometry,
        .walls = water->no_geometry,
        .full_scale = (float)(STRONG_WAVE * settings[SET_CELL] / settings[SET_BRIGHTNESS]),
        .magnification = (float)upscale_factor(&wave->spec),
        .perspective = &water->perspective,
    };
    height_view_draw(wave->compute, view, &input, wave->image);
}

static void measure(struct wave *wave)
{
    instruments_scan(wave, OBJECT_SCREEN, ((struct water *)wave)->mean_square, 0, ROW_INTENSITY);
    instruments_scan(wave, OBJECT_SECTION, ((struct water *)wave)->solver.state.re, 0, ROW_SECTION);
}

static struct wave_units units(const struct wave *wave, enum unit_system system)
{
    double cell = wave->state.settings[SET_CELL];
    if (system == UNITS_SHOWN && cell * wave->spec.width < WIDE_POND)
        return (struct wave_units){{"cm", 1e2 * cell}, {"s", 1},    "height",
                                   "intensity",        {"cm", 1e2}, {"cm^2", 1e4}};
    return (struct wave_units){{"m", cell}, {"s", 1}, "height", "intensity", {"m", 1}, {"m^2", 1}};
}

static int list_planes(struct wave *wave, struct wave_plane planes[WAVE_MAX_PLANES])
{
    const struct water *water = (struct water *)wave;
    const struct water_solver *solver = &water->solver;
    planes[0] = (struct wave_plane){"height", solver->state.re, solver->width, solver->height, -1e6F, 1e6F};
    planes[1] = (struct wave_plane){"flow", solver->state.im, solver->width, solver->height, -1e6F, 1e6F};
    planes[2] = (struct wave_plane){"intensity", water->mean_square, solver->width, solver->height, 0, 1e12F};
    return 3;
}

static const struct wave_physics PHYSICS = {
    .apply = apply,
    .drag = drag,
    .advance = advance,
    .calm = calm,
    .is_driven = is_raining,
    .draw = draw,
    .list_planes = list_planes,
    .measure = measure,
    .units = units,
    .cell_changes_waves = true,
};

// ---- The kind

static void destroy(void *state)
{
    struct water *water = state;
    perspective_free(&water->perspective);
    upscaler_free(&water->upscaler);
    compute_field_destroy(water->no_geometry);
    compute_field_destroy(water->mean_square);
    water_solver_free(&water->solver);
    wave_free(&water->wave);
    free(water);
}

static void *create(struct compute *compute, const struct sheet_spec *spec, struct error *error)
{
    if (!wave_check_fft_size(spec, error))
        return NULL;
    struct water *water = memory_new(1, sizeof *water);
    compute_prepare(compute, water_kernel_list);
    wave_init(&water->wave, &PHYSICS, compute, spec);
    water_solver_init(&water->solver, compute, spec->width, spec->height);
    water->mean_square = compute_field_create(compute, spec->width, spec->height);
    water->no_geometry = compute_field_create(compute, water->wave.image_width, water->wave.image_height);
    upscaler_init(&water->upscaler, compute, spec);
    perspective_init(&water->perspective, compute, water->wave.image_width, water->wave.image_height);
    if (!compute_failed(compute, error))
        return water;
    destroy(water);
    return NULL;
}

static void read_field(void *state, int index, struct sheet_field *field)
{
    struct water *water = state;
    wave_read(&water->wave, index == 0 ? water->solver.state.re : water->mean_square, 0, field);
}

const struct sheet_kind WATER_KIND = {
    .name = "water",
    .model = 1,
    .grammar = &(const struct event_grammar){FORMS, COUNT_OF(FORMS)},
    .field_names = (const char *const[]){"height", "intensity", NULL},
    .default_width = 512,
    .default_height = 256,
    .min_side = 8,
    .max_side = 1024,
    .bytes_per_cell = 96,
    .picture_scale = upscale_factor,
    .create = create,
    .destroy = destroy,
    .read_field = read_field,
    WAVE_SHEET_CALLS,
};
