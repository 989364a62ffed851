#include "sheet/waves/quantum/quantum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/quantum.h"
#include "sheet/waves/paced_hits.h"
#include "sheet/waves/quantum/measure.h"
#include "sheet/waves/upscale.h"
#include "sheet/waves/wave.h"

// ---- Events

enum { OP_PACKET = WAVE_OP_COUNT, OP_FIRE };
enum { SET_STEPS = WAVE_SETTING_COUNT, SET_CONSERVE, SET_REPEAT, SET_PARTICLE, SET_CELL };
enum { PACKET_SIGMA = KEY_Y + 1, PACKET_KX, PACKET_KY };
enum { VIEW_PHASE, VIEW_DENSITY };
enum { PARTICLE_ABSTRACT, PARTICLE_ELECTRON };

static const char *const EDGES[] = {"absorbing", "periodic", NULL};
static const char *const TOOLS[] = {"packet", "marker", NULL};
static const char *const VIEWS[] = {"phase", "density", NULL};
static const char *const PARTICLES[] = {"abstract", "electron", NULL};

static const struct event_key SET_KEYS[] = {
    WAVE_SETTING_KEYS(EDGES, VIEWS),
    INTEGER_KEY("steps", 1, 64, 3),
    FLAG_KEY("conserve", true),
    NUMBER_KEY("repeat", 0, 1e5, 0),
    WORD_KEY("particle", PARTICLES, PARTICLE_ABSTRACT),
    SCALE_KEY("cell", 1e-12, 1e-10),
    CONCEAL_KEY,
};
static const struct event_key DOWN_KEYS[] = {TOUCH_KEYS(TOOLS)};
// The narrowest packet at the highest wavenumber still has no part shorter than the grid can hold.
#define LAUNCH_KEYS(placed, usual_kx)                                                \
    PLACE_KEY("x", placed), PLACE_KEY("y", placed), NUMBER_KEY("sigma", 2, 256, 16), \
        NUMBER_KEY("kx", -2, 2, usual_kx), NUMBER_KEY("ky", -2, 2, 0)
static const struct event_key PACKET_KEYS[] = {LAUNCH_KEYS(true, 0)};
static const struct event_key FIRE_KEYS[] = {LAUNCH_KEYS(false, 0.7)};
static const struct event_key SCREEN_KEYS[] = {
    OBJECT_KEYS,
    LINE_KEYS,
    NUMBER_KEY("hits", 0, 10000, 400),
    NUMBER_KEY("pace", 0, 1000, 0),
};
static const struct event_key POTENTIAL_KEYS[] = {
    OBJECT_KEYS, SHAPE_KEYS(SHAPE_LINE), OUTLINE_KEYS, NUMBER_KEY("level", -2, 2, 2), // V dt is at most 1/2
};

static const struct event_form FORMS[] = {
    WAVE_FORMS(SET_KEYS, DOWN_KEYS, EVENT_FOR_SHARERS),
    [OP_PACKET] = CONTROL_FORM("packet", PACKET_KEYS),
    [OP_FIRE] = CONTROL_FORM("fire", FIRE_KEYS),
    CONTROL_FORM("potential", POTENTIAL_KEYS),
    CONTROL_FORM("trace", TRACE_KEYS),
    CONTROL_FORM("section", RULER_KEYS),
    INSTRUMENT_FORMS(SCREEN_KEYS),
};

// ---- The physics

static const double THROW_PER_CELL = 0.01; // wavenumber, for each cell that the pointer is dragged
static const double HARDEST_THROW = 0.8;   // any faster, and the bands of hue blur to grey
static const double DIMMEST_PEAK = 0.01;   // as a share of a new packet's peak; below it, the picture fades

static const double HBAR = 1.054571817e-34;        // J s
static const double ELECTRON_MASS = 9.1093837e-31; // kg

struct quantum {
    struct wave wave;
    struct quantum_solver solver;
    struct compute_field *peak; // one cell
    struct upscaler upscaler_re, upscaler_im, upscaler_potential;
    int steps; // in this tick
};

static struct quantum_solver *solver_of(struct wave *wave)
{
    return &((struct quantum *)wave)->solver;
}

static enum edge edge_of(const struct wave *wave)
{
    return (enum edge)wave->state.settings[SET_EDGE];
}

static double limited(double value, double least, double most)
{
    return value < least ? least : value > most ? most : value;
}

static struct packet packet_of(const struct wave *wave)
{
    const double *value = wave->state.launch;
    return (struct packet){limited(value[KEY_X], 0, wave->spec.width),
                           limited(value[KEY_Y], 0, wave->spec.height), value[PACKET_SIGMA], value[PACKET_KX],
                           value[PACKET_KY]};
}

