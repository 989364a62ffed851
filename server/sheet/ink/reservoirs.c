#include "sheet/ink/reservoirs.h"

#include <string.h>

#include "compute/box.h"
#include "kernels/ink.h"
#include "sheet/ink/maths.h"

enum {
    NODES = 2, // these two are as in reservoir.glsl
    SUMS = 5,
    MEMBERS = 4,        // of a paint
    DISPATCH_MOST = 32, // exchanges
    SEGMENT_MOST = 256, // exchanges, however long the segment is
};

static const float SPACING = 0.4f;      // radii between exchanges
static const float LEAST_SPACING = 3;   // pixels
static const float FOOTPRINT = 2.27f;   // the sum of the pixels' weights, in squared radii
static const float CLEAN_BLEND = 0.15f; // these four are shares in each exchange
static const float LOADED_BLEND = 0.35f;
static const float CLEAN_TAKE = 0.25f;
static const float LOADED_TAKE = 0.32f;
static const float CLEAN_TAIL = 2.4f; // radii in which a brush lays down all but 1/e of what it carries
static const float LOADED_TAIL = 24;
static const float MIXING_TAIL = 0.8f;
static const float MIXING_TAKE = 0.25f; // as a share of LOADED_TAKE
static const float BLACK_LAG = 0.55f;   // the share of black's yellow that stays behind, at full chroma

void reservoirs_init(struct ink_reservoirs *reservoirs, struct stamp_batch *batch)
{
    struct compute *compute = batch->canvas->compute;
    reservoirs->batch = batch;
    reservoirs->held = compute_field_create(compute, MEMBERS, RESERVOIR_SLOTS);
    reservoirs->sums =
        compute_field_scratch(compute, "ink sums", batch->canvas->width, DISPATCH_MOST * NODES * SUMS);
    reservoirs->offers = compute_field_scratch(compute, "ink offers", MEMBERS * NODES, DISPATCH_MOST * NODES);
    reservoirs->gains = compute_field_scratch(compute, "ink gains", MEMBERS * NODES, DISPATCH_MOST * NODES);
}

void reservoirs_destroy(struct ink_reservoirs *reservoirs)
{
    compute_field_destroy(reservoirs->held);
    compute_field_destroy(reservoirs->sums);
    compute_field_destroy(reservoirs->offers);
    compute_field_destroy(reservoirs->gains);
}

// ---- Queueing

struct exchange_task {
    struct ink_reservoirs *reservoirs;
    struct queued_exchange exchange;
};

static bool enqueue(struct ink_tasks *tasks, void *arguments)
{
    const struct exchange_task *task = arguments;
    struct ink_reservoirs *reservoirs = task->reservoirs;
    struct queued_exchange exchange = task->exchange;
    for (const struct queued_exchange *earlier = reservoirs->queue;
         earlier < reservoirs->queue + reservoirs->count; earlier++)
        if (earlier->round >= exchange.round && (earlier->params.slot == exchange.params.slot ||
                                                 !box_is_empty(box_intersection(earlier->box, exchange.box))))
            exchange.round = earlier->round + 1;
    reservoirs->queue[reservoirs->count++] = exchange;
    int pixels = (exchange.box.x1 - exchange.box.x0) * (exchange.box.y1 - exchange.box.y0);
    reservoirs->pixels += pixels;
    tasks->budget -= pixels / TASKS_PIXELS_PER_BLOCK;
    if (reservoirs->count == QUEUED_EXCHANGES || reservoirs->pixels >= BATCH_PIXELS)
        reservoirs_run(reservoirs);
    return true;
}

// How many ordinary exchanges one stands for. Dispersion smooths what a very broad brush leaves.
static float stride_of(float radius)
{
    return 1 + maths_unit((radius - 55) / 55);
}

static struct exchange_params rates_of(const struct paint_load *load, const struct stroke_segment *segment,
                                       float radius)
{
    const struct ink_model *model = ink_model(load->model);
    float loaded = paint_load_share(load);
    // A brush with colour lifts another out of its way, until it turns back to mix the two. Thick paint takes
    // none away, so it can only make a mixture darker.
    float take =
        LOADED_TAKE * (1 - load->amount * load->amount) * maths_lerp(1, MIXING_TAKE, segment->mixing);
    float tail = maths_lerp(CLEAN_TAIL, maths_lerp(LOADED_TAIL, MIXING_TAIL, segment->mixing), loaded);
    float blends = maths_lerp(CLEAN_BLEND, LOADED_BLEND, loaded);
    float takes = maths_lerp(CLEAN_TAKE, take, loaded);
    float stride = stride_of(radius);
    float scale = model->brush.exchange * (stride - (stride - 1) * (blends + takes));
    return (struct exchange_params){.paint = colour_scaled(load->paint, INK_COUNTS),
                                    .blends = scale * blends,
                                    .takes = scale * takes,
                                    .stirs = segment->stirring * (1 - loaded),
                                    .lays = stride * SPACING / (tail * FOOTPRINT * radius * radius)};
}

