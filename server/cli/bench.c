// `inkpond bench`: the list of benchmarks, and the printing of their results.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "bench/scenario.h"
#include "bench/step_rate.h"
#include "bench/term.h"
#include "cli/backend_flags.h"
#include "cli/command.h"
#include "event/json.h"

enum { MAX_SAMPLES = 100, MAX_VIEWERS = 900, MAX_PAINTERS = 90 };

static const char HELP[] =
    "usage: inkpond bench [SCENE] [options]\n"
    "Measures what this machine holds. With no scene it runs them all.\n"
    "These start a server, and play people against it over loopback sockets:\n"
    "\n"
    "  sketch              4 painters on a 1920x1080 sheet\n"
    "  class               30 painters who each see 1280x720 of it, and a projector\n"
    "  wild                30 who scribble, half of them with the largest brush\n"
    "  wild-beside         the same, and one pen in another room\n"
    "  wildest             the same again, but all with the largest brush\n"
    "  studio              30 painters on a 1280x720 sheet each, and the overview\n"
    "  term                a room that has had 40 such lessons, and one more in it\n"
    "  lecture             a ripple tank, 30 viewers and a projector\n"
    "  lecture-local       the same, with the projector on the server's machine\n"
    "  lecture-jpeg        the same, but nobody can play video\n"
    "  tanks               a lecture in eight groups with a tank each\n"
    "  audience            4 painters, and 500 viewers at 0.5 Mbit/s\n"
    "  rooms               200 idle rooms, and 5 rooms of 2 painters\n"
    "  idle                8 viewers of a dry sheet\n"
    "  presets             each wave preset in turn, for one 1920x1080 viewer\n"
    "\n"
    "These step one sheet as fast as it will go. On GL they also count each tick's\n"
    "dispatches, bytes uploaded, bindings and waits:\n"
    "\n"
    "  flood               1920x1080 of ink, all wet, under 12 circling brushes\n"
    "  tilted              the same on a tilted board\n"
    "  ripple              a 2048x2048 ripple tank\n"
    "  quantum             a 512x256 quantum sheet\n"
    "\n"
    "  --json              print one JSON object for each scene\n"
    "  --seconds N         how long to measure\n"
    "  --painters N        in place of an ink scene's own number\n"
    "  --viewers N         the same, for those who only watch\n"
    "  --events N          N times as many samples along the same strokes\n" BACKEND_HELP;

// Each has either a function of its own or a scenario.
static const struct bench {
    const char *name;
    int seconds;
    json_t *(*run)(const struct backend_options *options, int seconds, struct error *error);
    struct scenario scenario;
} BENCHES[] = {
    {"sketch", 30, .scenario = {.painters = 4}},
    {"class", 25, .scenario = {.painters = 30, .projector = true, .small_views = true}},
    {"wild", 25, .scenario = {.painters = 30, .projector = true, .broad_percent = 50}},
    {"wild-beside", 25,
     .scenario = {.painters = 30, .projector = true, .broad_percent = 50, .neighbour = true}},
    {"wildest", 25, .scenario = {.painters = 30, .projector = true, .broad_percent = 100, .neighbour = true}},
    {"studio", 25, .scenario = {.painters = 30, .projector = true, .own_sheets = true}},
    {"term", 10, .run = term_run},
    {"lecture", 20, .scenario = {.viewers = 30, .projector = true, .preset = "two-sources"}},
    {"lecture-local", 20,
     .scenario = {.viewers = 30, .projector = true, .preset = "two-sources", .pictures = PICTURES_BEST}},
    {"lecture-jpeg", 20,
     .scenario = {.viewers = 30, .projector = true, .preset = "two-sources", .pictures = PICTURES_JPEG}},
    {"tanks", 20, .scenario = {.viewers = 30, .projector = true, .preset = "two-sources", .groups = 8}},
    {"audience", 20, .scenario = {.painters = 4, .viewers = 500, .viewer_kbit = 500}},
    {"rooms", 20, .scenario = {.painters = 10, .rooms = 5, .idle_rooms = 200}},
    {"idle", 10, .scenario = {.viewers = 8}},
    {"presets", 30, .run = scenario_run_presets},
    {"flood", 10, .run = step_rate_flood},
    {"tilted", 10, .run = step_rate_tilted},
    {"ripple", 5, .run = step_rate_ripple},
    {"quantum", 5, .run = step_rate_quantum},
};

