#include "sheet/waves/ripple/solver.h"

#include "compute/box.h"
#include "kernels/ripple.h"
#include "kernels/wave.h"
#include "sheet/waves/shape_raster.h"

// The layer's absorption at its far side, over the speed: 3 ln(10^4) / (2 x 32), for an echo of 10^-4.
static const float LAYER_STRENGTH = 0.43173F;

// Steps that tank_level() averages over. It quickens a wave of 24 cells by 0.02%, and one of 100 by 0.3%.
static const float LEVEL_MEMORY = 400;

// The medium inside a wall, as in shaders/waves/ripple/ripple.glsl.
static const float WALL_MEDIUM[] = {[WALL_FIXED] = 0, [WALL_FREE] = -1, [WALL_ABSORBING] = -2};

#define FIELDS_OF(tank)                                                                                   \
    {                                                                                                     \
        &(tank)->surface, &(tank)->velocity, &(tank)->memory_x, &(tank)->memory_y, &(tank)->next_surface, \
            &(tank)->next_memory_x, &(tank)->next_memory_y, &(tank)->splash, &(tank)->mean_surface,       \
            &(tank)->mean_velocity, &(tank)->medium, &(tank)->walls, &(tank)->planned                     \
    }
enum { BAND_ROWS = 16, PROFILE_ROWS = 6 }; // as in the kernels
enum { MOVING_FIELDS = 10, ALL_FIELDS = 13 };

struct compute_box tank_sheet(const struct tank *tank)
{
    return (struct compute_box){EDGE_BORDER, EDGE_BORDER, EDGE_BORDER + tank->width,
                                EDGE_BORDER + tank->height};
}

void tank_init(struct tank *tank, struct compute *compute, int width, int height)
{
    *tank = (struct tank){.compute = compute, .width = width, .height = height};
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(tank);
    for (int i = 0; i < ALL_FIELDS; i++)
        *fields[i] = compute_field_create(compute, width + 2 * EDGE_BORDER, height + 2 * EDGE_BORDER);
    tank->survey = compute_field_create(compute, width + 2 * EDGE_BORDER,
                                        (height + 2 * EDGE_BORDER + BAND_ROWS - 1) / BAND_ROWS);
    tank->profile =
        compute_field_create(compute, (width > height ? width : height) + 2 * EDGE_BORDER + 1, PROFILE_ROWS);
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.fill, {0}, {tank->medium}, {1}});
}

void tank_free(struct tank *tank)
{
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(tank);
    for (int i = 0; i < ALL_FIELDS; i++)
        compute_field_destroy(*fields[i]);
    compute_field_destroy(tank->survey);
    compute_field_destroy(tank->profile);
}

