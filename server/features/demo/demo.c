#include "features/demo/demo.h"

#include <assert.h>
#include <stdlib.h>

#include "base/asset.h"
#include "base/clock.h"
#include "base/memory.h"
#include "room/input.h"
#include "sheet/playback.h"

enum { DEMO_PERSON = 0 }; // nobody's id

extern const struct asset DEMO_LOGS[];

struct demo {
    struct playback playback;
    struct sheet_spec spec;
    struct hand *hand;
    uint32_t first_tick;
    struct event next;
    bool finished;
};

static struct demo *open_log(void)
{
    struct demo *demo = memory_new(1, sizeof *demo);
    struct error error;
    demo->playback.reader.file = fmemopen((char *)DEMO_LOGS->bytes, DEMO_LOGS->size, "r");
    bool readable = demo->playback.reader.file && playback_read_spec(&demo->playback, &demo->spec, &error);
    assert(readable);
    return demo;
}

bool demo_is_offered(const struct live_sheet *live)
{
    if (!live->fresh || live->demo)
        return false;
    const struct sheet_spec *spec = &live->record.spec;
    struct demo *demo = open_log();
    bool same =
        spec->kind == demo->spec.kind && spec->width == demo->spec.width && spec->height == demo->spec.height;
    demo_destroy(demo);
    return same;
}

static void read_ahead(struct demo *demo)
{
    struct error error;
    enum log_item item =
        log_read_event(&demo->playback.reader, demo->spec.kind->grammar, &demo->next, &error);
    assert(item != LOG_INVALID);
    demo->finished = item != LOG_EVENT;
}

void demo_start(struct room *room, struct live_sheet *live)
{
    char key[HAND_KEY_SIZE];
    snprintf(key, sizeof key, "demo on sheet %u", live->record.id);
    sheet_clock_wake(live, clock_now_us());
    struct demo *demo = live->demo = open_log();
    demo->hand = room_find_or_add_hand(room, DEMO_PERSON, key);
    demo->first_tick = live->sheet->tick;
    read_ahead(demo);
    live->status_changed = true;
}

void demo_play(struct room *room, struct live_sheet *live)
{
    struct demo *demo = live->demo;
    if (!demo || live->held)
        return;
    struct error error; // on a crowded sheet it may lose a stroke
    for (; !demo->finished && demo->next.tick <= live->sheet->tick - demo->first_tick; read_ahead(demo))
        input_apply(room, live, demo->hand, &demo->next, &error);
    if (demo->finished)
        demo_stop(room, live);
}

void demo_stop(struct room *room, struct live_sheet *live)
{
    if (!live->demo)
        return;
    input_end_stroke(room, live->demo->hand);
    demo_destroy(live->demo);
    live->demo = NULL;
    live->status_changed = true;
}

void demo_destroy(struct demo *demo)
{
    if (demo)
        fclose(demo->playback.reader.file);
    free(demo);
}
