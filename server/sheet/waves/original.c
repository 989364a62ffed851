#include "sheet/waves/original.h"

#include <string.h>

#include "base/sentence.h"
#include "sheet/waves/wave.h"

enum { MAX_BYTES = 2 << 20 }; // enough for the longest scene file, with `tick` and `who` on every line
static const char PLANE[] = "original";

// FNV-1a.
static uint32_t checksum_of(const struct buffer *lines)
{
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < lines->size; i++)
        sum = (uint32_t)((uint64_t)(sum ^ lines->bytes[i]) * 16777619U);
    return sum;
}

void original_free(struct original *original)
{
    buffer_free(&original->lines);
    buffer_free(&original->draft);
    *original = (struct original){0};
}

static void drop_draft(struct original *original)
{
    struct buffer draft = buffer_take(&original->draft);
    buffer_free(&draft);
    original->drafting = false;
}

void original_note(struct original *original, const struct event_grammar *grammar, const struct event *event)
{
    if (original->reverting)
        return;
    if (event->op == OP_RESET) {
        original_free(original);
        original->drafting = true;
        original->draft_tick = event->tick;
    } else if (!original->drafting || event->tick != original->draft_tick ||
               original->draft.size > MAX_BYTES) {
        drop_draft(original);
    } else if (strcmp(grammar->forms[event->op].op, "bookmark") == 0) {
        original->lines = buffer_take(&original->draft);
        original->checksum = checksum_of(&original->lines);
        original->drafting = false;
    } else {
        struct event timeless = *event;
        timeless.tick = 0;
        event_print(grammar, &timeless, &original->draft);
    }
}

// The sheet took each line before, so it refuses one only if 128 hands are down or the keyframe was damaged.
static void apply_line(struct wave *wave, const char *line, size_t size, uint32_t tick)
{
    json_t *json = json_loadb(line, size, 0, NULL);
    uint32_t who = (uint32_t)json_integer_value(json_object_get(json, "who"));
    json_object_del(json, "tick");
    json_object_del(json, "who");
    struct event event;
    struct error error;
    if (json_is_object(json) && event_from_json(wave->spec.kind->grammar, json, &event, &error)) {
        event.tick = tick;
        event.who = who;
        wave_apply(wave, &event, &error);
    }
    json_decref(json);
}

bool original_revert(struct wave *wave, uint32_t tick, struct error *error)
{
    struct original *original = &wave->original;
    if (original->lines.size == 0 || original->reverting)
        return error_set_code(error, NO_ORIGINAL_SCENE);
    double before[EVENT_MAX_KEYS];
    memcpy(before, wave->state.settings, sizeof before);

    original->reverting = true;
    wave_apply(wave, &(struct event){.tick = tick, .op = OP_RESET}, error);
    const char *line = (const char *)original->lines.bytes, *end = line + original->lines.size;
    for (const char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1)
        apply_line(wave, line, (size_t)(stop - line), tick);
    original->reverting = false;

    // Whoever shares the controls may revert, so what only hosts can set stays as it is.
    const struct event_form *set = &wave->spec.kind->grammar->forms[OP_SET];
    for (int i = 0; i < set->key_count; i++)
        if (set->keys[i].for_hosts)
            wave->state.settings[i] = before[i];
    return true;
}

void original_save(const struct original *original, struct snapshot *snapshot)
{
    if (original->lines.size > 0)
        memcpy(snapshot_add(snapshot, PLANE, original->lines.size), original->lines.bytes,
               original->lines.size);
}

bool original_load(struct original *original, const struct snapshot *snapshot, struct error *error)
{
    original_free(original);
    const struct snapshot_plane *plane = snapshot_find(snapshot, PLANE);
    if (!plane || plane->size == 0)
        return true;
    if (plane->size > MAX_BYTES)
        return error_set(error, "the saved plane \"%s\" has %zu bytes, and a sheet holds %d", PLANE,
                         plane->size, MAX_BYTES);
    buffer_append(&original->lines, plane->bytes, plane->size);
    original->checksum = checksum_of(&original->lines);
    return true;
}