static double kinetic_energy(const struct wave *wave)
{
    struct packet packet = packet_of(wave);
    return (packet.kx * packet.kx + packet.ky * packet.ky) / 2 + 1 / (4 * packet.sigma * packet.sigma);
}

static void fire(struct wave *wave)
{
    quantum_solver_launch(solver_of(wave), packet_of(wave), edge_of(wave));
    wave->state.disturbed = true;
    wave->state.flight = 0;
    wave->state.flight_outdated = false;
}

// The packet starts where the pointer went down, flies the way that it was dragged, and keeps its width.
static void aim(double *launch, const struct pointer *pointer)
{
    double kx = THROW_PER_CELL * (pointer->at.x - pointer->trailing.x);
    double ky = THROW_PER_CELL * (pointer->at.y - pointer->trailing.y);
    double excess = limited(sqrt(kx * kx + ky * ky) / HARDEST_THROW, 1, INFINITY);
    launch[KEY_X] = pointer->trailing.x;
    launch[KEY_Y] = pointer->trailing.y;
    launch[PACKET_KX] = kx / excess;
    launch[PACKET_KY] = ky / excess;
}

static void apply(struct wave *wave, const struct event *event, struct pointer *pointer)
{
    if (event->op != OP_PACKET && event->op != OP_FIRE && event->op != OP_UP)
        return;
    double *launch = wave->state.launch;
    double before[COUNT_OF(PACKET_KEYS)];
    memcpy(before, launch, sizeof before);
    if (event->op == OP_UP)
        aim(launch, pointer);
    for (int i = 0; i < COUNT_OF(PACKET_KEYS); i++) {
        if (event->op == OP_PACKET || (event->op == OP_FIRE && event_gives(event, i)))
            launch[i] = event->values[i];
        if (launch[i] != before[i])
            instruments_clear_screen(wave);
    }
    fire(wave);
}

static bool rebuild(struct wave *wave, int part)
{
    return quantum_solver_rebuild(solver_of(wave), wave->state.scene.objects, wave->state.scene.count, part);
}

static bool repeats(const struct wave *wave)
{
    return wave->state.settings[SET_REPEAT] > 0;
}

// Each part is one step.
static bool advance(struct wave *wave, uint32_t tick, int part)
{
    (void)tick;
    struct quantum *quantum = (struct quantum *)wave;
    struct quantum_solver *solver = &quantum->solver;
    const struct object *screen = scene_first(&wave->state.scene, OBJECT_SCREEN);
    if (part == 0)
        quantum->steps = wave_steps_due(wave, (int)wave->state.settings[SET_STEPS]);
    if (part == 0 && screen && screen->pace > 0)
        paced_hits_tick(&wave->state.instruments.paced_hits, screen, wave->spec.seed, wave->instrument_data);
    if (quantum->steps == 0)
        return true;
    if (part == 0 && repeats(wave) && wave->state.flight >= wave->state.settings[SET_REPEAT])
        fire(wave);
    quantum_solver_step(solver, part, quantum->steps, edge_of(wave), wave->state.settings[SET_CONSERVE]);
    if (part + 1 < quantum->steps)
        return false;
    float elapsed = (float)quantum->steps * QUANTUM_TIME_STEP;
    wave->state.flight += elapsed;
    instruments_record(wave, elapsed, solver->density, 0);
    if (screen)
        measure_screen(solver, screen, elapsed, wave->instrument_data);
    return true;
}

static int32_t last_barrier(const struct wave *wave)
{
    const struct object *section = scene_first(&wave->state.scene, OBJECT_SECTION);
    return section ? transmission_boundary_find(&wave->state.scene, section, packet_of(wave)).barrier : 0;
}

static void measure(struct wave *wave)
{
    struct quantum_solver *solver = solver_of(wave);
    const struct object *section = scene_first(&wave->state.scene, OBJECT_SECTION);
    struct transmission_boundary boundary = {0};
    if (section)
        boundary = transmission_boundary_find(&wave->state.scene, section, packet_of(wave));
    quantum_solver_update_density(solver);
    measure_totals(solver, packet_of(wave), edge_of(wave), section ? &boundary : NULL, wave->instrument_data);
    instruments_scan(wave, OBJECT_SECTION, solver->density, 0, ROW_SECTION);
    instruments_scan(wave, OBJECT_SECTION, solver->potential, 0, ROW_POTENTIAL);
}

