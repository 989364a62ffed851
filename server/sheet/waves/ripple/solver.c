#include "sheet/waves/ripple/solver.h"

#include "base/memory.h"
#include "compute/box.h"
#include "kernels/ripple.h"
#include "kernels/wave.h"
#include "sheet/waves/shape_raster.h"

// The layer's absorption at its far side, over the speed: 3 ln(10^4) / (2 x 32), for an echo of 10^-4.
static const float PML_STRENGTH = 0.43173F;

// Steps that ripple_solver_remove_drift() averages over. It quickens a wave of 24 cells by 0.02%, and one of
// 100 by 0.3%.
static const float DRIFT_MEAN_STEPS = 400;

// Cells. A drop this wide covers most of each row that it touches.
static const float WIDE_DROP_SIGMA = 64;

// The medium inside a wall, as in shaders/waves/ripple/ripple.glsl.
static const float WALL_MEDIUM[] = {[WALL_FIXED] = 0, [WALL_FREE] = -1, [WALL_ABSORBING] = -2};

#define FIELDS_OF(solver)                                                                               \
    {                                                                                                   \
        &(solver)->surface, &(solver)->velocity, &(solver)->memory_x, &(solver)->memory_y,              \
            &(solver)->next_surface, &(solver)->next_memory_x, &(solver)->next_memory_y,                \
            &(solver)->new_drops, &(solver)->mean_surface, &(solver)->mean_velocity, &(solver)->medium, \
            &(solver)->walls, &(solver)->new_medium                                                     \
    }
enum { BLOCK_SIDE = 16, PROFILE_ROWS = 6 }; // as in the kernels
enum { MOVING_FIELDS = 10, ALL_FIELDS = 13 };

struct compute_box ripple_solver_sheet_box(const struct ripple_solver *solver)
{
    return (struct compute_box){EDGE_BORDER, EDGE_BORDER, EDGE_BORDER + solver->width,
                                EDGE_BORDER + solver->height};
}

void ripple_solver_init(struct ripple_solver *solver, struct compute *compute, int width, int height)
{
    *solver = (struct ripple_solver){.compute = compute, .width = width, .height = height};
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(solver);
    for (int i = 0; i < ALL_FIELDS; i++)
        *fields[i] = compute_field_create(compute, width + 2 * EDGE_BORDER, height + 2 * EDGE_BORDER);
    solver->uniform_medium =
        compute_field_create(compute, (width + 2 * EDGE_BORDER + BLOCK_SIDE - 1) / BLOCK_SIDE,
                             (height + 2 * EDGE_BORDER + BLOCK_SIDE - 1) / BLOCK_SIDE);
    solver->profile =
        compute_field_create(compute, (width > height ? width : height) + 2 * EDGE_BORDER + 1, PROFILE_ROWS);
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.fill, {0}, {solver->medium}, {1}});
}

void ripple_solver_free(struct ripple_solver *solver)
{
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(solver);
    for (int i = 0; i < ALL_FIELDS; i++)
        compute_field_destroy(*fields[i]);
    compute_field_destroy(solver->uniform_medium);
    compute_field_destroy(solver->profile);
}

