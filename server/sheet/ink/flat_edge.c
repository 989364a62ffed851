#include "sheet/ink/flat_edge.h"

#include "sheet/ink/maths.h"

static const float LEAST_LEAN = 0.15f; // the direction of a smaller lean is mostly jitter
static const float MOST_TURN = 0.15f;  // in one segment; more would leave steps at the brush's corners
static const float TURN_RADII = 0.5f;  // how far the edge lags behind a stroke

int flat_edge_pieces(const struct flat_edge *edge, struct ink_sample sample,
                     const struct stroke_segment *segment)
{
    const float ASKEW = 0.25f, SHORTEST = 2, MOST_PIECES = 4; // a sine, and pixels
    float dx = segment->to.x - segment->from.x, dy = segment->to.y - segment->from.y;
    float length = maths_length(dx, dy);
    bool turns = maths_length(sample.lean_x, sample.lean_y) < LEAST_LEAN &&
                 fabsf(edge->x * dx + edge->y * dy) > ASKEW * length;
    return turns ? (int)maths_clamp(length / SHORTEST, 1, MOST_PIECES) : 1;
}

bool flat_edge_follow(struct flat_edge *edge, struct ink_sample sample, const struct stirring *heading,
                      bool ending, struct stroke_segment *segment)
{
    float lean = maths_length(sample.lean_x, sample.lean_y);
    float length = maths_length(segment->to.x - segment->from.x, segment->to.y - segment->from.y);
    bool leans = lean >= LEAST_LEAN;
    struct flat_edge wanted = leans ? (struct flat_edge){-sample.lean_y / lean, sample.lean_x / lean}
                                    : (struct flat_edge){-heading->dir_y, heading->dir_x};
    if (edge->x == 0 && edge->y == 0) {
        *edge = wanted.x == 0 && wanted.y == 0 && ending ? (struct flat_edge){1, 0} : wanted;
    } else {
        float way = edge->x * wanted.x + edge->y * wanted.y < 0 ? -1 : 1; // an edge has no front or back
        float turn = way * (edge->x * wanted.y - edge->y * wanted.x);
        turn *= leans ? 1 : maths_unit(length / (TURN_RADII * segment->to.radius));
        turn = maths_clamp(turn, -MOST_TURN, MOST_TURN);
        struct flat_edge turned = {edge->x - turn * edge->y, edge->y + turn * edge->x};
        float size = maths_length(turned.x, turned.y);
        *edge = (struct flat_edge){turned.x / size, turned.y / size};
    }
    segment->edge_x = edge->x;
    segment->edge_y = edge->y;
    return edge->x != 0 || edge->y != 0;
}
