// `inkpond check`: compares the GL back end with the CPU, times both, and prints a report.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/clock.h"
#include "base/memory.h"
#include "cli/backend_flags.h"
#include "cli/command.h"
#include "compute/trace.h"
#include "sheet/test_scene.h"
#include "sheet/workload.h"

static const char HELP[] =
    "usage: inkpond check [options]\n"
    "Plays a scene of every kind and tool on the GPU and on the CPU, and names the first\n"
    "kernel that differs. It then times both, and each kernel on the GPU. You can paste\n"
    "the report into a bug report. Without a GPU, it uses the software renderer llvmpipe.\n"
    "The exit status is 0 only if both back ends ran and agreed.\n"
    "\n"
    "  --kind NAME         compare only ink, ripple, water or quantum\n"
    "  --quick             leave out the timings of flood, ripple and quantum\n" CPU_HELP;

// For each timed scene on each back end. They keep the whole check under a minute.
static const int64_t WARM_UP_US = 500 * US_PER_MS, MEASURE_US = US_PER_S, TRACE_US = 500 * US_PER_MS;

// A back end that takes longer than this to flood 1080p is not timed at 4K, which would take four times as
// long.
static const int64_t SLOW_OPENING_US = 3 * US_PER_S;

enum { FLOOD_1080P, FLOOD_4K, RIPPLE, QUANTUM, TIMED_SCENES };
static const char *const TIMED_NAMES[TIMED_SCENES] = {"flood 1080p", "flood 4K", "ripple", "quantum"};

struct check {
    struct backend_options options;
    bool quick;
    struct compute *cpu, *gl; // `gl` is NULL if it cannot run
    bool cpu_is_slow, gl_is_slow;
    const char *kind; // the only one to compare, or NULL
    struct compute_trace tests;
    struct compute_trace timed[TIMED_SCENES];
    uint32_t traced_ticks[TIMED_SCENES];
};

// ---- Agreement

static bool compare_kind(struct check *check, const struct sheet_kind *kind)
{
    char on_cpu[SNAPSHOT_HASH_SIZE], on_gl[SNAPSHOT_HASH_SIZE], traced[SNAPSHOT_HASH_SIZE];
    struct kernel_difference *difference = &check->tests.difference;
    struct error error;
    // A trace waits after every dispatch, which would hide a fault in their ordering. So GL plays twice.
    bool played =
        test_scene_hash(kind, check->cpu, on_cpu, &error) && test_scene_hash(kind, check->gl, on_gl, &error);
    *difference = (struct kernel_difference){0};
    compute_set_trace(check->gl, &check->tests);
    played =
        played && test_scene_hash(kind, check->gl, traced, &error) && !compute_failed(check->cpu, &error);
    compute_set_trace(check->gl, NULL);

    printf("%-12s ", kind->name);
    if (!played) {
        printf("FAILED: %s\n", error.text);
    } else if (difference->kernel) {
        printf("DIFFERS first in kernel %s: target %d, cell (%d, %d) is 0x%08x on GL and 0x%08x on the CPU\n",
               difference->kernel->name, difference->target, difference->x, difference->y, difference->found,
               difference->expected);
    } else if (strcmp(on_gl, on_cpu) != 0 || strcmp(traced, on_cpu) != 0) {
        printf("DIFFERS, although each kernel agrees by itself: %s on GL, %s one dispatch at a time, and %s "
               "on the "
               "CPU\n",
               on_gl, traced, on_cpu);
    } else {
        printf("agrees, hash %s\n", on_cpu);
        return true;
    }
    return false;
}

// ---- Timings

// Prints the time of a step. On GL, it then runs some more ticks under a trace.
static bool time_scene(struct check *check, int scene, const struct workload *work, struct compute *compute)
{
    bool *is_slow = compute == check->gl ? &check->gl_is_slow : &check->cpu_is_slow;
    if (scene == FLOOD_4K && *is_slow) {
        printf(" %11s %9s %6s", "too slow", "-", "-");
        return true;
    }
    struct error error;
    int64_t start_us = clock_now_us();
    struct sheet *sheet = workload_open(work, compute, &error);
    *is_slow = clock_now_us() - start_us > SLOW_OPENING_US;
    if (!sheet) {
        printf(" FAILED: %s", error.text);
        return false;
    }
    workload_time(work, sheet, work->warm_up_ticks, WARM_UP_US);
    uint32_t start = sheet->tick;
    double step_us = workload_time(work, sheet, INT_MAX, MEASURE_US) / work->steps_per_tick;
    uint32_t end = sheet->tick;
    if (compute == check->gl) {
        compute_set_trace(compute, &check->timed[scene]);
        workload_time(work, sheet, WORKLOAD_ROUND_TICKS, TRACE_US);
        compute_set_trace(compute, NULL);
        check->traced_ticks[scene] = sheet->tick - end;
    }
    sheet_destroy(sheet);
    if (compute_failed(compute, &error)) {
        printf(" FAILED: %s", error.text);
        return false;
    }
    printf(" %11.3f %9.1f %6u", step_us / US_PER_MS, US_PER_S / step_us, end - start);
    return true;
}

