#include "room/sheet_stub.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sheet/spec.h"

struct stub_state {
    struct sheet_kind kind;
    struct compute *compute;
    struct sheet_spec smallest; // of the real kind
    json_t *settings;
};

static void destroy(void *state)
{
    json_decref(((struct stub_state *)state)->settings);
    free(state);
}

static bool at_rest(void *state)
{
    (void)state;
    return true;
}

static json_t *describe(void *state)
{
    struct stub_state *stub = state;
    if (!stub->settings) {
        struct sheet *blank = sheet_create(stub->compute, &stub->smallest, &(struct error){0});
        stub->settings = blank ? sheet_describe(blank) : json_object();
        sheet_destroy(blank);
    }
    return json_deep_copy(stub->settings);
}

struct sheet *sheet_stub_create(struct compute *compute, const struct sheet_spec *spec, uint32_t tick,
                                json_t *settings)
{
    struct stub_state *stub = memory_new(1, sizeof *stub);
    *stub = (struct stub_state){
        {.name = spec->kind->name, .destroy = destroy, .at_rest = at_rest, .describe = describe},
        compute,
        *spec,
        settings};
    stub->smallest.width = stub->smallest.height = spec->kind->min_side;

    int scale = sheet_spec_picture_scale(spec);
    struct sheet sheet = {*spec, tick, spec->width * scale, spec->height * scale, .state = stub};
    sheet.tile_count = picture_tiles_along(sheet.picture_width) * picture_tiles_along(sheet.picture_height);
    sheet.spec.kind = &stub->kind;
    return memory_copy(&sheet, sizeof sheet);
}
