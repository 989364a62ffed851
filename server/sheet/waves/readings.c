#include "sheet/waves/readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "event/json.h"
#include "sheet/waves/outdate.h"

enum {
    GRAPH_TOP = 999,     // a graph's full scale: three digits are finer than a projector shows
    WHOLE_TRACE = 1024,  // samples: the most that one message holds for a probe
    SCREEN_INTERVAL = 3, // readings; a running mean changes slowly
    TIME_FIGURES = 10,
    SCALE_FIGURES = 5,
};
static const double FAINTEST = 1e-15; // below this a graph is flat

static const struct compute_box ALL_ROWS = {0, 0, TRACE_SAMPLES, INSTRUMENT_ROWS};

void readings_init(struct readings *readings, struct compute_field *instrument_data)
{
    readings->readback = compute_readback_create(instrument_data);
    readings->sent = json_object();
    readings->stale = true;
}

void readings_free(struct readings *readings)
{
    compute_readback_destroy(readings->readback);
    json_decref(readings->sent);
}

// ---- Fetching the instrument data

static void measure(struct wave *wave, struct instrument_status *status)
{
    const struct instruments *instruments = &wave->state.instruments;
    *status = (struct instrument_status){instruments->time, instruments->stopwatch, instruments->traces};
    wave->physics->measure(wave);
}

struct instrument_values *readings_read_now(struct wave *wave)
{
    struct instrument_values *values = memory_new(1, sizeof *values);
    measure(wave, &values->status);
    compute_download(wave->instrument_data, ALL_ROWS, values->instrument_data, TRACE_SAMPLES);
    return values;
}

static bool collect(struct readings *readings)
{
    struct compute_view view;
    if (!readings->awaited || !compute_readback_poll(readings->readback, &view))
        return false;
    readings->latest.status = readings->asked;
    for (size_t row = 0; row < INSTRUMENT_ROWS; row++)
        memcpy(readings->latest.instrument_data[row], view.words + row * view.stride,
               sizeof readings->latest.instrument_data[row]);
    readings->awaited = false;
    readings->arrived = true;
    return true;
}

// Whether `latest` is new.
static bool fetch(struct wave *wave)
{
    struct readings *readings = &wave->readings;
    bool collected = collect(readings);
    if (readings->stale && !readings->awaited) {
        measure(wave, &readings->asked);
        compute_readback_start(readings->readback, &ALL_ROWS, 1);
        readings->stale = false;
        readings->awaited = true;
    }
    return collect(readings) || collected;
}

// ---- Members

static json_t *graph_of(const float *values, int count)
{
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabsf(values[i]));
    double scale = largest < FAINTEST ? 0 : json_round_significant(largest / GRAPH_TOP, SCALE_FIGURES);
    json_t *levels = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(levels, json_integer(scale > 0 ? lround(values[i] / scale) : 0));
    return json_pack("{sf so}", "scale", scale, "values", levels);
}

static json_t *time_of(double time)
{
    return json_number(json_round_significant(time, TIME_FIGURES));
}

static json_t *trace_of(const struct wave *wave, int ring, int count)
{
    const struct instrument_values *latest = &wave->readings.latest;
    const struct traces *traces = &latest->status.traces;
    const double *times = wave->state.instruments.sample_times;
    uint64_t first = traces->taken - (uint64_t)count;
    float samples[WHOLE_TRACE];
    for (int i = 0; i < count; i++)
        samples[i] = latest->instrument_data[ROW_TRACES + ring][(first + i) % TRACE_SAMPLES];
    json_t *trace = graph_of(samples, count);
    json_object_set_new(trace, "id", json_integer(traces->probes[ring].id));
    json_object_set_new(trace, "from", time_of(times[first % TRACE_SAMPLES]));
    json_object_set_new(trace, "to", time_of(times[(traces->taken - 1) % TRACE_SAMPLES]));
    return trace;
}

static void add_traces(const struct wave *wave, uint64_t since, json_t *members)
{
    const struct traces *traces = &wave->readings.latest.status.traces;
    json_t *list = json_array();
    for (int ring = 0; ring < MAX_PROBES; ring++) {
        double count = fmin(fmin((double)(traces->taken - since), traces->probes[ring].kept), WHOLE_TRACE);
        if (count > 0)
            json_array_append_new(list, trace_of(wave, ring, (int)count));
    }
    if (json_array_size(list) > 0)
        json_object_set(members, "traces", list);
    json_decref(list);
}

