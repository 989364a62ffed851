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

enum {
    TICKS_PER_MINUTE = 60 * TICKS_PER_S,
    FIRST_SITTING_TICK = 30 * TICKS_PER_S,
    MINUTES_BETWEEN_SITTINGS = 5
};

static const struct exam *find_exam(const char *preset)
{
    const struct exam *const tables[] = {SPECTRAL_EXAMS, RIPPLE_EXAMS};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const struct exam *exam = tables[i]; exam->preset; exam++)
            if (strcmp(exam->preset, preset) == 0)
                return exam;
    return NULL;
}

static double total_of(struct sitting *sitting, const char *field)
{
    const float *values = exam_field(sitting, field);
    double total = 0;
    for (int i = 0; i < sitting->width * sitting->height; i++)
        total += values[i];
    return total;
}

// Whatever its figures, a field must neither grow, fade nor float off.
static void check_steadiness(struct sitting *sitting, const struct exam *exam, double *first_energy)
{
    bool is_quantum = wave_has_particle(sitting->sheet->state);
    double energy = total_of(sitting, is_quantum ? "density" : "intensity");
    if (*first_energy == 0)
        *first_energy = energy;
    exam_expect(sitting, "log of energy over the first", log(energy / *first_energy), 0,
                log(exam->unsteadiness));
    if (!is_quantum)
        exam_expect(sitting, "level over rms",
                    total_of(sitting, "height") / sqrt(energy * sitting->width * sitting->height), 0, 0.25);
}

static int soak(struct sheet *sheet, const struct exam *exam, double minutes)
{
    const struct wave *wave = sheet->state;
    struct sitting sitting = {sheet, &wave->state, sheet->spec.width, sheet->spec.height, 0};
    int64_t start_us = clock_thread_us();
    double first_energy = 0;
    uint32_t last = (uint32_t)(minutes * TICKS_PER_MINUTE), due = FIRST_SITTING_TICK;
    for (uint32_t round = 1; round == 1 || sheet->tick < last; round++) {
        sheet_advance(sheet, due > sheet->tick ? due : sheet->tick);
        printf("%s at %.1f min", exam->preset, (double)sheet->tick / TICKS_PER_MINUTE);
        exam->sit(&sitting);
        check_steadiness(&sitting, exam, &first_energy);
        printf("\n");
        due = round * MINUTES_BETWEEN_SITTINGS * TICKS_PER_MINUTE;
        due = due < last ? due : last;
    }
    printf("%s %s after %.1f min, at %.2f ms of processor time a tick\n", exam->preset,
           sitting.failures ? "FAILED" : "passed", (double)sheet->tick / TICKS_PER_MINUTE,
           (double)(clock_thread_us() - start_us) / US_PER_MS / sheet->tick);
    return sitting.failures;
}

static bool soak_preset(struct compute *compute, const char *name, double minutes)
{
    const struct asset *preset = preset_find(name);
    const struct exam *exam = find_exam(name);
    struct error error = {"there is no such preset, or it has no exam"};
    struct scene_file scene;
    struct sheet *sheet = NULL;
    if (preset && exam && scene_file_read_preset(preset, &scene, &error)) {
        sheet = scene_file_open(&scene, compute, &error);
        scene_file_free(&scene);
    }
    if (!sheet) {
        printf("%s FAILED: %s\n", name, error.text);
        return false;
    }
    int failures = soak(sheet, exam, minutes);
    sheet_destroy(sheet);
    return failures == 0;
}

int main(int argc, char **argv)
{
    double minutes = argc > 1 ? strtod(argv[1], NULL) : 45;
    struct error error = {"usage: wave_soak [MINUTES [PRESET...]], with 0.5 to 10000 minutes"};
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
