#include "sheet/waves/ripple/ripple.h"

#include <stdlib.h>

#include "kernels/ripple.h"
#include "sheet/waves/height_view.h"
#include "sheet/waves/ripple/source.h"
#include "sheet/waves/source_signal.h"
#include "sheet/waves/wave.h"

// ---- Events

enum { OP_DROP = WAVE_OP_COUNT };
enum { SET_SPEED = WAVE_SETTING_COUNT, SET_DAMPING, SET_STEPS, SET_WAVES, SET_CELL, SET_STEP_TIME };
enum { DROP_AMPLITUDE = KEY_Y + 1, DROP_SIGMA, DROP_ZERO_MEAN };

static const char *const EDGES[] = {"absorbing", "periodic", "free", "fixed", NULL};
static const char *const TOOLS[] = {"drop", "marker", NULL};
static const char *const FINISHES[] = {"fixed", "free", "absorbing", NULL};
static const char *const MEDIA[] = {"abstract", "water", "sound", "light", NULL};

static const struct event_key SET_KEYS[] = {
    WAVE_SETTING_KEYS(EDGES, VIEW_WORDS),
    NUMBER_KEY("speed", 0.01, 0.7, 0.5), // leapfrog is unstable above 1 / sqrt(2)
    NUMBER_KEY("damping", 0, 1, 0),
    INTEGER_KEY("steps", 1, 32, 4),
    WORD_KEY("waves", MEDIA, WAVES_ABSTRACT),
    SCALE_KEY("cell", 1e-12, 0.002),
    SCALE_KEY("step_time", 1e-21, 0.00416666667), // real time, at four steps a tick
    CONCEAL_KEY,
};
static const struct event_key DOWN_KEYS[] = {TOUCH_KEYS(TOOLS)};
static const struct event_key DROP_KEYS[] = {
    PLACE_KEY("x", true),           PLACE_KEY("y", true),         NUMBER_KEY("amplitude", -100, 100, 1),
    NUMBER_KEY("sigma", 1, 256, 5), FLAG_KEY("zero_mean", false),
};
static const struct event_key WALL_KEYS[] = {
    OBJECT_KEYS,
    SHAPE_KEYS(SHAPE_LINE),
    OUTLINE_KEYS,
    WORD_KEY("finish", FINISHES, WALL_FIXED),
};
static const struct event_key REGION_KEYS[] = {
    OBJECT_KEYS, SHAPE_KEYS(SHAPE_BLOCK), NUMBER_KEY("width", 1, WAVE_MAX_COORDINATE, 100),
    NUMBER_KEY("index", 1, 4, 1.5), // below 1, waves would exceed the stable speed
};
static const struct event_key SOURCE_KEYS[] = {
    OBJECT_KEYS,
    SHAPE_KEYS(SHAPE_POINT),
    NUMBER_KEY("wavelength", SOURCE_SHORTEST_WAVELENGTH, SOURCE_LONGEST_WAVELENGTH, 24),
    NUMBER_KEY("amplitude", 0, 10, 1),
    NUMBER_KEY("phase", -360, 360, 0),
    NUMBER_KEY("taper", 0, 1, 0),
    INTEGER_KEY("cycles", 1, 100, 1),
    INTEGER_KEY("rest", 0, 1000, 0),
    NUMBER_KEY("speed", 0, 4, 0),
    NUMBER_KEY("heading", -360, 360, 0),
    // Rounded as `settings` reports it, so that a copy of a source has exactly its frequency.
    {RANGE("frequency", EVENT_NUMBER, 0, 0.5), .steps_per_unit = 1e12, .figures = 6},
    FLAG_KEY("on", true),
};

static const struct event_form FORMS[] = {
    WAVE_FORMS(SET_KEYS, DOWN_KEYS, EVENT_FOR_PAINTERS),
    [OP_DROP] = CONTROL_FORM("drop", DROP_KEYS),
    CONTROL_FORM("wall", WALL_KEYS),
    CONTROL_FORM("region", REGION_KEYS),
    CONTROL_FORM("source", SOURCE_KEYS),
    CONTROL_FORM("trace", TRACE_KEYS),
    INSTRUMENT_FORMS(RULER_KEYS),
    CONTROL_FORM("section", RULER_KEYS),
    CONTROL_FORM("pulse", PULSE_KEYS),
};

// ---- The physics

