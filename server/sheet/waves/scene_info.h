// The text and controls that come with a scene: its title, a hint on what to look for, and its sliders.
#pragma once

#include "sheet/waves/grammar.h"

enum { SCENE_MAX_SLIDERS = 3 };

struct slider {
    double values[SLIDER_KEY_COUNT]; // of the event that made it
    char label[EVENT_TEXT_SIZE];     // empty if the slot is
};

struct scene_info {
    char title[EVENT_TEXT_SIZE], hint[EVENT_TEXT_SIZE];
    struct slider sliders[SCENE_MAX_SLIDERS];
};

struct wave;

// Applies a `slider` event. Refuses one that names no such key, or that could pass the key's limits.
bool scene_info_put_slider(struct wave *wave, const struct event *event, struct error *error);

// Removes the sliders of an object that is being removed.
void scene_info_remove_sliders_of(struct scene_info *info, int32_t id);

bool scene_info_is_valid(const struct scene_info *info);

// Adds `title`, `hint` and `sliders` to the rest of a sheet's description.
void scene_info_describe(struct wave *wave, json_t *description);

// A new reference to the event that would make it.
json_t *slider_to_json(const struct slider *slider);