// How many samples each probe still has, so that a page can drop the rest after a calm or a change of scene.
static json_t *samples_kept(const struct traces *traces)
{
    json_t *list = json_array();
    for (int ring = 0; ring < MAX_PROBES; ring++)
        if (traces->probes[ring].id != 0)
            json_array_append_new(list,
                                  json_pack("[ii]", traces->probes[ring].id, (int)traces->probes[ring].kept));
    return list;
}

static void add_moving_objects(const struct wave_state *state, json_t *members)
{
    json_t *moving = json_array();
    json_t *towed = json_array();
    for (const struct object *object = state->scene.objects;
         object < state->scene.objects + state->scene.count; object++)
        if (object->speed > 0)
            json_array_append_new(moving, point_append_json(json_pack("[i]", object->id), object->shown));
    for (const struct pointer *pointer = state->pointers.slots;
         pointer < state->pointers.slots + POINTERS_MAX; pointer++)
        if (pointer->down && pointer->tool == TOOL_BOAT_AFLOAT)
            json_array_append_new(towed, point_append_json(json_array(), pointer->trailing));
    json_object_set_new(members, "moving", moving);
    json_object_set_new(members, "towed", towed);
}

static json_t *outdated_instruments(const struct wave *wave)
{
    const struct scene *scene = &wave->state.scene;
    json_t *ids = json_array();
    for (const struct object *object = scene->objects; object < scene->objects + scene->count; object++)
        if (outdate_is_marked(wave, object))
            json_array_append_new(ids, json_integer(object->id));
    return ids;
}

const uint32_t *readings_count_hits(struct wave *wave, const struct object *screen, const float *gathered,
                                    struct detector *detector)
{
    if (screen->pace > 0)
        return wave->state.instruments.paced_hits.hits;
    detector_count(detector, wave->spec.seed, gathered, screen->hits);
    return detector->hits;
}

static json_t *hits_on(struct wave *wave, const struct object *screen)
{
    const uint32_t *hits = readings_count_hits(
        wave, screen, wave->readings.latest.instrument_data[ROW_GATHERED], &wave->readings.detector);
    json_t *counts = json_array();
    for (int i = 0; i < SCREEN_SAMPLES; i++)
        json_array_append_new(counts, json_integer(hits[i]));
    return counts;
}

static void add_total(json_t *members, const char *name, double value)
{
    json_object_set_new(members, name, json_number(round(value * 1e6) / 1e6));
}

static void add_particle(struct wave *wave, json_t *members)
{
    const struct instrument_values *latest = &wave->readings.latest;
    const struct object *screen = scene_first(&wave->state.scene, OBJECT_SCREEN);
    const float *totals = latest->instrument_data[ROW_TOTALS];
    json_object_set_new(members, "packet", wave_describe_packet(wave));
    add_total(members, "energy", wave->physics->kinetic_energy(wave) + totals[TOTAL_POTENTIAL_ENERGY]);
    add_total(members, "remaining", totals[TOTAL_REMAINING]);
    if (screen)
        json_object_set_new(members, "hits", hits_on(wave, screen));
    if (!scene_first(&wave->state.scene, OBJECT_SECTION))
        return;
    add_total(members, "transmitted", totals[TOTAL_TRANSMITTED]);
    json_object_set_new(members, "barrier", json_integer(wave->physics->last_barrier(wave)));
    json_object_set_new(members, "density", graph_of(latest->instrument_data[ROW_SECTION], SECTION_SAMPLES));
    json_object_set_new(members, "potential",
                        graph_of(latest->instrument_data[ROW_POTENTIAL], SECTION_SAMPLES));
}