static struct compute_box grown(struct compute_box box, int by)
{
    return (struct compute_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}

// Runs a pass over the part of `area` that is in `outer` but not in `hole`.
static void run_on_frame(const struct tank *tank, const struct compute_pass *pass, struct compute_box outer,
                         struct compute_box hole, struct compute_box area)
{
    struct compute_box sides[] = {
        {outer.x0, outer.y0, outer.x1, hole.y0},
        {outer.x0, hole.y0, hole.x0, hole.y1},
        {hole.x1, hole.y0, outer.x1, hole.y1},
        {outer.x0, hole.y1, outer.x1, outer.y1},
    };
    for (int i = 0; i < 4; i++)
        sides[i] = box_intersection(sides[i], area);
    compute_run(tank->compute, pass, sides, 4);
}

static struct compute_box whole_field(const struct tank *tank)
{
    return grown(tank_sheet(tank), EDGE_BORDER);
}

// The part of the fields in which water moves.
static struct compute_box extent(const struct tank *tank, enum edge edge)
{
    return edge == EDGE_ABSORBING ? whole_field(tank) : tank_sheet(tank);
}

// Runs a pass of the inner kernel over an area, minding any hard or periodic edge.
static void run_within_edge(const struct tank *tank, struct compute_pass pass, enum edge edge,
                            struct compute_box area)
{
    struct compute_box sheet = tank_sheet(tank);
    struct compute_box inside = edge == EDGE_ABSORBING ? area : box_intersection(area, grown(sheet, -1));
    compute_run(tank->compute, &pass, &inside, 1);
    if (edge == EDGE_ABSORBING)
        return;
    static const float ECHO[] = {[EDGE_PERIODIC] = 0, [EDGE_FREE] = 1, [EDGE_FIXED] = -1};
    pass.kernel = &ripple_kernels.rim;
    pass.params[4] = EDGE_BORDER;
    pass.params[5] = (float)(sheet.x1 - 1);
    pass.params[6] = (float)(sheet.y1 - 1);
    pass.params[7] = ECHO[edge];
    run_on_frame(tank, &pass, sheet, grown(sheet, -1), area);
}

static void swap(struct compute_field **a, struct compute_field **b)
{
    struct compute_field *was_a = *a;
    *a = *b;
    *b = was_a;
}

static void survey(struct tank *tank)
{
    struct compute_box field = whole_field(tank);
    struct compute_pass pass = {&ripple_kernels.survey_band,
                                {tank->medium},
                                {tank->survey},
                                {(float)(field.x1 - 1), (float)(field.y1 - 1)}};
    if (!tank->surveyed)
        compute_run_all(tank->compute, &pass);
    tank->surveyed = true;
}

static void grade_layer(struct tank *tank, float speed)
{
    struct compute_box sheet = tank_sheet(tank);
    struct compute_pass pass = {&ripple_kernels.grade,
                                {0},
                                {tank->profile},
                                {EDGE_BORDER - 0.5F, (float)sheet.x1 - 0.5F, (float)sheet.y1 - 0.5F,
                                 1.0F / EDGE_BORDER, LAYER_STRENGTH * speed}};
    if (speed != tank->profiled_speed)
        compute_run_all(tank->compute, &pass);
    tank->profiled_speed = speed;
}

void tank_prepare(struct tank *tank, const struct tank_settings *settings)
{
    survey(tank);
    grade_layer(tank, settings->speed);
}

void tank_step(struct tank *tank, const struct tank_settings *settings)
{
    tank_prepare(tank, settings);
    struct compute_box sheet = tank_sheet(tank);
    float speed = settings->speed;
    struct compute_pass pass = {
        &ripple_kernels.inner,
        {tank->surface, tank->medium, tank->memory_x, tank->memory_y, tank->survey, tank->profile},
        {tank->next_surface, tank->velocity, tank->next_memory_x, tank->next_memory_y},
        {speed * speed, speed, settings->damping / 2, 1 / (1 + settings->damping / 2)},
    };
    run_within_edge(tank, pass, settings->edge, sheet);
    if (settings->edge == EDGE_ABSORBING) {
        pass.kernel = &ripple_kernels.layer;
        run_on_frame(tank, &pass, whole_field(tank), sheet, whole_field(tank));
        swap(&tank->memory_x, &tank->next_memory_x);
        swap(&tank->memory_y, &tank->next_memory_y);
    }
    swap(&tank->surface, &tank->next_surface);
}

void tank_level(struct tank *tank)
{
    struct compute_box sheet = tank_sheet(tank);
    struct compute_pass pass = {&ripple_kernels.level,
                                {tank->medium},
                                {tank->surface, tank->mean_surface, tank->velocity, tank->mean_velocity},
                                {TANK_LEVEL_INTERVAL / LEVEL_MEMORY}};
    compute_run(tank->compute, &pass, &sheet, 1);
}

void tank_drop(struct tank *tank, const struct tank_settings *settings, struct hump hump)
{
    struct compute_stamp stamp = hump_stamp(hump, tank_sheet(tank), settings->edge == EDGE_PERIODIC);
    stamp.box = box_intersection(stamp.box, extent(tank, settings->edge));
    compute_stamp(tank->compute,
                  &(struct compute_pass){&ripple_kernels.drop, {tank->medium}, {tank->splash}, {0}}, &stamp,
                  1);

    // Velocity is half a step behind, so for the hump to be at rest now it must have been rising then: by
    // half a step's pull, backwards. Without this a drop is also a kick, and the mean level climbs for ever.
    struct compute_pass rewind = {&ripple_kernels.inner,
                                  {tank->splash, tank->medium, NULL, NULL, tank->survey},
                                  {tank->next_surface, tank->velocity},
                                  {-0.5F * settings->speed * settings->speed, 0, 0, 1}};
    survey(tank);
    run_within_edge(tank, rewind, settings->edge, grown(stamp.box, 1));
    compute_run(tank->compute,
                &(struct compute_pass){&ripple_kernels.land, {0}, {tank->surface, tank->splash}, {0}},
                &stamp.box, 1);
}

void tank_rebuild(struct tank *tank, const struct object *objects, size_t count)
{
    struct outline_canvas canvas = {tank->compute, tank->planned, tank->walls,
                                    tank->width,   tank->height,  EDGE_BORDER};
    tank->surveyed = false;
    outline_erase(&canvas, 1);
    for (size_t i = 0; i < count; i++)
        if (objects[i].type == OBJECT_REGION)
            outline_paint(&canvas, &objects[i], 1 / (objects[i].index * objects[i].index));
    for (size_t i = 0; i < count; i++)
        if (objects[i].type == OBJECT_WALL)
            outline_paint(&canvas, &objects[i], WALL_MEDIUM[objects[i].finish]);
    compute_run_all(tank->compute,
                    &(struct compute_pass){.kernel = &ripple_kernels.rebuild,
                                           .sources = {tank->planned},
                                           .targets = {tank->medium, tank->surface, tank->velocity}});
}

void tank_calm(struct tank *tank)
{
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(tank);
    for (int i = 0; i < MOVING_FIELDS; i++)
        compute_field_clear(*fields[i]);
}

void tank_calm_margin(struct tank *tank)
{
    struct compute_field **fields[ALL_FIELDS] = FIELDS_OF(tank);
    for (int i = 0; i < MOVING_FIELDS; i++)
        run_on_frame(tank, &(struct compute_pass){&wave_kernels.fill, {0}, {*fields[i]}, {0}},
                     whole_field(tank), tank_sheet(tank), whole_field(tank));
}
