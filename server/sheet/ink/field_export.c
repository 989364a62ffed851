#include "sheet/ink/field_export.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "compute/box.h"

enum { PIGMENT, WET, VELOCITY };

const char *const INK_EXPORTED_FIELDS[] = {
    [PIGMENT] = "pigment", [WET] = "wet", [VELOCITY] = "velocity", NULL};

// The caller frees the words.
static void *download(struct ink_canvas *canvas, enum ink_field field)
{
    struct compute_box bounds = canvas_bounds(canvas, field);
    void *words = memory_new(box_bytes(bounds), 1);
    compute_download(canvas->fields[field], bounds, words, bounds.x1);
    return words;
}

static void read_pigment(struct ink_canvas *canvas, float *values)
{
    for (int field = INK_LOOSE_BR; field <= INK_FAST_YB; field++) {
        uint32_t *words = download(canvas, field);
        bool has_body = (field - INK_LOOSE_BR) % 2;
        float *pair = values + 2 * has_body;
        for (int i = 0; i < canvas->width * canvas->height; i++, pair += 4) {
            float white = field == INK_DRIED_YB ? 0 : fmaxf((int16_t)(words[i] >> 16), 0); // see Paint
            float high = has_body ? white : words[i] >> 16;
            pair[0] += (float)(words[i] & 0xffff) / INK_COUNTS;
            pair[1] += high / INK_COUNTS;
        }
        free(words);
    }
}

static void read_velocity(struct ink_canvas *canvas, float *values, int count)
{
    for (int axis = 0; axis < 2; axis++) {
        float *speeds = download(canvas, INK_U + axis);
        for (int i = 0; i < count; i++)
            values[2 * i + axis] = speeds[i];
        free(speeds);
    }
}

void ink_export_field(void *state, int index, struct sheet_field *field)
{
    struct ink *ink = state;
    struct compute_box bounds = canvas_bounds(&ink->canvas, index == VELOCITY ? INK_U : INK_WATER);
    tasks_finish(&ink->canvas.tasks);
    batch_flush(&ink->batch);
    if (index == WET) {
        *field = (struct sheet_field){download(&ink->canvas, INK_WATER), bounds.x1, bounds.y1, 1};
        return;
    }
    int channels = index == PIGMENT ? 4 : 2;
    *field = (struct sheet_field){memory_new(box_bytes(bounds), channels), bounds.x1, bounds.y1, channels};
    if (index == PIGMENT)
        read_pigment(&ink->canvas, field->values);
    else
        read_velocity(&ink->canvas, field->values, bounds.x1 * bounds.y1);
}
