// A log, played on a sheet that is kept small and for a few ticks, so that the time goes to parsing.
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "sheet/playback.h"

enum { MOST_SIDE = 64, MOST_TICKS = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct playback playback = {.reader.file = fmemopen((void *)bytes, size, "r")};
    struct sheet_spec spec;
    struct error error;
    if (playback_read_spec(&playback, &spec, &error)) {
        spec.width = spec.width < MOST_SIDE ? spec.width : MOST_SIDE;
        spec.height = spec.height < MOST_SIDE ? spec.height : MOST_SIDE;
        struct sheet *sheet = sheet_create(fuzz_compute(), &spec, &error);
        if (sheet) {
            playback_run_within(&playback, sheet, MOST_TICKS, &error);
            fuzz_exercise(sheet);
            sheet_destroy(sheet);
        }
    }
    fclose(playback.reader.file);
    playback_free(&playback);
    return 0;
}