// The members that replace their earlier values.
static json_t *present_members(struct wave *wave)
{
    const struct instrument_values *latest = &wave->readings.latest;
    json_t *members = json_pack("{so so}", "time", time_of(latest->status.time), "stopwatch",
                                time_of(latest->status.stopwatch));
    json_object_set_new(members, "samples", samples_kept(&latest->status.traces));
    json_object_set_new(members, "outdated", outdated_instruments(wave));
    add_moving_objects(&wave->state, members);
    if (scene_first(&wave->state.scene, OBJECT_SCREEN))
        json_object_set_new(members, "screen",
                            graph_of(latest->instrument_data[wave_screen_row(wave)], SCREEN_SAMPLES));
    if (wave_has_particle(wave))
        add_particle(wave, members);
    else if (scene_first(&wave->state.scene, OBJECT_SECTION))
        json_object_set_new(members, "height",
                            graph_of(latest->instrument_data[ROW_SECTION], SECTION_SAMPLES));
    return members;
}

// ---- Marker strokes

static bool was_sent(const struct readings *readings, const struct marker_stroke *stroke)
{
    for (int i = 0; i < MARKER_MAX_STROKES; i++)
        if (readings->sent_strokes[i][0] == stroke->number)
            return readings->sent_strokes[i][1] == (uint32_t)stroke->point_count;
    return false;
}

static json_t *marker_to_json(const struct wave *wave, bool whole)
{
    const struct marker_strokes *marker = &wave->state.marker;
    json_t *kept = json_array();
    json_t *strokes = json_array();
    for (const struct marker_stroke *stroke = marker->strokes; stroke < marker->strokes + marker->count;
         stroke++) {
        json_array_append_new(kept, json_integer(stroke->number));
        if (whole || !was_sent(&wave->readings, stroke))
            json_array_append_new(strokes, marker_stroke_to_json(stroke));
    }
    return json_pack("{so so}", "kept", kept, "strokes", strokes);
}

static void add_new_marker_strokes(struct wave *wave, json_t *members)
{
    uint32_t now[MARKER_MAX_STROKES][2] = {0};
    for (int i = 0; i < wave->state.marker.count; i++) {
        now[i][0] = wave->state.marker.strokes[i].number;
        now[i][1] = (uint32_t)wave->state.marker.strokes[i].point_count;
    }
    if (memcmp(now, wave->readings.sent_strokes, sizeof now) == 0)
        return;
    json_object_set_new(members, "marks", marker_to_json(wave, false));
    memcpy(wave->readings.sent_strokes, now, sizeof now);
}

// ---- Messages

// While the sheet runs, a screen's graph is sent only once in SCREEN_INTERVAL readings.
static void hold_back_screen(struct readings *readings, json_t *present)
{
    json_t *sent = json_object_get(readings->sent, "screen");
    bool runs = !json_equal(json_object_get(present, "time"), json_object_get(readings->sent, "time"));
    if (sent && runs && json_object_get(present, "screen") && --readings->screen_wait > 0) {
        json_object_set(present, "screen", sent);
        readings->stale = true;
    } else {
        readings->screen_wait = SCREEN_INTERVAL;
    }
}

json_t *readings_take_changes(struct wave *wave)
{
    struct readings *readings = &wave->readings;
    if (!fetch(wave))
        return NULL;
    json_t *present = present_members(wave);
    hold_back_screen(readings, present);
    json_t *changes = json_object();
    const char *name;
    json_t *value;
    json_object_foreach (present, name, value) {
        if (!json_equal(value, json_object_get(readings->sent, name)))
            json_object_set(changes, name, value);
    }
    json_decref(readings->sent);
    readings->sent = present;
    add_traces(wave, readings->sent_samples, changes);
    readings->sent_samples = readings->latest.status.traces.taken;
    add_new_marker_strokes(wave, changes);
    if (json_object_size(changes) == 0) {
        json_decref(changes);
        return NULL;
    }
    json_object_set(changes, "time", json_object_get(present, "time"));
    json_object_set_new(changes, "number", json_integer(++readings->number));
    return changes;
}

json_t *readings_whole(struct wave *wave)
{
    if (!wave->readings.arrived)
        return NULL;
    json_t *whole = json_copy(wave->readings.sent);
    add_traces(wave, 0, whole);
    json_object_set_new(whole, "marks", marker_to_json(wave, true));
    json_object_set_new(whole, "whole", json_true());
    json_object_set_new(whole, "number", json_integer(wave->readings.number));
    return whole;
}
