#include "sheet/waves/quantum/transmission.h"

#include <math.h>

static const double GRAZING = 0.05; // the cosine below which a packet flies along a barrier, and not at it

static double dot(struct phasor a, struct phasor b)
{
    return a.re * b.re + a.im * b.im;
}

static struct phasor turned_towards(struct phasor direction, struct phasor wanted)
{
    return dot(direction, wanted) < 0 ? (struct phasor){-direction.re, -direction.im} : direction;
}

// A straight barrier is crossed at right angles to its longer side, and any other the way the packet flies.
static struct phasor crossing_of(const struct object *barrier, struct phasor flight)
{
    if (barrier->shape != SHAPE_LINE && barrier->shape != SHAPE_SLITS && barrier->shape != SHAPE_BLOCK)
        return flight;
    bool is_wide = barrier->shape == SHAPE_BLOCK && barrier->width > barrier->length;
    return turned_towards(exact_phasor(barrier->angle / 360.0 + (is_wide ? 0 : 0.25)), flight);
}

static double reach_of_path(const struct object *path, struct phasor direction)
{
    double reach = -INFINITY;
    for (int i = 0; i < path->point_count; i++) {
        struct point point = scene_path_point(path, i);
        reach = fmax(reach, dot((struct phasor){point.x - path->x, point.y - path->y}, direction));
    }
    return reach;
}

// How far the object extends from its (x, y) in that direction. A lens and a parabola count as their boxes.
static double reach_of(const struct object *object, struct phasor direction)
{
    double along = dot(direction, exact_phasor(object->angle / 360.0)) * object->length / 2;
    double across = dot(direction, exact_phasor(object->angle / 360.0 + 0.25));
    double half_width = object->width / 2.0, rim = object->thickness / 2.0;
    switch (object->shape) {
    case SHAPE_LINE:
    case SHAPE_SLITS:
        return fabs(along) + fabs(across) * rim;
    case SHAPE_CIRCLE:
        return object->length / 2.0 + rim;
    case SHAPE_ELLIPSE:
        return hypot(along, across * half_width) + rim;
    case SHAPE_DISC:
        return hypot(along, across * half_width);
    case SHAPE_PRISM:
        return fmax(fabs(along) + across * half_width, -across * half_width);
    case SHAPE_PARABOLA: {
        double depth = (double)object->length * object->length / (16.0 * object->width);
        return fabs(along) + fmax(across * object->width, across * (object->width - depth)) + rim;
    }
    case SHAPE_PATH:
        return reach_of_path(object, direction) + rim;
    default:
        return fabs(along) + fabs(across) * half_width;
    }
}

struct transmission_boundary transmission_boundary_find(const struct scene *scene,
                                                        const struct object *section, struct packet packet)
{
    double k = hypot(packet.kx, packet.ky);
    struct phasor axis = exact_phasor(section->angle / 360.0);
    struct phasor flight = k > 0 ? (struct phasor){packet.kx / k, packet.ky / k} : axis;
    struct transmission_boundary boundary = {{section->x, section->y}, turned_towards(axis, flight), 0};
    double longest = 0; // the longest distance to a barrier's far side
    for (const struct object *object = scene->objects; object < scene->objects + scene->count; object++) {
        if (object->type != OBJECT_POTENTIAL || object->shape == SHAPE_TRAP)
            continue;
        struct phasor facing = crossing_of(object, flight);
        double reach = reach_of(object, facing);
        double ahead = dot((struct phasor){object->x - packet.x, object->y - packet.y}, facing) + reach;
        double cosine = dot(facing, flight);
        if (cosine < GRAZING || ahead / cosine <= longest)
            continue;
        longest = ahead / cosine;
        struct point far_side = {(float)(object->x + reach * facing.re),
                                 (float)(object->y + reach * facing.im)};
        boundary = (struct transmission_boundary){far_side, facing, object->id};
    }
    return boundary;
}