// The drops that a finger makes, in cells. Their mean is zero, so they cannot raise a closed tank's level.
static const float TOUCH_SIGMA = 5;
static const float TAP_PEAK = 2.5F;
static const float TRAIL_PEAK = 0.8F;
static const float TRAIL_SPACING = 7;

// The mean square is sampled every third step, which no source's period can alias. Its time constant is 256
// steps.
enum { STEPS_BETWEEN_SAMPLES = 3 };
static const float SAMPLE_SHARE = STEPS_BETWEEN_SAMPLES / 256.0F;

// Zeroing the cells that a wall crosses leaves the rest with a little net velocity. It is taken out again
// over this many steps, which is a dozen times the time in which it falls by e.
enum { DRIFT_REMOVAL_STEPS = 10000 };

enum { PART_CELL_STEPS = 4 * 2048 * 2048 }; // four steps of the largest sheet

struct ripple {
    struct wave wave;
    struct ripple_solver solver;
    struct compute_field *mean_square;
    struct perspective perspective;
    int steps_left;      // in this tick
    int reserved_fields; // since the water was calm
};

static struct ripple_settings settings_of(const struct wave *wave)
{
    const double *settings = wave->state.settings;
    return (struct ripple_settings){(enum edge)settings[SET_EDGE], (float)settings[SET_SPEED],
                                    (float)settings[SET_DAMPING]};
}

static struct ripple_solver *solver_of(struct wave *wave)
{
    return &((struct ripple *)wave)->solver;
}

static void drop(struct wave *wave, struct gaussian gaussian)
{
    struct ripple_settings settings = settings_of(wave);
    wave_update_geometry(wave);
    ripple_solver_drop(solver_of(wave), &settings, gaussian);
    wave->state.disturbed = true;
}

static void drag(struct wave *wave, struct pointer *pointer, uint32_t tick)
{
    struct point drops[POINTER_MAX_TRAIL];
    int count = pointer_trail(pointer, tick, TRAIL_SPACING, drops);
    for (int i = 0; i < count; i++)
        drop(wave, (struct gaussian){drops[i].x, drops[i].y, TOUCH_SIGMA,
                                     TRAIL_PEAK * pointer_strength(pointer), true});
}

// Only water that is closed in by free or periodic boundaries can rise or sink as a whole.
static void start_drift_removal(struct wave *wave)
{
    const struct scene *scene = &wave->state.scene;
    enum edge edge = settings_of(wave).edge;
    bool may_drift = edge == EDGE_FREE || edge == EDGE_PERIODIC;
    for (const struct object *object = scene->objects; object < scene->objects + scene->count; object++)
        may_drift |= object->type == OBJECT_WALL && object->finish == WALL_FREE;
    if (may_drift && wave->state.disturbed)
        wave->state.drift_steps_left = DRIFT_REMOVAL_STEPS;
}

static void close_edge(struct wave *wave)
{
    ripple_solver_calm_margin(solver_of(wave));
    start_drift_removal(wave);
}

static void apply(struct wave *wave, const struct event *event, struct pointer *pointer)
{
    const double *value = event->values;
    if (event->op == OP_DOWN && pointer_tap(pointer, event->tick))
        drop(wave, (struct gaussian){pointer->at.x, pointer->at.y, TOUCH_SIGMA,
                                     TAP_PEAK * pointer_strength(pointer), true});
    else if (event->op == OP_DROP)
        drop(wave, (struct gaussian){value[KEY_X], value[KEY_Y], value[DROP_SIGMA], value[DROP_AMPLITUDE],
                                     value[DROP_ZERO_MEAN]});
    else if (event->op == OP_SET && event_gives(event, SET_EDGE) && value[SET_EDGE] != EDGE_ABSORBING)
        close_edge(wave);
}

static bool rebuild(struct wave *wave, int part)
{
    const struct scene *scene = &wave->state.scene;
    bool done = ripple_solver_rebuild(solver_of(wave), scene->objects, scene->count, part);
    if (done)
        start_drift_removal(wave);
    return done;
}

// The first step writes all of these, so each gets its memory in a part of its own. False if none was left.
static bool reserve_next_field(struct ripple *ripple)
{
    const struct ripple_solver *solver = &ripple->solver;
    struct compute_field *const fields[] = {solver->surface, solver->next_surface, solver->velocity,
                                            ripple->mean_square};
    if (ripple->reserved_fields == COUNT_OF(fields))
        return false;
    compute_field_reserve(fields[ripple->reserved_fields++], ripple_solver_sheet_box(solver));
    return true;
}

