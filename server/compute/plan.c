#include "compute/plan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compute/box.h"

static void reserve(struct plan *plan, size_t count)
{
    if (count <= plan->piece_capacity)
        return;
    plan->piece_capacity = 2 * count;
    plan->pieces = memory_resize(plan->pieces, plan->piece_capacity * sizeof *plan->pieces);
}

// Pieces are cut along a grid, so that every cut falls between two vectors of the CPU.
static struct compute_box grid_range(const struct plan *plan, struct compute_box box)
{
    return (struct compute_box){box.x0 / plan->piece_width, box.y0 / plan->piece_height,
                                (box.x1 - 1) / plan->piece_width + 1, (box.y1 - 1) / plan->piece_height + 1};
}

static struct compute_box part_in(const struct plan *plan, struct compute_box box, int column, int row)
{
    int x = column * plan->piece_width;
    int y = row * plan->piece_height;
    return box_intersection(box, (struct compute_box){x, y, x + plan->piece_width, y + plan->piece_height});
}

static void add_piece(struct plan *plan, struct compute_box box)
{
    reserve(plan, plan->piece_count + 1);
    plan->pieces[plan->piece_count++] = (struct plan_piece){.box = box, .end_stamp = 1};
}

void plan_boxes(struct plan *plan, const struct compute_stamp *stamp, const struct compute_box *boxes,
                size_t count)
{
    plan->stamps = stamp;
    plan->stamp_count = 1;
    plan->boxes = boxes;
    plan->box_count = count;
    plan->piece_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct compute_box box = box_intersection(boxes[i], stamp->box);
        if (box_is_empty(box))
            continue;
        if (plan->keeps_boxes_whole) {
            add_piece(plan, box);
            continue;
        }
        struct compute_box range = grid_range(plan, box);
        for (int row = range.y0; row < range.y1; row++)
            for (int column = range.x0; column < range.x1; column++)
                add_piece(plan, part_in(plan, box, column, row));
    }
}

static void add_stamp(struct plan_piece *piece, struct compute_box part, int32_t stamp)
{
    if (piece->end_stamp == 0)
        *piece = (struct plan_piece){.box = part, .first_stamp = stamp};
    piece->box = box_hull(piece->box, part);
    piece->end_stamp = stamp + 1;
}

void plan_stamps(struct plan *plan, const struct compute_stamp *stamps, size_t count,
                 const struct compute_box *bounds)
{
    struct compute_box grid = grid_range(plan, *bounds);
    size_t slots = (size_t)grid.x1 * (size_t)grid.y1;
    reserve(plan, slots);
    for (size_t i = 0; i < slots; i++)
        plan->pieces[i].end_stamp = 0;

    for (size_t i = 0; i < count; i++) {
        struct compute_box box = box_intersection(stamps[i].box, *bounds);
        if (box_is_empty(box))
            continue;
        struct compute_box range = grid_range(plan, box);
        for (int row = range.y0; row < range.y1; row++)
            for (int column = range.x0; column < range.x1; column++)
                add_stamp(&plan->pieces[row * grid.x1 + column], part_in(plan, box, column, row), (int32_t)i);
    }

    plan->stamps = stamps;
    plan->stamp_count = count;
    plan->boxes = bounds;
    plan->box_count = 1;
    plan->piece_count = 0;
    for (size_t i = 0; i < slots; i++)
        if (plan->pieces[i].end_stamp > 0)
            plan->pieces[plan->piece_count++] = plan->pieces[i];
}

void plan_free(struct plan *plan)
{
    free(plan->pieces);
}
