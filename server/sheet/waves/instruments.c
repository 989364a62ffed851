#include "sheet/waves/instruments.h"

#include "kernels/wave.h"
#include "sheet/waves/exact_math.h"
#include "sheet/waves/wave.h"

static const double LONGEST_TIME = 1e15;

static int ring_of(const struct traces *traces, int32_t id)
{
    for (int ring = 0; ring < MAX_PROBES; ring++)
        if (traces->probes[ring].id == id)
            return ring;
    return -1;
}

void instruments_follow_scene(struct instruments *instruments, const struct scene *scene)
{
    struct traces *traces = &instruments->traces;
    struct traces before = *traces;
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        traces->probes[ring].id = 0;
        traces->probes[ring].kept = 0;
    }
    for (const struct object *probe = scene->objects; probe < scene->objects + scene->count; probe++) {
        int old = probe->type == OBJECT_PROBE ? ring_of(&before, probe->id) : -1;
        if (old >= 0)
            traces->probes[old] = before.probes[old];
    }
    for (const struct object *probe = scene->objects; probe < scene->objects + scene->count; probe++) {
        int vacant = ring_of(traces, 0);
        if (probe->type == OBJECT_PROBE && ring_of(traces, probe->id) < 0 && vacant >= 0)
            traces->probes[vacant].id = probe->id;
    }
}

struct sampled_line instruments_line(const struct object *line)
{
    struct phasor axis = exact_phasor(line->angle / 360.0);
    int count = line->type == OBJECT_SECTION ? SECTION_SAMPLES : SCREEN_SAMPLES;
    double spacing = (double)line->length / count;
    double back = spacing * (count - 1) / 2;
    return (struct sampled_line){{(float)(line->x - back * axis.re), (float)(line->y - back * axis.im)},
                                 {(float)(spacing * axis.re), (float)(spacing * axis.im)},
                                 count};
}

static void sample(struct wave *wave, struct compute_field *field, int margin, struct sampled_line line,
                   struct compute_box into)
{
    struct compute_pass pass = {
        &wave_kernels.sample_line,
        {field},
        {wave->instrument_data},
        {line.first.x, line.first.y, line.step.x, line.step.y, (float)(wave->spec.width - 1),
         (float)(wave->spec.height - 1), (float)margin},
    };
    compute_run(wave->compute, &pass, &into, 1);
}

void instruments_record(struct wave *wave, double elapsed, struct compute_field *field, int margin)
{
    struct instruments *instruments = &wave->state.instruments;
    struct traces *traces = &instruments->traces;
    const struct object *stopwatch = scene_first(&wave->state.scene, OBJECT_STOPWATCH);
    instruments->time += elapsed;
    if (stopwatch && stopwatch->running)
        instruments->stopwatch += elapsed;

    int column = (int)(traces->taken++ % TRACE_SAMPLES);
    instruments->sample_times[column] = instruments->time;
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        const struct object *probe = scene_find(&wave->state.scene, traces->probes[ring].id);
        if (!probe)
            continue;
        sample(wave, field, margin, (struct sampled_line){.first = {probe->x, probe->y}},
               (struct compute_box){column, ROW_TRACES + ring, column + 1, ROW_TRACES + ring + 1});
        traces->probes[ring].kept += traces->probes[ring].kept < TRACE_SAMPLES;
    }
}

static struct compute_box row_of(enum instrument_row row, int count)
{
    return (struct compute_box){0, (int32_t)row, count, (int32_t)row + 1};
}

void instruments_scan(struct wave *wave, enum object_type type, struct compute_field *field, int margin,
                      enum instrument_row row)
{
    const struct object *line = scene_first(&wave->state.scene, type);
    if (!line)
        return;
    struct sampled_line samples = instruments_line(line);
    sample(wave, field, margin, samples, row_of(row, samples.count));
}

void instruments_clear_screen(struct wave *wave)
{
    struct compute_box row = row_of(ROW_GATHERED, SCREEN_SAMPLES);
    wave->state.instruments.paced_hits = (struct paced_hits){0};
    compute_run(wave->compute, &(struct compute_pass){&wave_kernels.fill, {0}, {wave->instrument_data}, {0}},
                &row, 1);
}

void instruments_clear(struct wave *wave)
{
    instruments_clear_screen(wave);
    for (int ring = 0; ring < MAX_PROBES; ring++)
        wave->state.instruments.traces.probes[ring].kept = 0;
}

uint32_t instruments_count_samples(const struct instruments *instruments, const struct object *probe)
{
    int ring = ring_of(&instruments->traces, probe->id);
    return ring >= 0 ? instruments->traces.probes[ring].kept : 0;
}

void instruments_clear_trace(struct instruments *instruments, const struct object *probe)
{
    int ring = ring_of(&instruments->traces, probe->id);
    if (ring >= 0)
        instruments->traces.probes[ring].kept = 0;
}

static bool is_a_time(double time)
{
    return time >= 0 && time < LONGEST_TIME;
}

bool instruments_are_valid(const struct instruments *instruments)
{
    const struct traces *traces = &instruments->traces;
    for (int ring = 0; ring < MAX_PROBES; ring++)
        if (traces->probes[ring].kept > TRACE_SAMPLES || traces->probes[ring].kept > traces->taken)
            return false;
    for (int i = 0; i < TRACE_SAMPLES; i++)
        if (!is_a_time(instruments->sample_times[i]))
            return false;
    return is_a_time(instruments->time) && is_a_time(instruments->stopwatch);
}
