#include "sheet/background.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sentence.h"

static const char *const NAMES[] = {[BACKGROUND_PAPER] = "paper",
                                    [BACKGROUND_WHITE] = "white",
                                    [BACKGROUND_TRANSPARENT] = "transparent",
                                    NULL};

bool background_from_name(const char *name, enum background *background, struct error *error)
{
    for (*background = BACKGROUND_PAPER; NAMES[*background]; ++*background)
        if (!name || strcmp(name, NAMES[*background]) == 0)
            return true;
    return error_set_code(error, NOT_A_WORD, "background", NAMES);
}

static bool copy_shown(struct sheet *sheet, uint32_t *pixels)
{
    const uint32_t OPAQUE = 0xff000000;
    struct picture shown = sheet_picture(sheet);
    for (int y = 0; y < shown.height; y++)
        for (int x = 0; x < shown.width; x++)
            *pixels++ = shown.pixels[y * shown.stride + x] | OPAQUE;
    return shown.pixels != NULL;
}

struct picture background_copy_picture(struct sheet *sheet, enum background background)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    int width = sheet->picture_width, height = sheet->picture_height;
    uint32_t *pixels = memory_new((size_t)width * height, sizeof *pixels);
    if (background != BACKGROUND_PAPER && kind->shade_paint
            ? kind->shade_paint(sheet->state, background, pixels)
            : copy_shown(sheet, pixels))
        return (struct picture){pixels, width, height, width};
    free(pixels);
    return (struct picture){0};
}