static struct compute_box grown(struct compute_box box, int by)
{
    return (struct compute_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}

// Runs a pass over the part of `area` that is in `outer` but not in `hole`.
static void run_on_frame(const struct ripple_solver *solver, const struct compute_pass *pass,
                         struct compute_box outer, struct compute_box hole, struct compute_box area)
{
    struct compute_box sides[] = {
        {outer.x0, outer.y0, outer.x1, hole.y0},
        {outer.x0, hole.y0, hole.x0, hole.y1},
        {hole.x1, hole.y0, outer.x1, hole.y1},
        {outer.x0, hole.y1, outer.x1, outer.y1},
    };
    for (int i = 0; i < 4; i++)
        sides[i] = box_intersection(sides[i], area);
    compute_run(solver->compute, pass, sides, 4);
}

static struct compute_box whole_field(const struct ripple_solver *solver)
{
    return grown(ripple_solver_sheet_box(solver), EDGE_BORDER);
}

// The part of the fields in which water moves.
static struct compute_box extent(const struct ripple_solver *solver, enum edge edge)
{
    return edge == EDGE_ABSORBING ? whole_field(solver) : ripple_solver_sheet_box(solver);
}

// Runs a pass of the inner kernel over an area, with any hard or periodic edge.
static void run_within_edge(const struct ripple_solver *solver, struct compute_pass pass, enum edge edge,
                            struct compute_box area)
{
    struct compute_box sheet = ripple_solver_sheet_box(solver);
    struct compute_box inside = edge == EDGE_ABSORBING ? area : box_intersection(area, grown(sheet, -1));
    compute_run(solver->compute, &pass, &inside, 1);
    if (edge == EDGE_ABSORBING)
        return;
    static const float ECHO[] = {[EDGE_PERIODIC] = 0, [EDGE_FREE] = 1, [EDGE_FIXED] = -1};
    pass.kernel = &ripple_kernels.step_edge;
    pass.params[4] = EDGE_BORDER;
    pass.params[5] = (float)(sheet.x1 - 1);
    pass.params[6] = (float)(sheet.y1 - 1);
    pass.params[7] = ECHO[edge];
    run_on_frame(solver, &pass, sheet, grown(sheet, -1), area);
}

static void swap(struct compute_field **a, struct compute_field **b)
{
    struct compute_field *was_a = *a;
    *a = *b;
    *b = was_a;
}

static void find_uniform_medium(struct ripple_solver *solver)
{
    struct compute_box field = whole_field(solver);
    struct compute_pass pass = {&ripple_kernels.find_uniform_block,
                                {solver->medium},
                                {solver->uniform_medium},
                                {(float)(field.x1 - 1), (float)(field.y1 - 1)}};
    if (!solver->uniform_medium_known)
        compute_run_all(solver->compute, &pass);
    solver->uniform_medium_known = true;
}

static void update_pml_profile(struct ripple_solver *solver, float speed)
{
    struct compute_box sheet = ripple_solver_sheet_box(solver);
    struct compute_pass pass = {&ripple_kernels.pml_profile,
                                {0},
                                {solver->profile},
                                {EDGE_BORDER - 0.5F, (float)sheet.x1 - 0.5F, (float)sheet.y1 - 0.5F,
                                 1.0F / EDGE_BORDER, PML_STRENGTH * speed}};
    if (speed != solver->profiled_speed)
        compute_run_all(solver->compute, &pass);
    solver->profiled_speed = speed;
}

void ripple_solver_prepare(struct ripple_solver *solver, const struct ripple_settings *settings)
{
    find_uniform_medium(solver);
    update_pml_profile(solver, settings->speed);
}

void ripple_solver_step(struct ripple_solver *solver, const struct ripple_settings *settings)
{
    ripple_solver_prepare(solver, settings);
    struct compute_box sheet = ripple_solver_sheet_box(solver);
    float speed = settings->speed;
    struct compute_pass pass = {
        &ripple_kernels.step_interior,
        {solver->surface, solver->medium, solver->memory_x, solver->memory_y, solver->uniform_medium,
         solver->profile},
        {solver->next_surface, solver->velocity, solver->next_memory_x, solver->next_memory_y},
        {speed * speed, speed, settings->damping / 2, 1 / (1 + settings->damping / 2), settings->damping > 0},
    };
    run_within_edge(solver, pass, settings->edge, sheet);
    if (settings->edge == EDGE_ABSORBING) {
        pass.kernel = &ripple_kernels.step_pml;
        run_on_frame(solver, &pass, whole_field(solver), sheet, whole_field(solver));
        swap(&solver->memory_x, &solver->next_memory_x);
        swap(&solver->memory_y, &solver->next_memory_y);
    }
    swap(&solver->surface, &solver->next_surface);
}

void ripple_solver_remove_drift(struct ripple_solver *solver)
{
    struct compute_box sheet = ripple_solver_sheet_box(solver);
    struct compute_pass pass = {
        &ripple_kernels.remove_drift,
        {solver->medium},
        {solver->surface, solver->mean_surface, solver->velocity, solver->mean_velocity},
        {RIPPLE_DRIFT_INTERVAL / DRIFT_MEAN_STEPS}};
    compute_run(solver->compute, &pass, &sheet, 1);
}

void ripple_solver_drop(struct ripple_solver *solver, const struct ripple_settings *settings,
                        struct gaussian gaussian)
{
    struct compute_stamp stamp =
        gaussian_stamp(gaussian, ripple_solver_sheet_box(solver), settings->edge == EDGE_PERIODIC);
    stamp.box = box_intersection(stamp.box, extent(solver, settings->edge));
    struct compute_field *const updated[] = {solver->new_drops, solver->velocity, solver->surface};
    for (int i = 0; i < COUNT_OF(updated) && gaussian.sigma >= WIDE_DROP_SIGMA; i++)
        compute_field_reserve(updated[i], stamp.box);
    compute_stamp(
        solver->compute,
        &(struct compute_pass){&ripple_kernels.add_gaussian, {solver->medium}, {solver->new_drops}, {0}},
        &stamp, 1);

