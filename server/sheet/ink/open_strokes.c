#include "sheet/ink/hands.h"

#include <string.h>

#include "compute/box.h"
#include "sheet/ink/maths.h"

enum {
    POOL_FROM_TICKS = 15,
    POOL_UNTIL_TICKS = 165,
    // A pinch or a palm is cancelled within moments. Until then a brush also saves the wet paint that it may
    // push.
    YOUNG_TICKS = 36,
    YOUNG_MARGIN = 48, // pixels
};

static const float TICK_MS = 1000.0f / 60;

static struct ink_hand *hand_of(struct ink_hands *hands, uint32_t who)
{
    for (uint32_t i = 0; i < hands->count; i++)
        if (hands->open[i].author.who == who)
            return &hands->open[i];
    return NULL;
}

static void forget(struct ink_hands *hands, struct ink_hand *hand)
{
    struct ink_hand *last = &hands->open[--hands->count];
    memmove(hand, hand + 1, (size_t)(last - hand) * sizeof *hand);
    memset(last, 0, sizeof *last);
}

static float distance_to(const struct ink_piece *piece, float x, float y)
{
    float dx = piece->to.x - piece->from.x;
    float dy = piece->to.y - piece->from.y;
    x -= piece->from.x;
    y -= piece->from.y;
    float along = maths_unit((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6f));
    return maths_length(x - along * dx, y - along * dy);
}

// Saves the blocks that have a pixel within `margin` of a piece.
static void save_near(struct ink_history *history, struct ink_deed *deed, enum deed_layer layer,
                      const struct ink_piece *piece, float margin, uint32_t tick)
{
    const float TO_CENTRE = 0.71f * (PATCH_SIDE - 1); // of a block, from that of its farthest pixel
    float reach = fmaxf(piece->from.radius, piece->to.radius) + margin + TO_CENTRE;
    struct compute_box box =
        box_intersection(tools_box(piece, margin), medium_bounds(history->shelf.batch->medium, INK_WATER));
    if (box_is_empty(box))
        return;
    for (int row = box.y0 / PATCH_SIDE; row * PATCH_SIDE < box.y1; row++)
        for (int column = box.x0 / PATCH_SIDE; column * PATCH_SIDE < box.x1; column++)
            if (distance_to(piece, ((float)column + 0.5f) * PATCH_SIDE, ((float)row + 0.5f) * PATCH_SIDE) <=
                reach)
                history_save(history, deed, layer, (uint32_t)(row * history->shelf.columns + column), tick);
}

static void lay(struct ink_hands *hands, struct ink_hand *hand, struct ink_piece piece, uint32_t tick)
{
    struct ink_deed *deed = history_open_deed(hands->history, hand->author.who);
    if (hand->charge.tool == INK_BRUSH && tick - hand->first_tick < YOUNG_TICKS)
        save_near(hands->history, deed, DEED_AROUND, &piece, YOUNG_MARGIN, tick);
    save_near(hands->history, deed, DEED_UNDER, &piece, tools_fringe(hand->charge.tool), tick);
    tools_apply(hands->history->shelf.batch, hand->author.stroke, &hand->charge, &piece);
}

static void finish(struct ink_hands *hands, struct ink_hand *hand, uint32_t tick)
{
    if (hand->stroke.speed < 0) // a tap: its one pressure has to be believed
        lay(hands, hand, stroke_rest(&hand->stroke, 0, 0), tick);
    history_commit(hands->history, hand->author.who, tick);
    forget(hands, hand);
}

// From 0 to 1.
static float noise_of(uint32_t seed, uint32_t who, uint32_t tick)
{
    uint32_t n = seed * 0x9e3779b1U + who * 0x85ebca77U + tick * 0xc2b2ae3dU;
    n = (n ^ n >> 15) * 0x2c1b3c6dU;
    return (float)(n >> 16) / 65536;
}

