// Runs presets for a lesson's length, and checks again and again that each still shows what it is for.
//
//   wave_soak [MINUTES [PRESET...]]     45 simulated minutes of every preset by default
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "check.h"
#include "sheet/waves/files/scene_file.h"
#include "sheet/waves/presets/preset.h"

enum { TICKS_PER_MINUTE = 60 * TICKS_PER_S, FIRST_CHECK_TICK = 30 * TICKS_PER_S, MINUTES_BETWEEN_CHECKS = 5 };

static const struct preset_check *find_check(const char *preset)
{
    const struct preset_check *const tables[] = {WATER_CHECKS, QUANTUM_CHECKS, RIPPLE_CHECKS};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const struct preset_check *check = tables[i]; check->preset; check++)
            if (strcmp(check->preset, preset) == 0)
                return check;
    return NULL;
}

static double total_of(struct check_run *run, const char *field)
{
    const float *values = check_read_field(run, field);
    double total = 0;
    for (int i = 0; i < run->width * run->height; i++)
        total += values[i];
    return total;
}

// Whatever its figures, a field must not grow or fade, and its mean level must not drift.
static void check_steadiness(struct check_run *run, const struct preset_check *check, double *first_energy)
{
    bool is_quantum = wave_has_particle(run->sheet->state);
    double energy = total_of(run, is_quantum ? "density" : "intensity");
    if (*first_energy == 0)
        *first_energy = energy;
    check_expect(run, "log of energy over the first", log(energy / *first_energy), 0,
                 log(check->unsteadiness));
    if (!is_quantum)
        check_expect(run, "level over rms", total_of(run, "height") / sqrt(energy * run->width * run->height),
                     0, 0.25);
}

static int soak(struct sheet *sheet, const struct preset_check *check, double minutes)
{
    const struct wave *wave = sheet->state;
    struct check_run run = {sheet, &wave->state, sheet->spec.width, sheet->spec.height, 0};
    int64_t start_us = clock_thread_us();
    double first_energy = 0;
    uint32_t last = (uint32_t)(minutes * TICKS_PER_MINUTE), due = FIRST_CHECK_TICK;
    for (uint32_t round = 1; round == 1 || sheet->tick < last; round++) {
        sheet_advance(sheet, due > sheet->tick ? due : sheet->tick);
        printf("%s at %.1f min", check->preset, (double)sheet->tick / TICKS_PER_MINUTE);
        check->measure(&run);
        check_steadiness(&run, check, &first_energy);
        printf("\n");
        due = round * MINUTES_BETWEEN_CHECKS * TICKS_PER_MINUTE;
        due = due < last ? due : last;
    }
    printf("%s %s after %.1f min, at %.2f ms of processor time a tick\n", check->preset,
           run.failures ? "FAILED" : "passed", (double)sheet->tick / TICKS_PER_MINUTE,
           (double)(clock_thread_us() - start_us) / US_PER_MS / sheet->tick);
    return run.failures;
}

static bool soak_preset(struct compute *compute, const char *name, double minutes)
{
    const struct asset *preset = preset_find(name);
    const struct preset_check *check = find_check(name);
    struct error error = {.text = "there is no such preset, or it has no check"};
    struct scene_file scene;
    struct sheet *sheet = NULL;
    if (preset && check && scene_file_read_preset(preset, &scene, &error)) {
        sheet = scene_file_open(&scene, compute, &error);
        scene_file_free(&scene);
    }
    if (!sheet) {
        printf("%s FAILED: %s\n", name, error.text);
        return false;
    }
    int failures = soak(sheet, check, minutes);
    sheet_destroy(sheet);
    return failures == 0;
}

int main(int argc, char **argv)
{
    double minutes = argc > 1 ? strtod(argv[1], NULL) : 45;
    struct error error = {.text = "usage: wave_soak [MINUTES [PRESET...]], with 0.5 to 10000 minutes"};
    struct compute *compute = minutes >= 0.5 && minutes <= 10000
                                  ? compute_create(&(struct compute_options){.threads = 1}, &error)
                                  : NULL;
    if (!compute) {
        fprintf(stderr, "%s\n", error.text);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    int failed = 0;
    for (int i = 2; i < argc; i++)
        failed += !soak_preset(compute, argv[i], minutes);
    for (const struct asset *preset = PRESETS; argc <= 2 && preset->name; preset++) {
        struct preset_name name = preset_name(preset);
        failed += !soak_preset(compute, name.text, minutes);
    }
    printf("%d failed\n", failed);
    compute_destroy(compute);
    return failed > 0;
}