static bool time_scenes(struct check *check)
{
    const struct workload works[TIMED_SCENES] = {workload_flood(1920, 1080), workload_flood(3840, 2160),
                                                 workload_ripple(), workload_quantum()};
    printf("\n%-12s %11s %9s %6s", "Scene", "CPU ms/step", "steps/s", "ticks");
    if (check->gl)
        printf(" %11s %9s %6s", "GL ms/step", "steps/s", "ticks");
    putchar('\n');
    bool timed = true;
    for (int i = 0; i < TIMED_SCENES; i++) {
        printf("%-12s", TIMED_NAMES[i]);
        timed &= time_scene(check, i, &works[i], check->cpu) &&
                 (!check->gl || time_scene(check, i, &works[i], check->gl));
        putchar('\n');
    }
    return timed;
}

static void print_kernel_times(const struct check *check)
{
    const double NS_PER_US = 1000;
    int scenes = check->quick ? 0 : TIMED_SCENES;
    printf("\nMicroseconds on GL, for one dispatch in the test scenes%s\n%-28s %10s %9s",
           check->quick ? "" : " and for one tick of the others", "Kernel", "dispatches", "tests");
    for (int i = 0; i < scenes; i++)
        printf(" %11s", TIMED_NAMES[i]);
    putchar('\n');
    for (int k = 0; k < check->tests.kernel_count; k++) {
        const struct kernel_time *tested = &check->tests.times[k];
        printf("%-28s %10lld %9.1f", tested->kernel->name, (long long)tested->dispatches,
               (double)tested->gpu_ns / NS_PER_US / (double)tested->dispatches);
        for (int i = 0; i < scenes; i++) {
            const struct kernel_time *time = trace_find(&check->timed[i], tested->kernel);
            if (time)
                printf(" %11.1f", (double)time->gpu_ns / NS_PER_US / check->traced_ticks[i]);
            else
                printf(" %11s", "-");
        }
        putchar('\n');
    }
}

// ---- The command

static bool report(struct check *check)
{
    struct utsname system = {0};
    struct error error;
    uname(&system);
    printf("inkpond %s on %s %s, %s\n%s\n", INKPOND_VERSION, system.sysname, system.release, system.machine,
           compute_describe(check->cpu));
    check->gl = compute_create(&(struct compute_options){COMPUTE_GL, .allow_software_gl = true}, &error);
    if (check->gl)
        printf("%s\nDriver: %s\n\n", compute_describe(check->gl), compute_describe_driver(check->gl));
    else
        printf("GL cannot run: %s\n", error.text);

    bool passed = check->gl != NULL;
    for (const struct sheet_kind *const *kind = SHEET_KINDS; *kind && check->gl; kind++)
        if (!check->kind || strcmp(check->kind, (*kind)->name) == 0)
            passed &= compare_kind(check, *kind);
    if (!check->quick)
        passed &= time_scenes(check);
    if (check->gl)
        print_kernel_times(check);
    printf("\nThe check %s.\n", passed ? "passed" : "FAILED");
    compute_destroy(check->gl);
    return passed;
}

static const char *kind_named(const char *name)
{
    for (const struct sheet_kind *const *kind = SHEET_KINDS; *kind; kind++)
        if (strcmp(name, (*kind)->name) == 0)
            return name;
    exit(command_fail(EXIT_BAD_INPUT, "there is no kind of sheet \"%s\"", name));
}

static void take_option(void *context, int option)
{
    struct check *check = context;
    if (option == 'q')
        check->quick = true;
    else if (option == 'k')
        check->kind = kind_named(optarg);
    else
        backend_take_option(&check->options, option);
}

int check_main(int argc, char **argv)
{
    static const struct option OPTIONS[] = {COMMAND_OPTIONS,
                                            CPU_OPTIONS,
                                            {"quick", no_argument, NULL, 'q'},
                                            {"kind", required_argument, NULL, 'k'},
                                            {0}};
    struct check check = {0};
    struct error error;
    command_read_flags(argc, argv, OPTIONS, HELP, take_option, &check);
    check.cpu = check.tests.reference = compute_create(
        &(struct compute_options){COMPUTE_CPU, .threads = check.options.threads, .simd = check.options.simd},
        &error);
    if (!check.cpu)
        return command_fail(EXIT_FAILURE, "%s", error.text);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that a driver that crashes leaves the report so far
    bool passed = report(&check);
    compute_destroy(check.cpu);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
