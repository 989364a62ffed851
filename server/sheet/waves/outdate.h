// The event `outdate`, which tells an instrument that a change to the scene has made its reading stale.
// A live room logs one after each change that calls for it, so a replay does just what its log says.
#pragma once

#include "sheet/waves/wave.h"

// The keys `id` of some `outdate` events.
struct outdated {
    int count;
    int32_t ids[SCENE_MAX_OBJECTS + 1];
};

// What the event will outdate, if it is applied next.
struct outdated outdate_predict(struct wave *wave, const struct event *event);

bool outdate_apply(struct wave *wave, const struct event *event, struct error *error);

// Whether it is a protractor or a section whose reading belongs to an earlier scene.
bool outdate_is_marked(const struct wave *wave, const struct object *object);
