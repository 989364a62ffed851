#include "room/demo.h"

#include <assert.h>
#include <stdlib.h>

#include "base/asset.h"
#include "base/memory.h"
#include "sheet/playback.h"

extern const struct asset DEMO_LOGS[];

struct demo {
    struct playback playback;
    struct sheet_spec spec;
    uint32_t first_tick;
    struct event next;
    bool over;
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

bool demo_suits(const struct sheet_spec *spec)
{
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
    demo->over = item != LOG_EVENT;
}

struct demo *demo_create(const struct sheet_spec *spec, uint32_t first_tick)
{
    struct demo *demo = open_log();
    assert(spec->kind == demo->spec.kind);
    demo->first_tick = first_tick;
    read_ahead(demo);
    return demo;
}

void demo_destroy(struct demo *demo)
{
    if (demo)
        fclose(demo->playback.reader.file);
    free(demo);
}

bool demo_next(struct demo *demo, uint32_t tick, struct event *event)
{
    if (demo->over || demo->next.tick > tick - demo->first_tick)
        return false;
    *event = demo->next;
    read_ahead(demo);
    return true;
}

bool demo_is_over(const struct demo *demo)
{
    return demo->over;
}
