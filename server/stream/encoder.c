#include "stream/encoder.h"

#include <assert.h>

#include "base/memory.h"

extern const struct encoder VIDEO_ENCODER, WHOLE_FRAME_ENCODER, CELL_ENCODER, EXACT_TILE_ENCODER;

// In order of preference. For each role, some encoder must accept any view of any feed.
static const struct encoder *const ENCODERS[] = {
    &VIDEO_ENCODER,
    &WHOLE_FRAME_ENCODER,
    &CELL_ENCODER,
    &EXACT_TILE_ENCODER,
};

bool encoder_select(struct encoder_instance *instance, enum encoder_role role, struct feed *feed,
                    const struct view *view)
{
    const struct encoder *encoder = NULL;
    for (int i = 0; i < COUNT_OF(ENCODERS) && !encoder; i++)
        if (ENCODERS[i]->role == role && ENCODERS[i]->accepts(feed, view))
            encoder = ENCODERS[i];
    assert(encoder);
    return encoder_open(instance, encoder, feed);
}

bool encoder_open(struct encoder_instance *instance, const struct encoder *encoder, struct feed *feed)
{
    if (encoder == instance->encoder)
        return false;

    encoder_close(instance);
    void *shared = feed_find_attachment(feed, encoder);
    if (!shared) {
        shared = encoder->create_shared(feed);
        feed_attach(feed, encoder, shared, encoder->destroy_shared);
    }
    *instance = (struct encoder_instance){encoder, shared,
                                          encoder->create_state ? encoder->create_state(feed) : NULL};
    return true;
}

void encoder_close(struct encoder_instance *instance)
{
    if (instance->state)
        instance->encoder->destroy_state(instance->state);
    *instance = (struct encoder_instance){0};
}