    // Velocity is half a step behind, so for the Gaussian to be at rest now it must have been rising then: by
    // half a step's pull, backwards. Without this a drop is also a kick, and the mean level climbs for ever.
    struct compute_pass rewind = {&ripple_kernels.step_interior,
                                  {solver->new_drops, solver->medium, NULL, NULL, solver->uniform_medium},
                                  {solver->next_surface, solver->velocity},
                                  {-0.5F * settings->speed * settings->speed, 0, 0, 1}};
    find_uniform_medium(solver);
    run_within_edge(solver, rewind, settings->edge, grown(stamp.box, 1));
    compute_run(
        solver->compute,
        &(struct compute_pass){&ripple_kernels.merge_drops, {0}, {solver->surface, solver->new_drops}, {0}},
        &stamp.box, 1);
}

// The parts go through the objects twice, because walls cover regions.
bool ripple_solver_rebuild(struct ripple_solver *solver, const struct object *objects, int count, int part)
{
    struct shape_raster raster = {solver->compute, solver->new_medium, solver->walls,
                                  solver->width,   solver->height,     EDGE_BORDER};
    if (part == 0)
        shape_raster_clear(&raster, 1);
    if (part < 2 * count) {
        const struct object *object = &objects[part % count];
        if (part < count && object->type == OBJECT_REGION)
            shape_raster_draw(&raster, object, 1 / (object->index * object->index));
        if (part >= count && object->type == OBJECT_WALL)
            shape_raster_draw(&raster, object, WALL_MEDIUM[object->finish]);
        return false;
    }
    solver->uniform_medium_known = false;
    compute_run_all(solver->compute,
                    &(struct compute_pass){.kernel = &ripple_kernels.rebuild,
                                           .sources = {solver->new_medium},
                                           .targets = {solver->medium, solver->surface, solver->velocity}});
    return true;
}

void ripple_solver_calm(struct ripple_solver *solver)
{
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(solver);
    for (int i = 0; i < MOVING_FIELDS; i++)
        compute_field_clear(*fields[i]);
}

void ripple_solver_calm_margin(struct ripple_solver *solver)
{
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(solver);
    for (int i = 0; i < MOVING_FIELDS; i++)
        run_on_frame(solver, &(struct compute_pass){&wave_kernels.fill, {0}, {*fields[i]}, {0}},
                     whole_field(solver), ripple_solver_sheet_box(solver), whole_field(solver));
}
