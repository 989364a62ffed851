// Whose masking fluid lies where, and rubbing it off. The fluid itself is in the pixels' marks, which name
// the stroke that laid it: see shaders/ink/paint.glsl.
#pragma once

#include "sheet/ink/undo/undo.h"

enum { MAX_MASK_STROKES = 1024 }; // the fluid of an older stroke belongs to nobody

// Saved through its table in records.c. It stays after an unmask, which may be undone.
struct mask_stroke {
    struct stroke_id id;
    struct compute_box bounds;
};

struct ink_masks {
    uint32_t count;
    struct mask_stroke all[MAX_MASK_STROKES]; // oldest first
};

// Notes that a stroke has laid fluid in a box on the sheet.
void masks_note(struct ink_masks *masks, struct stroke_id id, struct compute_box box);

// Rubs off the painter's own fluid, or everyone's, as one stroke that can be undone. The painter must have no
// open stroke.
void masks_rub_off(const struct ink_masks *masks, struct ink_undo *undo, struct stroke_id id, bool everyones,
                   uint32_t tick);
