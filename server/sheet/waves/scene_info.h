// What a scene is for: its title, a line on what to look for, and the sliders that matter in it.
#pragma once

#include "sheet/waves/grammar.h"

enum { LESSON_MAX_SLIDERS = 3 };

// It has no padding.
struct slider {
    double values[SLIDER_KEY_COUNT]; // of the event that made it
    char label[EVENT_TEXT_SIZE];     // empty if the slot is
};

struct lesson {
    char title[EVENT_TEXT_SIZE], hint[EVENT_TEXT_SIZE];
    struct slider sliders[LESSON_MAX_SLIDERS];
};

struct wave;

// Applies a `slider` event. Refuses one that names no such key, or that could pass the key's limits.
bool lesson_put_slider(struct wave *wave, const struct event *event, struct error *error);

// Takes away the sliders of an object that is going.
void lesson_forget_object(struct lesson *lesson, int32_t id);

bool lesson_is_sound(const struct lesson *lesson);

// Adds `title`, `hint` and `sliders` to the rest of a sheet's description.
void lesson_describe(struct wave *wave, json_t *description);

// A new reference to the event that would make it.
json_t *slider_to_json(const struct slider *slider);