static bool advance(struct wave *wave, uint32_t tick, int part)
{
    (void)tick;
    struct ripple *ripple = (struct ripple *)wave;
    struct wave_state *state = &wave->state;
    struct ripple_settings settings = settings_of(wave);
    if (part == 0)
        ripple->steps_left = wave_steps_due(wave, (int)state->settings[SET_STEPS]);
    if (reserve_next_field(ripple))
        return false;
    int steps = PART_CELL_STEPS / (wave->spec.width * wave->spec.height);
    ripple_solver_prepare(&ripple->solver, &settings);
    // A periodic edge and a probe both read distant cells, which a sweep does not allow.
    if (settings.edge != EDGE_PERIODIC && !scene_first(&state->scene, OBJECT_PROBE))
        compute_sweep_begin(wave->compute);
    for (; steps > 0 && ripple->steps_left > 0; steps--, ripple->steps_left--) {
        source_step_all(&ripple->solver, &settings, state->scene.objects, (size_t)state->scene.count,
                        state->travelled, ripple->steps_left);
        ripple_solver_step(&ripple->solver, &settings);
        state->travelled += settings.speed;
        instruments_record(wave, 1, ripple->solver.surface, EDGE_BORDER);
        if (state->drift_steps_left > 0 && --state->drift_steps_left % RIPPLE_DRIFT_INTERVAL == 0)
            ripple_solver_remove_drift(&ripple->solver);
        if (++state->steps % STEPS_BETWEEN_SAMPLES == 0)
            height_view_update_mean_square(wave->compute, ripple->solver.surface, ripple->mean_square,
                                           ripple_solver_sheet_box(&ripple->solver), SAMPLE_SHARE);
    }
    compute_sweep_end(wave->compute);
    return ripple->steps_left == 0;
}

static void calm(struct wave *wave)
{
    ripple_solver_calm(solver_of(wave));
    wave->state.drift_steps_left = 0;
    ((struct ripple *)wave)->reserved_fields = 0;
    compute_field_clear(((struct ripple *)wave)->mean_square);
}

// The first source's wavelength in a vacuum gives it, so that glass does not change it.
static struct linear_colour light_colour(const struct wave *wave)
{
    const struct object *source = scene_first(&wave->state.scene, OBJECT_SOURCE);
    double cells = source ? source_wavelength(source, settings_of(wave).speed) : 0;
    return spectrum_colour(cells * wave->state.settings[SET_CELL] * 1e9);
}

static void draw(struct wave *wave)
{
    const struct ripple *ripple = (struct ripple *)wave;
    const struct ripple_solver *solver = &ripple->solver;
    enum height_view view = (enum height_view)wave->state.settings[SET_VIEW];
    struct height_view_input input = {
        .width = solver->width,
        .height = solver->height,
        .margin = EDGE_BORDER,
        .values = view == VIEW_INTENSITY ? ripple->mean_square : solver->surface,
        .medium = solver->medium,
        .walls = solver->walls,
        .full_scale = (float)(1 / wave->state.settings[SET_BRIGHTNESS]),
        .magnification = 1,
        .waves = (enum wave_medium)wave->state.settings[SET_WAVES],
        .light = light_colour(wave),
        .perspective = &ripple->perspective,
    };
    height_view_draw(wave->compute, view, &input, wave->image);
}

static void measure(struct wave *wave)
{
    instruments_scan(wave, OBJECT_SCREEN, ((struct ripple *)wave)->mean_square, EDGE_BORDER, ROW_INTENSITY);
    instruments_scan(wave, OBJECT_SECTION, solver_of(wave)->surface, EDGE_BORDER, ROW_SECTION);
}

static struct wave_units units(const struct wave *wave, enum unit_system system)
{
    static const struct {
        const char *quantity;
        struct unit length, time; // as shown, for a metre and a second
    } SHOWN[] = {
        [WAVES_WATER] = {"height", {"cm", 1e2}, {"s", 1}},
        [WAVES_SOUND] = {"pressure", {"m", 1}, {"ms", 1e3}},
        [WAVES_LIGHT] = {"field", {"µm", 1e6}, {"fs", 1e15}},
    };
    const double *settings = wave->state.settings;
    enum wave_medium medium = (enum wave_medium)settings[SET_WAVES];
    struct unit relative = {system == UNITS_NATIVE ? NULL : "relative", 1};
    struct wave_units units = {{"cells", 1}, {"steps", 1}, "height", "intensity", relative, relative};
    if (system == UNITS_NATIVE || medium == WAVES_ABSTRACT)
        return units;
    units.probe_quantity = SHOWN[medium].quantity;
    units.length = system == UNITS_SHOWN ? SHOWN[medium].length : (struct unit){"m", 1};
    units.time = system == UNITS_SHOWN ? SHOWN[medium].time : (struct unit){"s", 1};
    units.length.factor *= settings[SET_CELL];
    units.time.factor *= settings[SET_STEP_TIME];
    return units;
}