static struct wave_units units(const struct wave *wave, enum unit_system system)
{
    struct wave_units units = {{"cells", 1}, {NULL, 1}, "density", "probability", {NULL, 1}, {NULL, 1}};
    if (system == UNITS_NATIVE)
        return units;
    if (wave->state.settings[SET_PARTICLE] == PARTICLE_ABSTRACT) {
        units.time.name = "natural units";
        units.probe.name = "1/cell^2";
        return units;
    }
    double cell = wave->state.settings[SET_CELL];
    double seconds = ELECTRON_MASS * cell * cell / HBAR;
    bool shown = system == UNITS_SHOWN;
    units.length = shown ? (struct unit){"nm", 1e9 * cell} : (struct unit){"m", cell};
    units.time = shown ? (struct unit){"fs", 1e15 * seconds} : (struct unit){"s", seconds};
    units.probe = (struct unit){shown ? "1/nm^2" : "1/m^2", 1 / (units.length.factor * units.length.factor)};
    return units;
}

static void calm(struct wave *wave)
{
    quantum_solver_clear(solver_of(wave));
}

static void draw(struct wave *wave)
{
    struct quantum *quantum = (struct quantum *)wave;
    struct quantum_solver *solver = &quantum->solver;
    quantum_solver_update_density(solver);
    compute_reduce(COMPUTE_MAX, solver->density, (struct compute_box){0, 0, solver->width, solver->height},
                   quantum->peak, 0, 0);
    double sigma = wave->state.launch[PACKET_SIGMA];
    struct compute_pass pass = {
        &quantum_kernels.show,
        {upscaler_apply(&quantum->upscaler_re, solver->psi.re),
         upscaler_apply(&quantum->upscaler_im, solver->psi.im),
         upscaler_apply(&quantum->upscaler_potential, solver->potential), quantum->peak},
        {wave->image},
        {DIMMEST_PEAK / (TURN_RADIANS * sigma * sigma), wave->state.settings[SET_BRIGHTNESS],
         wave->state.settings[SET_VIEW] == VIEW_PHASE},
    };
    compute_run_all(wave->compute, &pass);
}

static int list_planes(struct wave *wave, struct wave_plane planes[WAVE_MAX_PLANES])
{
    const struct quantum_solver *solver = solver_of(wave);
    planes[0] = (struct wave_plane){"real", solver->psi.re, solver->width, solver->height, -10, 10};
    planes[1] = (struct wave_plane){"imaginary", solver->psi.im, solver->width, solver->height, -10, 10};
    planes[2] = (struct wave_plane){"potential", solver->potential, solver->width, solver->height, -2, 2};
    planes[3] = (struct wave_plane){"ledger", solver->norm_state, QUANTUM_NORM_CELLS, 1, 0, 2};
    planes[4] = (struct wave_plane){"absorbed", solver->absorbed, solver->width, solver->height, -10, 10};
    return 5;
}

static const struct wave_physics PHYSICS = {
    .apply = apply,
    .rebuild = rebuild,
    .advance = advance,
    .calm = calm,
    .draw = draw,
    .list_planes = list_planes,
    .is_driven = repeats,
    .measure = measure,
    .units = units,
    .launch_form = &FORMS[OP_FIRE],
    .kinetic_energy = kinetic_energy,
    .last_barrier = last_barrier,
};

// ---- The kind

static void destroy(void *state)
{
    struct quantum *quantum = state;
    upscaler_free(&quantum->upscaler_re);
    upscaler_free(&quantum->upscaler_im);
    upscaler_free(&quantum->upscaler_potential);
    compute_field_destroy(quantum->peak);
    quantum_solver_free(&quantum->solver);
    wave_free(&quantum->wave);
    free(quantum);
}

static void *create(struct compute *compute, const struct sheet_spec *spec, struct error *error)
{
    if (!wave_check_fft_size(spec, error))
        return NULL;
    struct quantum *quantum = memory_new(1, sizeof *quantum);
    compute_prepare(compute, quantum_kernel_list);
    wave_init(&quantum->wave, &PHYSICS, compute, spec);
    quantum_solver_init(&quantum->solver, compute, spec->width, spec->height);
    quantum->peak = compute_field_create(compute, 1, 1);
    upscaler_init(&quantum->upscaler_re, compute, spec);
    upscaler_init(&quantum->upscaler_im, compute, spec);
    upscaler_init(&quantum->upscaler_potential, compute, spec);
    if (!compute_failed(compute, error))
        return quantum;
    destroy(quantum);
    return NULL;
}

static void read_field(void *state, int index, struct sheet_field *field)
{
    struct quantum_solver *solver = solver_of(state);
    struct compute_field *const fields[] = {solver->density, solver->psi.re, solver->psi.im,
                                            solver->potential};
    quantum_solver_update_density(solver);
    wave_read(state, fields[index], 0, field);
}

const struct sheet_kind QUANTUM_KIND = {
    .name = "quantum",
    .model = 1,
    .grammar = &(const struct event_grammar){FORMS, COUNT_OF(FORMS)},
    .field_names = (const char *const[]){"density", "real", "imaginary", "potential", NULL},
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