void reservoirs_follow(struct ink_reservoirs *reservoirs, struct reservoir_use *use, int32_t stroke,
                       const struct paint_load *load, const struct stroke_segment *segment)
{
    const struct ink_model *model = ink_model(load->model);
    if (model->brush.exchange == 0)
        return;
    struct ink_disc from = segment->from, to = segment->to;
    float length = maths_length(to.x - from.x, to.y - from.y);
    float widest = use->widest = fmaxf(use->widest, fmaxf(from.radius, to.radius));
    float spacing =
        fmaxf(fmaxf(stride_of(widest) * SPACING * to.radius, LEAST_SPACING), length / SEGMENT_MOST);
    float first = fmaxf(spacing - use->travelled, 0);
    use->travelled += length;
    for (int i = 0; first + (float)i * spacing < length; i++) {
        float along = first + (float)i * spacing, share = along / length;
        struct ink_disc disc = {maths_lerp(from.x, to.x, share), maths_lerp(from.y, to.y, share),
                                maths_lerp(from.radius, to.radius, share)};
        use->travelled = length - along;
        struct queued_exchange exchange = {
            box_intersection(segment_box(&(struct stroke_segment){.from = disc, .to = disc}, 0),
                             canvas_bounds(reservoirs->batch->canvas, INK_WATER)),
            rates_of(load, segment, widest), 0};
        if (box_is_empty(exchange.box))
            continue;
        exchange.params.x = disc.x;
        exchange.params.y = disc.y;
        exchange.params.per_radius = 1 / disc.radius;
        exchange.params.black_lag = BLACK_LAG * reservoirs->batch->canvas->settings.chroma;
        exchange.params.stroke = (float)stroke;
        exchange.params.slot = (float)use->slot;
        exchange.params.keeps = (float)use->used;
        exchange.params.lays *= (float)use->used;
        use->used = 1;
        TASKS_ADD(&reservoirs->batch->canvas->tasks, enqueue, struct exchange_task, reservoirs, exchange);
    }
}

// ---- Running

// The stamps of one dispatch of each kernel.
struct dispatch {
    size_t count;
    struct compute_stamp columns[DISPATCH_MOST], nodes[DISPATCH_MOST], pixels[DISPATCH_MOST],
        slots[DISPATCH_MOST];
};

static struct compute_stamp stamp_of(struct compute_box box, struct exchange_params params, int from, int to)
{
    struct compute_stamp stamp = {.box = box};
    params.from = (float)from;
    params.to = (float)to;
    memcpy(stamp.params, &params, sizeof params);
    return stamp;
}

static void add_stamps(struct dispatch *dispatch, struct compute_box box, struct exchange_params params)
{
    int index = (int)dispatch->count++, row = index * NODES, slot = (int)params.slot;
    params.index = (float)index;
    dispatch->columns[index] =
        stamp_of((struct compute_box){box.x0, index, box.x1, index + 1}, params, box.y0, box.y1);
    dispatch->nodes[index] =
        stamp_of((struct compute_box){0, row, MEMBERS * NODES, row + NODES}, params, box.x0, box.x1);
    dispatch->pixels[index] = stamp_of(box, params, 0, 0);
    dispatch->slots[index] = stamp_of((struct compute_box){0, slot, MEMBERS, slot + 1}, params, 0, 0);
}

static void run_dispatch(const struct ink_reservoirs *reservoirs, struct dispatch *dispatch)
{
    struct compute *compute = reservoirs->batch->canvas->compute;
    struct compute_field **f = reservoirs->batch->canvas->fields;
    const struct compute_pass passes[] = {
        {&ink_kernels.sum_columns, {INK_WASH(f), f[INK_MARKS], f[INK_SOAKED]}, {reservoirs->sums}, {0}},
        {&ink_kernels.sum_nodes,
         {reservoirs->sums, reservoirs->held},
         {reservoirs->offers, reservoirs->gains},
         {0}},
        {&ink_kernels.exchange,
         {f[INK_WATER], f[INK_MARKS], reservoirs->offers, f[INK_SOAKED]},
         {f[INK_LOOSE_BR], f[INK_LOOSE_YB]},
         {0}},
        {&ink_kernels.fill_reservoir, {reservoirs->gains}, {reservoirs->held}, {0}},
    };
    compute_stamp(compute, &passes[0], dispatch->columns, dispatch->count);
    compute_stamp(compute, &passes[1], dispatch->nodes, dispatch->count);
    compute_stamp(compute, &passes[2], dispatch->pixels, dispatch->count);
    compute_stamp(compute, &passes[3], dispatch->slots, dispatch->count);
    dispatch->count = 0;
}

void reservoirs_run(struct ink_reservoirs *reservoirs)
{
    if (reservoirs->count > 0)
        batch_flush(reservoirs->batch);
    struct dispatch dispatch;
    dispatch.count = 0;
    for (int round = 0, left = reservoirs->count; left > 0; round++) {
        for (const struct queued_exchange *exchange = reservoirs->queue;
             exchange < reservoirs->queue + reservoirs->count; exchange++) {
            if (exchange->round != round)
                continue;
            if (dispatch.count == DISPATCH_MOST)
                run_dispatch(reservoirs, &dispatch);
            add_stamps(&dispatch, exchange->box, exchange->params);
            left--;
        }
        run_dispatch(reservoirs, &dispatch);
    }
    reservoirs->count = 0;
    reservoirs->pixels = 0;
}

// ---- Reading

bool reservoirs_is_rinsed(const struct ink_reservoirs *reservoirs, const struct reservoir_use *use)
{
    for (int i = 0; i < reservoirs->count; i++)
        if (reservoirs->queue[i].params.slot == (float)use->slot && reservoirs->queue[i].params.keeps == 0)
            return false;
    return use->used;
}

float reservoirs_share_laid(const struct paint_load *load, float radius)
{
    const float EXCHANGES = 4; // that a pixel takes part in, by weight
    return EXCHANGES / stride_of(radius) * rates_of(load, &(struct stroke_segment){0}, radius).lays;
}