static int list_planes(struct wave *wave, struct wave_plane planes[WAVE_MAX_PLANES])
{
    const struct ripple_solver *solver = solver_of(wave);
    int width = solver->width + 2 * EDGE_BORDER;
    int height = solver->height + 2 * EDGE_BORDER;
    int count = 0;
    planes[count++] = (struct wave_plane){"height", solver->surface, width, height, -1e8F, 1e8F};
    planes[count++] = (struct wave_plane){"velocity", solver->velocity, width, height, -1e8F, 1e8F};
    planes[count++] = (struct wave_plane){"memory_x", solver->memory_x, width, height, -1e18F, 1e18F};
    planes[count++] = (struct wave_plane){"memory_y", solver->memory_y, width, height, -1e18F, 1e18F};
    planes[count++] = (struct wave_plane){"medium", solver->medium, width, height, -2, 1};
    planes[count++] =
        (struct wave_plane){"walls", solver->walls, width, height, 0, 1}; // small integers, as floats
    planes[count++] =
        (struct wave_plane){"intensity", ((struct ripple *)wave)->mean_square, width, height, 0, 1e16F};
    planes[count++] = (struct wave_plane){"mean_height", solver->mean_surface, width, height, -1e8F, 1e8F};
    planes[count++] = (struct wave_plane){"mean_velocity", solver->mean_velocity, width, height, -1e8F, 1e8F};
    return count;
}

static const struct wave_physics PHYSICS = {
    .apply = apply,
    .drag = drag,
    .rebuild = rebuild,
    .advance = advance,
    .calm = calm,
    .draw = draw,
    .list_planes = list_planes,
    .measure = measure,
    .units = units,
};

// ---- The kind

static void destroy(void *state)
{
    struct ripple *ripple = state;
    compute_field_destroy(ripple->mean_square);
    perspective_free(&ripple->perspective);
    ripple_solver_free(&ripple->solver);
    wave_free(&ripple->wave);
    free(ripple);
}

static void *create(struct compute *compute, const struct sheet_spec *spec, struct error *error)
{
    struct ripple *ripple = memory_new(1, sizeof *ripple);
    compute_prepare(compute, ripple_kernel_list);
    wave_init(&ripple->wave, &PHYSICS, compute, spec);
    ripple_solver_init(&ripple->solver, compute, spec->width, spec->height);
    ripple->mean_square =
        compute_field_create(compute, spec->width + 2 * EDGE_BORDER, spec->height + 2 * EDGE_BORDER);
    perspective_init(&ripple->perspective, compute, spec->width, spec->height);
    if (!compute_failed(compute, error))
        return ripple;
    destroy(ripple);
    return NULL;
}

static void read_field(void *state, int index, struct sheet_field *field)
{
    struct ripple *ripple = state;
    struct compute_field *const fields[] = {ripple->solver.surface, ripple->solver.velocity,
                                            ripple->mean_square, ripple->solver.medium};
    wave_read(&ripple->wave, fields[index], EDGE_BORDER, field);
}

static void choose_real_units(struct event *event)
{
    event_init(RIPPLE_KIND.grammar, "set", event);
    event->values[SET_WAVES] = WAVES_WATER;
    event->given = 1U << SET_WAVES;
}

const struct sheet_kind RIPPLE_KIND = {
    .name = "ripple",
    .model = 1,
    .grammar = &(const struct event_grammar){FORMS, COUNT_OF(FORMS)},
    .field_names = (const char *const[]){"height", "velocity", "intensity", "medium", NULL},
    .default_width = 960,
    .default_height = 540,
    .min_side = 8,
    .max_side = 2048,
    .bytes_per_cell = 32,
    .choose_real_units = choose_real_units,
    .create = create,
    .destroy = destroy,
    .read_field = read_field,
    WAVE_SHEET_CALLS,
};
