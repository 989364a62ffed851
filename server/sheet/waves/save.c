// A wave sheet as a snapshot: the plane "state", then one for each field.
#include <string.h>

#include "sheet/waves/wave.h"

static const char STATE_PLANE[] = "state";

_Static_assert(sizeof(struct wave_state) == (2 * EVENT_MAX_KEYS + 2) * sizeof(double) +
                                                sizeof(struct instruments) + sizeof(struct scene_info) +
                                                7 * sizeof(uint32_t) + sizeof(struct scene) +
                                                sizeof(struct pointers) + sizeof(struct marker_strokes),
               "padding would reach the hash");

static size_t cells_in(const struct wave_plane *plane)
{
    return (size_t)plane->width * (size_t)plane->height;
}

static struct compute_box box_of(const struct wave_plane *plane)
{
    return (struct compute_box){0, 0, plane->width, plane->height};
}

static int list_planes(struct wave *wave, struct wave_plane planes[WAVE_MAX_PLANES + 1])
{
    int count = wave->model->list_planes(wave, planes);
    planes[count] = (struct wave_plane){
        "dials", wave->instrument_data, TRACE_SAMPLES, INSTRUMENT_STATE_ROWS, -1e9F, 1e9F};
    return count + 1;
}

void wave_save(void *state, struct snapshot *snapshot)
{
    struct wave *wave = state;
    memcpy(snapshot_add(snapshot, STATE_PLANE, sizeof wave->state), &wave->state, sizeof wave->state);
    struct wave_plane planes[WAVE_MAX_PLANES + 1];
    int count = list_planes(wave, planes);
    for (const struct wave_plane *plane = planes; plane < planes + count; plane++) {
        void *values = snapshot_add(snapshot, plane->name, cells_in(plane) * sizeof(float));
        compute_download(plane->field, box_of(plane), values, (size_t)plane->width);
    }
}

static bool is_valid(const struct wave *wave, const struct wave_state *saved)
{
    const struct event_grammar *grammar = wave->spec.kind->grammar;
    const struct event_form *launch = wave->model->launch_form;
    if (saved->scene.count < 0 || saved->scene.count > SCENE_MAX_OBJECTS)
        return false;
    for (int i = 0; i < saved->scene.count; i++)
        if (!object_is_valid(&saved->scene.objects[i], grammar))
            return false;
    return grammar_allows_all(&grammar->forms[OP_SET], saved->settings) &&
           (!launch || grammar_allows_all(launch, saved->launch)) && saved->travelled >= 0 &&
           saved->travelled < 1e15 && saved->flight >= 0 && pointers_are_valid(&saved->pointers) &&
           marker_strokes_are_valid(&saved->marker) && scene_info_is_valid(&saved->info) &&
           instruments_are_valid(&saved->instruments);
}

static bool load_plane(const struct wave_plane *plane, const struct snapshot *snapshot, struct error *error)
{
    const float *values = snapshot_require(snapshot, plane->name, cells_in(plane) * sizeof *values, error);
    if (!values)
        return false;
    for (size_t i = 0; i < cells_in(plane); i++)
        if (!(values[i] >= plane->least && values[i] <= plane->most))
            return error_set(error, "the saved plane \"%s\" holds %g, which is out of range", plane->name,
                             values[i]);
    compute_upload(plane->field, box_of(plane), values, (size_t)plane->width);
    return true;
}

bool wave_load(void *state, const struct snapshot *snapshot, struct error *error)
{
    struct wave *wave = state;
    const struct wave_state *saved = snapshot_require(snapshot, STATE_PLANE, sizeof *saved, error);
    if (!saved)
        return false;
    if (!is_valid(wave, saved))
        return error_set(error, "the saved settings or objects are out of range");
    wave->state = *saved;
    struct wave_plane planes[WAVE_MAX_PLANES + 1];
    int count = list_planes(wave, planes);
    for (int i = 0; i < count; i++)
        if (!load_plane(&planes[i], snapshot, error))
            return false;
    return true;
}
