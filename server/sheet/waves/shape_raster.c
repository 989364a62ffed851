#include "sheet/waves/shape_raster.h"

#include <math.h>

#include "kernels/wave.h"
#include "sheet/waves/exact_math.h"
#include "sheet/waves/scene.h"

// As in shaders/waves/shape_raster.glsl.
enum figure { FIGURE_BOX, FIGURE_CAPSULE, FIGURE_DISC, FIGURE_LENS, FIGURE_PRISM, FIGURE_BOWL };

enum { CURVE_SEGMENTS = OBJECT_MAX_POINTS };

// The figures that make up one object.
struct drawing {
    const struct outline_canvas *canvas;
    const struct object *object;
    struct phasor axis;
    float value;
    size_t count;
    struct compute_stamp stamps[CURVE_SEGMENTS];
};

// From the object's own frame to the sheet's.
static struct point placed(const struct drawing *drawing, double along, double across)
{
    struct phasor axis = drawing->axis;
    return (struct point){(float)(drawing->object->x + along * axis.re - across * axis.im),
                          (float)(drawing->object->y + along * axis.im + across * axis.re)};
}

static struct compute_box reach_of(const struct outline_canvas *canvas, struct point centre, double dx,
                                   double dy)
{
    struct compute_box box = {(int)floor(centre.x - dx) - 1, (int)floor(centre.y - dy) - 1,
                              (int)(centre.x + dx) + 2, (int)(centre.y + dy) + 2};
    int margin = canvas->margin;
    return (struct compute_box){box.x0 <= 0 ? 0 : box.x0 + margin, box.y0 <= 0 ? 0 : box.y0 + margin,
                                box.x1 >= canvas->width ? COMPUTE_MAX_SIDE : box.x1 + margin,
                                box.y1 >= canvas->height ? COMPUTE_MAX_SIDE : box.y1 + margin};
}

// It reaches `a` along the axis and `b` across it, and a capsule's round ends reach `b` further.
static void add_figure(struct drawing *drawing, enum figure figure, struct point centre, struct phasor axis,
                       float a, float b)
{
    const struct outline_canvas *canvas = drawing->canvas;
    double along = figure == FIGURE_CAPSULE ? a + b : a;
    double dx = figure == FIGURE_BOWL ? COMPUTE_MAX_SIDE : along * fabs(axis.re) + b * fabs(axis.im);
    double dy = figure == FIGURE_BOWL ? COMPUTE_MAX_SIDE : along * fabs(axis.im) + b * fabs(axis.re);
    float finish = drawing->object->type == OBJECT_WALL ? (float)drawing->object->finish + 1 : 0;
    drawing->stamps[drawing->count++] = (struct compute_stamp){
        reach_of(canvas, centre, dx, dy),
        {(float)figure, centre.x, centre.y, (float)axis.re, (float)axis.im, a, b, drawing->value, finish,
         (float)canvas->margin, (float)(canvas->width - 1), (float)(canvas->height - 1)}};
}

static void add_segment(struct drawing *drawing, struct point from, struct point to)
{
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double length = sqrt(dx * dx + dy * dy);
    struct phasor axis = length > 0 ? (struct phasor){dx / length, dy / length} : (struct phasor){1, 0};
    struct point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    add_figure(drawing, FIGURE_CAPSULE, middle, axis, (float)length / 2, drawing->object->thickness / 2);
}

static void add_bar(struct drawing *drawing, double from, double to)
{
    double half_length = drawing->object->length / 2;
    from = from > -half_length ? from : -half_length;
    to = to < half_length ? to : half_length;
    if (to > from)
        add_figure(drawing, FIGURE_BOX, placed(drawing, (from + to) / 2, 0), drawing->axis,
                   (float)(to - from) / 2, drawing->object->thickness / 2);
}

static void add_slits(struct drawing *drawing)
{
    const struct object *object = drawing->object;
    double from = -object->length;
    for (int i = 0; i < object->count; i++) {
        double middle = (i - (object->count - 1) / 2.0) * object->spacing;
        add_bar(drawing, from, middle - object->gap / 2);
        from = middle + object->gap / 2;
    }
    add_bar(drawing, from, object->length);
}

// Point i of an ellipse, a parabola or a path.
static struct point curve_point(const struct drawing *drawing, int i)
{
    const struct object *object = drawing->object;
    if (object->shape == SHAPE_PATH)
        return scene_path_point(object, i);
    if (object->shape == SHAPE_PARABOLA) {
        double along = object->length * ((double)i / CURVE_SEGMENTS - 0.5);
        return placed(drawing, along, object->width - along * along / (4 * object->width));
    }
    struct phasor round = series_phasor((double)i / CURVE_SEGMENTS);
    float width = object->shape == SHAPE_CIRCLE ? object->length : object->width;
    return placed(drawing, round.re * object->length / 2, round.im * width / 2);
}

static void add_curve(struct drawing *drawing, int points)
{
    for (int i = points > 1 ? 1 : 0; i < points; i++)
        add_segment(drawing, curve_point(drawing, i > 0 ? i - 1 : 0), curve_point(drawing, i));
}

static void add_shape(struct drawing *drawing)
{
    static const enum figure SOLIDS[SHAPE_COUNT] = {
        [SHAPE_BLOCK] = FIGURE_BOX,   [SHAPE_DISC] = FIGURE_DISC, [SHAPE_LENS] = FIGURE_LENS,
        [SHAPE_PRISM] = FIGURE_PRISM, [SHAPE_TRAP] = FIGURE_BOWL,
    };
    const struct object *object = drawing->object;
    switch (object->shape) {
    case SHAPE_LINE:
        add_bar(drawing, -object->length, object->length);
        break;
    case SHAPE_SLITS:
        add_slits(drawing);
        break;
    case SHAPE_CIRCLE:
    case SHAPE_ELLIPSE:
    case SHAPE_PARABOLA:
        add_curve(drawing, CURVE_SEGMENTS + 1);
        break;
    case SHAPE_PATH:
        add_curve(drawing, object->point_count);
        break;
    default:
        add_figure(drawing, SOLIDS[object->shape], placed(drawing, 0, 0), drawing->axis, object->length / 2,
                   object->width / 2);
    }
}

static void fill(struct compute *compute, struct compute_field *field, float value)
{
    compute_run_all(compute, &(struct compute_pass){&wave_kernels.fill, {0}, {field}, {value}});
}

void outline_erase(const struct outline_canvas *canvas, float value)
{
    fill(canvas->compute, canvas->values, value);
    if (canvas->walls)
        fill(canvas->compute, canvas->walls, 0);
}

void outline_paint(const struct outline_canvas *canvas, const struct object *object, float value)
{
    struct drawing drawing = {canvas, object, series_phasor(object->angle / 360.0), value, .count = 0};
    add_shape(&drawing);
    struct compute_pass pass = {.kernel = &wave_kernels.paint, .targets = {canvas->values, canvas->walls}};
    compute_stamp(canvas->compute, &pass, drawing.stamps, drawing.count);
}
