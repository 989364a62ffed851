// Creating, stepping, shading and describing a wave sheet. Its events are in events.c, and its saving in
// save.c.
#include "sheet/waves/wave.h"

#include <string.h>

#include "base/sentence.h"
#include "kernels/wave.h"

static void set_defaults(double *values, const struct event_form *form)
{
    for (int i = 0; i < form->key_count; i++)
        if (!form->keys[i].for_hosts) // anyone who shares the controls may reset a sheet
            values[i] = form->keys[i].fallback;
}

void wave_reset_settings(struct wave *wave)
{
    set_defaults(wave->state.settings, &wave->spec.kind->grammar->forms[OP_SET]);
    if (!wave_has_particle(wave))
        return;
    set_defaults(wave->state.launch, wave->physics->launch_form);
    wave->state.launch[KEY_X] = wave->spec.width / 4.0;
    wave->state.launch[KEY_Y] = wave->spec.height / 2.0;
}

void wave_init(struct wave *wave, const struct wave_physics *physics, struct compute *compute,
               const struct sheet_spec *spec)
{
    int scale = spec->kind->picture_scale ? spec->kind->picture_scale(spec) : 1;
    wave->physics = physics;
    wave->compute = compute;
    wave->spec = *spec;
    wave->image_width = scale * spec->width;
    wave->image_height = scale * spec->height;
    wave->image = compute_field_create(compute, wave->image_width, wave->image_height);
    wave->readback = compute_readback_create(wave->image);
    wave->damaged = true;
    wave->instrument_data = compute_field_create(compute, TRACE_SAMPLES, INSTRUMENT_ROWS);
    readings_init(&wave->readings, wave->instrument_data);
    wave_reset_settings(wave);
    compute_prepare(compute, wave_kernel_list);
}

void wave_free(struct wave *wave)
{
    readings_free(&wave->readings);
    original_free(&wave->original);
    compute_field_destroy(wave->instrument_data);
    compute_readback_destroy(wave->readback);
    compute_field_destroy(wave->image);
}

bool wave_check_fft_size(const struct sheet_spec *spec, struct error *error)
{
    if ((spec->width & (spec->width - 1)) == 0 && (spec->height & (spec->height - 1)) == 0)
        return true;
    return error_set_code(error, SIZE_NOT_POWER_OF_TWO, spec->kind->name, spec->kind->min_side,
                          spec->kind->max_side, spec->width, spec->height);
}

// ---- Time

static bool has_waves(const struct wave *wave)
{
    const struct scene *scene = &wave->state.scene;
    for (int i = 0; i < scene->count; i++)
        if (object_is_active(&scene->objects[i]))
            return true;
    return wave->state.disturbed || (wave->physics->is_driven && wave->physics->is_driven(wave));
}

static bool is_moving(const struct wave *wave)
{
    return (!wave->state.settings[SET_PAUSED] || wave->state.ticks_granted > 0) && has_waves(wave);
}

bool wave_at_rest(void *state)
{
    const struct wave *wave = state;
    return !is_moving(wave) && !wave->state.geometry_changed && !wave->state.ticks_granted &&
           !pointers_any_down(&wave->state.pointers);
}

static void rebuild_part(struct wave *wave)
{
    bool done = !wave->physics->rebuild || wave->physics->rebuild(wave, wave->rebuilt_parts);
    wave->rebuilt_parts = done ? 0 : wave->rebuilt_parts + 1;
    wave->state.geometry_changed = !done;
}

void wave_update_geometry(struct wave *wave)
{
    while (wave->state.geometry_changed)
        rebuild_part(wave);
}

int wave_steps_due(struct wave *wave, int per_tick)
{
    uint32_t slow = (uint32_t)wave->state.settings[SET_SLOW];
    uint32_t step_credit = wave->state.step_credit % slow + (uint32_t)per_tick;
    // A single step while paused must move the waves, even in slow motion.
    uint32_t steps = step_credit < slow && wave->state.settings[SET_PAUSED] ? 1 : step_credit / slow;
    wave->state.step_credit = step_credit % slow;
    return (int)steps;
}

