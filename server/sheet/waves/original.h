// The scene as it was opened, to which the op `revert` returns. It is kept as the events that set it up, so
// its drops, pulses and packets come again too. They are the events from a `reset` to a `bookmark` in the
// same tick.
#pragma once

#include "event/event.h"
#include "sheet/snapshot.h"

struct wave;

struct original {        // zeroed, there is none
    struct buffer lines; // of a log. Only these are part of the state, since no snapshot falls within a tick
    uint32_t checksum;   // of the lines
    struct buffer draft; // the events since `reset`
    uint32_t draft_tick;
    bool drafting, reverting;
};

void original_free(struct original *original);

// Sees every event that has been applied.
void original_note(struct original *original, const struct event_grammar *grammar, const struct event *event);

// Applies the op `revert`. It is refused if the sheet has no original.
bool original_revert(struct wave *wave, uint32_t tick, struct error *error);

// A sheet without an original has no plane for one.
void original_save(const struct original *original, struct snapshot *snapshot);
bool original_load(struct original *original, const struct snapshot *snapshot, struct error *error);