// Numbers that are 0 were not given.
struct bench_options {
    struct backend_options backend;
    bool as_json;
    int seconds, painters, viewers, samples;
};

static void print_results(json_t *results, bool as_json)
{
    struct buffer text = {0};
    const char *name;
    json_t *value;
    if (as_json) {
        json_print(results, &text);
        fwrite(text.bytes, 1, text.size, stdout);
    } else {
        json_object_foreach (results, name, value) {
            if (json_is_string(value))
                printf("%-23s %s\n", name, json_string_value(value));
            else
                printf("%-23s %g\n", name, json_number_value(value));
        }
    }
    putchar('\n');
    fflush(stdout);
    buffer_free(&text);
}

static bool run(const struct bench *bench, const struct bench_options *options, struct error *error)
{
    struct scenario scenario = bench->scenario;
    scenario.painters = options->painters && scenario.painters ? options->painters : scenario.painters;
    scenario.viewers = options->viewers ? options->viewers : scenario.viewers;
    scenario.samples = options->samples ? options->samples : 1;
    int seconds = options->seconds ? options->seconds : bench->seconds;
    json_t *found = bench->run ? bench->run(&options->backend, seconds, error)
                               : scenario_run(&scenario, &options->backend, seconds, error);
    if (!found)
        return false;
    json_t *results = json_pack("{ss}", "scene", bench->name);
    json_object_update_new(results, found);
    print_results(results, options->as_json);
    json_decref(results);
    return true;
}

// An option that was given but changes nothing in that scenario, or NULL.
static const char *find_unused_option(const struct bench *bench, const struct bench_options *options)
{
    if (bench->scenario.painters == 0 && (options->painters || options->samples))
        return options->painters ? "--painters" : "--events";
    return bench->run && options->viewers ? "--viewers" : NULL;
}

static struct bench_options read_options(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"json", no_argument, NULL, 'j'},
        {"seconds", required_argument, NULL, 's'},
        {"painters", required_argument, NULL, 'p'},
        {"viewers", required_argument, NULL, 'w'},
        {"events", required_argument, NULL, 'e'},
        {0},
    };
    struct bench_options options = {0};
    for (int option; (option = command_next_option(argc, argv, OPTIONS, HELP)) >= 0;) {
        if (option == 'j')
            options.as_json = true;
        else if (option == 's')
            options.seconds = (int)command_integer("--seconds", 1, 3600);
        else if (option == 'p')
            options.painters = (int)command_integer("--painters", 1, MAX_PAINTERS);
        else if (option == 'w')
            options.viewers = (int)command_integer("--viewers", 1, MAX_VIEWERS);
        else if (option == 'e')
            options.samples = (int)command_integer("--events", 1, MAX_SAMPLES);
        else
            backend_take_option(&options.backend, option);
    }
    return options;
}

int bench_main(int argc, char **argv)
{
    struct bench_options options = read_options(argc, argv);
    if (argc - optind > 1)
        return command_fail(EXIT_BAD_INPUT, "bench takes one scene, or none");
    const char *wanted = argv[optind];

    signal(SIGPIPE, SIG_IGN);
    bool found = false;
    for (const struct bench *bench = BENCHES; bench < BENCHES + COUNT_OF(BENCHES); bench++) {
        if (wanted && strcmp(wanted, bench->name) != 0)
            continue;
        found = true;
        const char *unused_option = wanted ? find_unused_option(bench, &options) : NULL;
        if (unused_option)
            return command_fail(EXIT_BAD_INPUT, "%s does not apply to %s", unused_option, wanted);
        struct error error;
        if (!run(bench, &options, &error))
            return command_fail(EXIT_FAILURE, "%s: %s", bench->name, error.text);
    }
    return found ? EXIT_SUCCESS
                 : command_fail(EXIT_BAD_INPUT, "there is no scene \"%s\" (--help lists them)", wanted);
}