static void drag_pointers(struct wave *wave, uint32_t tick)
{
    struct pointer *slots = wave->state.pointers.slots;
    for (int i = 0; i < POINTERS_MAX && wave->physics->drag; i++)
        if (slots[i].down && slots[i].tool != TOOL_MARKER)
            wave->physics->drag(wave, &slots[i], tick);
}

bool wave_step_part(void *state, uint32_t tick)
{
    struct wave *wave = state;
    if (!wave_save_part(wave)) // a step writes every cell, so it would have to copy all the rest at once
        return false;
    if (wave->state.geometry_changed) {
        rebuild_part(wave);
        return false;
    }
    if (wave->advanced_parts == 0)
        drag_pointers(wave, tick);
    if (is_moving(wave)) {
        wave->state.disturbed = true;
        if (!wave->physics->advance(wave, tick, wave->advanced_parts++))
            return false;
    }
    wave->advanced_parts = 0;
    if (wave->state.ticks_granted > 0)
        wave->state.ticks_granted--;
    wave->damaged = wave->readings.stale = true;
    wave->drawn = false;
    return true;
}

// ---- The picture, which changes everywhere or nowhere

void wave_take_damage(void *state, uint8_t *tiles)
{
    struct wave *wave = state;
    if (wave->damaged)
        memset(tiles, 1,
               (size_t)picture_tiles_along(wave->image_width) *
                   (size_t)picture_tiles_along(wave->image_height));
    wave->damaged = false;
}

void wave_shade(void *state, const uint8_t *tiles)
{
    (void)tiles;
    struct wave *wave = state;
    if (!wave->drawn) // the viewers and the track may each ask for the same tick
        wave->physics->draw(wave);
    wave->drawn = true;
    compute_readback_start(wave->readback, &(struct compute_box){0, 0, wave->image_width, wave->image_height},
                           1);
}

bool wave_collect(void *state, bool wait, struct picture *picture)
{
    struct wave *wave = state;
    struct compute_view view = {0};
    bool arrived =
        wait ? compute_readback_wait(wave->readback, &view) : compute_readback_poll(wave->readback, &view);
    *picture = (struct picture){view.words, wave->image_width, wave->image_height, (ptrdiff_t)view.stride};
    return arrived;
}

// ---- Reading the state

void wave_read(const struct wave *wave, struct compute_field *from, int margin, struct sheet_field *field)
{
    int width = wave->spec.width;
    int height = wave->spec.height;
    *field =
        (struct sheet_field){memory_new((size_t)width * (size_t)height, sizeof(float)), width, height, 1};
    compute_download(from, (struct compute_box){margin, margin, margin + width, margin + height},
                     field->values, (size_t)width);
}

json_t *wave_describe_packet(const struct wave *wave)
{
    json_t *packet = json_object();
    grammar_add_values(packet, wave->physics->launch_form, wave->state.launch);
    return packet;
}

json_t *wave_describe(void *state)
{
    struct wave *wave = state;
    const struct event_grammar *grammar = wave->spec.kind->grammar;
    json_t *description = json_object();
    grammar_add_values(description, &grammar->forms[OP_SET], wave->state.settings);
    scene_info_describe(wave, description);
    if (wave->original.lines.size > 0)
        json_object_set_new(description, "original", json_integer(wave->original.checksum));
    if (wave_has_particle(wave))
        json_object_set_new(description, "packet", wave_describe_packet(wave));
    json_t *objects = json_array();
    for (int i = 0; i < wave->state.scene.count; i++)
        json_array_append_new(objects, object_to_json(&wave->state.scene.objects[i], grammar));
    json_object_set_new(description, "objects", objects);
    return description;
}

json_t *wave_read_instruments(void *state, bool whole)
{
    return whole ? readings_whole(state) : readings_take_changes(state);
}
