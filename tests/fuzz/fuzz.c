#include "fuzz/fuzz.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compute/compute.h"

struct compute *fuzz_compute(void)
{
    static struct compute *compute;
    if (!compute)
        compute = compute_create(&(struct compute_options){COMPUTE_CPU, .threads = 1}, &(struct error){0});
    assert(compute);
    return compute;
}

static void check_round_trip(struct sheet *sheet)
{
    struct error error;
    struct snapshot snapshot = {0};
    char saved[SNAPSHOT_HASH_SIZE], loaded[SNAPSHOT_HASH_SIZE];
    sheet_save(sheet, &snapshot);
    snapshot_hash(&snapshot, saved);
    struct sheet *twin = sheet_create(fuzz_compute(), &sheet->spec, &error);
    if (!sheet_load(twin, &snapshot, &error)) {
        fprintf(stderr, "a sheet's own state does not load: %s\n", error.text);
        abort();
    }
    sheet_hash(twin, loaded);
    assert(strcmp(saved, loaded) == 0);
    sheet_destroy(twin);
    snapshot_free(&snapshot);
}

void fuzz_exercise(struct sheet *sheet)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    if (sheet->tick < UINT32_MAX)
        sheet_advance(sheet, sheet->tick + 1);
    assert(sheet_picture(sheet).pixels);
    json_t *settings = sheet_describe(sheet);
    assert(settings);
    json_decref(settings);
    if (kind->read_instruments)
        json_decref(kind->read_instruments(sheet->state, true));
    check_round_trip(sheet);
}