void hands_down(struct ink_hands *hands, struct ink_touch touch, struct ink_choice choice)
{
    const struct ink_medium *medium = hands->history->shelf.batch->medium;
    struct ink_hand *hand = hand_of(hands, touch.who);
    if (hand || hands->count == HANDS_MOST)
        finish(hands, hand ? hand : hands->open, touch.tick);

    hands->last_serial = hands->last_serial % (HANDS_SERIAL_LIMIT - 1) + 1;
    float noise = noise_of(medium->seed, touch.who, touch.tick);
    hand = &hands->open[hands->count++];
    *hand =
        (struct ink_hand){.author = {touch.who, hands->last_serial},
                          .first_tick = touch.tick,
                          .last_tick = touch.tick,
                          .timed = touch.has_ms,
                          .charge = tools_charge(choice.tool, choice.rgb, choice.load, choice.water, noise)};
    history_begin(hands->history, hand->author, touch.tick);
    struct ink_piece dot =
        stroke_begin(&hand->stroke, choice.tool, choice.size, medium->height, touch.sample, touch.has_ms);
    lay(hands, hand, dot, touch.tick);
}

static void extend(struct ink_hands *hands, struct ink_hand *hand, struct ink_touch touch,
                   struct ink_sample sample)
{
    if (!touch.has_ms)
        sample.ms = (float)(touch.tick - hand->first_tick) * TICK_MS;
    hand->timed |= touch.has_ms;
    bool has_lingered = !hand->timed && touch.tick - hand->last_tick > POOL_FROM_TICKS;
    hand->last_tick = touch.tick;

    struct ink_piece pieces[STROKE_MAX_PIECES];
    size_t count = stroke_extend(&hand->stroke, sample, pieces);
    for (size_t i = 0; i < count; i++) {
        if (has_lingered)
            pieces[i].rest_ms = 0;
        lay(hands, hand, pieces[i], touch.tick);
    }
}

void hands_move(struct ink_hands *hands, struct ink_touch touch)
{
    struct ink_hand *hand = hand_of(hands, touch.who);
    if (!hand)
        return;
    struct ink_sample sample = touch.sample;
    if (!touch.has_pressure)
        sample.pressure = hand->stroke.last.pressure;
    extend(hands, hand, touch, sample);
}

void hands_up(struct ink_hands *hands, struct ink_touch touch)
{
    struct ink_hand *hand = hand_of(hands, touch.who);
    if (!hand)
        return;
    if (touch.has_ms) {
        struct ink_sample sample = hand->stroke.last;
        struct ink_piece piece = stroke_rest(&hand->stroke, touch.sample.ms - hand->stroke.rest_since_ms,
                                             fmaxf(touch.sample.ms - sample.ms, 0));
        if (piece.rest_ms > 0)
            lay(hands, hand, piece, touch.tick);
    }
    finish(hands, hand, touch.tick);
}

void hands_cancel(struct ink_hands *hands, uint32_t who, uint32_t tick)
{
    struct ink_hand *hand = hand_of(hands, who);
    if (!hand)
        return;
    history_cancel(hands->history, who,
                   hand->charge.tool == INK_BRUSH && tick - hand->first_tick <= 2 * YOUNG_TICKS, tick);
    forget(hands, hand);
}

static bool will_linger(const struct ink_hand *hand, uint32_t tick)
{
    return !hand->timed && tick - hand->last_tick <= POOL_UNTIL_TICKS;
}

void hands_linger(struct ink_hands *hands, uint32_t tick)
{
    for (struct ink_hand *hand = hands->open; hand < hands->open + hands->count; hand++)
        if (will_linger(hand, tick) && tick - hand->last_tick > POOL_FROM_TICKS)
            lay(hands, hand, stroke_rest(&hand->stroke, (float)(tick - hand->last_tick) * TICK_MS, TICK_MS),
                tick);
}

bool hands_at_rest(const struct ink_hands *hands, uint32_t tick)
{
    for (uint32_t i = 0; i < hands->count; i++)
        if (will_linger(&hands->open[i], tick))
            return false;
    return true;
}
