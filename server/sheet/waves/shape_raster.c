#include "sheet/waves/shape_raster.h"

#include <math.h>

#include "kernels/wave.h"
#include "sheet/waves/exact_math.h"
#include "sheet/waves/scene.h"

// As in shaders/waves/shape_raster.glsl.
enum primitive {
    PRIMITIVE_BOX,
    PRIMITIVE_CAPSULE,
    PRIMITIVE_DISC,
    PRIMITIVE_LENS,
    PRIMITIVE_PRISM,
    PRIMITIVE_BOWL
};

enum { CURVE_SEGMENTS = OBJECT_MAX_POINTS };

// The primitives that make up one object.
struct primitive_list {
    const struct shape_raster *raster;
    const struct object *object;
    struct phasor axis;
    float value;
    size_t count;
    struct compute_stamp stamps[CURVE_SEGMENTS];
};

// From the object's own frame to the sheet's.
static struct point placed(const struct primitive_list *list, double along, double across)
{
    struct phasor axis = list->axis;
    return (struct point){(float)(list->object->x + along * axis.re - across * axis.im),
                          (float)(list->object->y + along * axis.im + across * axis.re)};
}

static struct compute_box reach_of(const struct shape_raster *raster, struct point centre, double dx,
                                   double dy)
{
    struct compute_box box = {(int)floor(centre.x - dx) - 1, (int)floor(centre.y - dy) - 1,
                              (int)(centre.x + dx) + 2, (int)(centre.y + dy) + 2};
    int margin = raster->margin;
    return (struct compute_box){box.x0 <= 0 ? 0 : box.x0 + margin, box.y0 <= 0 ? 0 : box.y0 + margin,
                                box.x1 >= raster->width ? COMPUTE_MAX_SIDE : box.x1 + margin,
                                box.y1 >= raster->height ? COMPUTE_MAX_SIDE : box.y1 + margin};
}

// It reaches `a` along the axis and `b` across it, and a capsule's round ends reach `b` further.
static void add_primitive(struct primitive_list *list, enum primitive primitive, struct point centre,
                          struct phasor axis, float a, float b)
{
    const struct shape_raster *raster = list->raster;
    double along = primitive == PRIMITIVE_CAPSULE ? a + b : a;
    double dx = primitive == PRIMITIVE_BOWL ? COMPUTE_MAX_SIDE : along * fabs(axis.re) + b * fabs(axis.im);
    double dy = primitive == PRIMITIVE_BOWL ? COMPUTE_MAX_SIDE : along * fabs(axis.im) + b * fabs(axis.re);
    float finish = list->object->type == OBJECT_WALL ? (float)list->object->finish + 1 : 0;
    list->stamps[list->count++] = (struct compute_stamp){
        reach_of(raster, centre, dx, dy),
        {(float)primitive, centre.x, centre.y, (float)axis.re, (float)axis.im, a, b, list->value, finish,
         (float)raster->margin, (float)(raster->width - 1), (float)(raster->height - 1)}};
}

static void add_segment(struct primitive_list *list, struct point from, struct point to)
{
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double length = sqrt(dx * dx + dy * dy);
    struct phasor axis = length > 0 ? (struct phasor){dx / length, dy / length} : (struct phasor){1, 0};
    struct point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    add_primitive(list, PRIMITIVE_CAPSULE, middle, axis, (float)length / 2, list->object->thickness / 2);
}

static void add_bar(struct primitive_list *list, double from, double to)
{
    double half_length = list->object->length / 2;
    from = from > -half_length ? from : -half_length;
    to = to < half_length ? to : half_length;
    if (to > from)
        add_primitive(list, PRIMITIVE_BOX, placed(list, (from + to) / 2, 0), list->axis,
                      (float)(to - from) / 2, list->object->thickness / 2);
}

static void add_slits(struct primitive_list *list)
{
    const struct object *object = list->object;
    double from = -object->length;
    for (int i = 0; i < object->count; i++) {
        double middle = (i - (object->count - 1) / 2.0) * object->spacing;
        add_bar(list, from, middle - object->gap / 2);
        from = middle + object->gap / 2;
    }
    add_bar(list, from, object->length);
}

// Point i of an ellipse, a parabola or a path.
static struct point curve_point(const struct primitive_list *list, int i)
{
    const struct object *object = list->object;
    if (object->shape == SHAPE_PATH)
        return scene_path_point(object, i);
    if (object->shape == SHAPE_PARABOLA) {
        double along = object->length * ((double)i / CURVE_SEGMENTS - 0.5);
        return placed(list, along, object->width - along * along / (4 * object->width));
    }
    struct phasor round = exact_phasor((double)i / CURVE_SEGMENTS);
    float width = object->shape == SHAPE_CIRCLE ? object->length : object->width;
    return placed(list, round.re * object->length / 2, round.im * width / 2);
}

static void add_curve(struct primitive_list *list, int points)
{
    for (int i = points > 1 ? 1 : 0; i < points; i++)
        add_segment(list, curve_point(list, i > 0 ? i - 1 : 0), curve_point(list, i));
}

static void add_shape(struct primitive_list *list)
{
    static const enum primitive SOLIDS[SHAPE_COUNT] = {
        [SHAPE_BLOCK] = PRIMITIVE_BOX,   [SHAPE_DISC] = PRIMITIVE_DISC, [SHAPE_LENS] = PRIMITIVE_LENS,
        [SHAPE_PRISM] = PRIMITIVE_PRISM, [SHAPE_TRAP] = PRIMITIVE_BOWL,
    };
    const struct object *object = list->object;
    switch (object->shape) {
    case SHAPE_LINE:
        add_bar(list, -object->length, object->length);
        break;
    case SHAPE_SLITS:
        add_slits(list);
        break;
    case SHAPE_CIRCLE:
    case SHAPE_ELLIPSE:
    case SHAPE_PARABOLA:
        add_curve(list, CURVE_SEGMENTS + 1);
        break;
    case SHAPE_PATH:
        add_curve(list, object->point_count);
        break;
    default:
        add_primitive(list, SOLIDS[object->shape], placed(list, 0, 0), list->axis, object->length / 2,
                      object->width / 2);
    }
}

static void fill(struct compute *compute, struct compute_field *field, float value)
{
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.fill, {0}, {field}, {value}});
}

void shape_raster_clear(const struct shape_raster *raster, float value)
{
    fill(raster->compute, raster->values, value);
    if (raster->walls)
        fill(raster->compute, raster->walls, 0);
}

void shape_raster_draw(const struct shape_raster *raster, const struct object *object, float value)
{
    struct primitive_list list = {raster, object, exact_phasor(object->angle / 360.0), value, .count = 0};
    add_shape(&list);
    struct compute_pass pass = {.kernel = &wave_kernels.draw_primitive,
                                .targets = {raster->values, raster->walls}};
    compute_stamp(raster->compute, &pass, list.stamps, list.count);
}
