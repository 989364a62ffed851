#include "sheet/backend_choice.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "sheet/test_scene.h"
#include "sheet/workload.h"

// The timed sheet is a pupil's own. All of its brushes have started by the last tick.
enum { TIMED_WIDTH = 1280, TIMED_HEIGHT = 720, TIMED_TICKS = 4 * WORKLOAD_ROUND_TICKS };
static const int64_t TIMED_LIMIT_US = 500 * US_PER_MS;

const char *const BACKEND_NAMES[BACKEND_COUNT] = {"auto", "gl", "cpu"};

static bool agrees(struct compute *gl, struct compute *cpu, const struct sheet_kind *only_kind,
                   struct error *why)
{
    for (const struct sheet_kind *const *kind = SHEET_KINDS; *kind; kind++) {
        char on_gl[SNAPSHOT_HASH_SIZE], on_cpu[SNAPSHOT_HASH_SIZE];
        if (only_kind && *kind != only_kind)
            continue;
        if (!test_scene_hash(*kind, gl, on_gl, why) || !test_scene_hash(*kind, cpu, on_cpu, why))
            return false;
        if (strcmp(on_gl, on_cpu) != 0)
            return error_set(why, "%s disagrees with the CPU on the %s test scene (inkpond check says where)",
                             compute_describe(gl), (*kind)->name);
    }
    return true;
}

static bool time_tick(const struct workload *work, struct compute *compute, double *tick_ms,
                      struct error *error)
{
    struct sheet *sheet = workload_open(work, compute, error);
    if (!sheet)
        return false;
    *tick_ms = workload_time(work, sheet, TIMED_TICKS, TIMED_LIMIT_US) / US_PER_MS;
    sheet_destroy(sheet);
    return !compute_failed(compute, error);
}

bool backend_is_faster(const struct workload *work, struct compute *candidate, struct compute *rival,
                       struct error *why)
{
    double candidate_ms, rival_ms;
    if (!time_tick(work, candidate, &candidate_ms, why) || !time_tick(work, rival, &rival_ms, why))
        return false;
    error_set(why, "a tick of a test sheet takes %.2f ms on %s and %.2f ms on %s", candidate_ms,
              compute_describe(candidate), rival_ms, compute_describe(rival));
    return candidate_ms < rival_ms;
}

static bool prefers_gl(struct compute *gl, struct compute *cpu, const struct backend_options *options,
                       struct error *why)
{
    struct workload flood = workload_flood(TIMED_WIDTH, TIMED_HEIGHT);
    if (!agrees(gl, cpu, options->only_kind, why))
        return false;
    if (options->backend == BACKEND_GL)
        error_set(why, "--backend gl was given");
    else if (!backend_is_faster(&flood, gl, cpu, why))
        return false;
    error_set(why, "%s, and it agrees with the CPU on the test scenes", why->text);
    return true;
}

// NULL, with the reason, if GL cannot or should not be used.
static struct compute *open_gl(struct compute *cpu, const struct backend_options *options, struct error *why)
{
    struct compute_options gl_options = {COMPUTE_GL, .allow_software_gl = options->backend == BACKEND_GL};
    struct compute *gl = compute_create(&gl_options, why);
    if (!gl || !prefers_gl(gl, cpu, options, why)) {
        compute_destroy(gl);
        return NULL;
    }
    const char *fault = getenv("INKPOND_GL_FAULT");
    if (!fault)
        return gl;
    compute_destroy(gl); // so that the checks do not count towards the fault
    gl_options.dispatches_until_fault = strtol(fault, NULL, 10);
    return compute_create(&gl_options, why);
}

struct compute *backend_open(const struct backend_options *options, struct error *why)
{
    struct compute *cpu = compute_create(
        &(struct compute_options){.backend = COMPUTE_CPU, .threads = options->threads, .simd = options->simd},
        why);
    if (!cpu)
        return NULL;
    if (options->backend == BACKEND_CPU) {
        error_set(why, "--backend cpu was given");
        return cpu;
    }

    struct compute *gl = open_gl(cpu, options, why);
    if (!gl && options->backend == BACKEND_AUTO)
        return cpu;
    compute_destroy(cpu);
    if (!gl)
        error_set(why, "--backend gl cannot run: %s", why->text);
    return gl;
}
