#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "bench/scenario.h"
#include "bench/step_rate.h"
#include "cli/command.h"
#include "event/json.h"

enum { MOST_SAMPLES = 100, MOST_WATCHERS = 900, MOST_PAINTERS = 90 };

static const char HELP[] =
    "usage: inkpond bench [SCENE] [options]\n"
    "Measures what this machine holds. With no scene it runs them all.\n"
    "These start a server, and play people against it over loopback sockets:\n"
    "\n"
    "  sketch              4 painters on a 1920x1080 sheet\n"
    "  class               30 painters who each see 1280x720 of it, and a projector\n"
    "  studio              30 painters on a 1280x720 sheet each, and the overview\n"
    "  lecture             a ripple tank, 30 viewers and a projector\n"
    "  audience            4 painters, and 500 viewers at 0.5 Mbit/s\n"
    "  rooms               200 idle rooms, and 5 rooms of 2 painters\n"
    "  idle                8 viewers of a dry sheet\n"
    "  presets             each wave preset in turn, for one 1920x1080 viewer\n"
    "\n"
    "These step one sheet as fast as it will go:\n"
    "\n"
    "  flood               1920x1080 of ink, all wet, and stirred by 12 brushes\n"
    "  ripple              a 2048x2048 ripple tank\n"
    "  quantum             a 512x256 quantum sheet\n"
    "\n"
    "  --json              print one JSON object for each scene\n"
    "  --seconds N         how long to measure\n"
    "  --painters N        in place of an ink scene's own number\n"
    "  --viewers N         the same, for those who only watch\n"
    "  --events N          N times as many samples along the same strokes\n" BACKEND_HELP;

// Each has either a function of its own or a scene.
static const struct bench {
    const char *name;
    int seconds;
    json_t *(*run)(const struct backend_wish *wish, int seconds, struct error *error);
    struct scene scene;
} BENCHES[] = {
    {"sketch", 30, .scene = {.painters = 4}},
    {"class", 25, .scene = {.painters = 30, .projector = true, .small_views = true}},
    {"studio", 25, .scene = {.painters = 30, .projector = true, .own_sheets = true}},
    {"lecture", 20, .scene = {.watchers = 30, .projector = true, .preset = "two-sources"}},
    {"audience", 20, .scene = {.painters = 4, .watchers = 500, .watcher_kbit = 500}},
    {"rooms", 20, .scene = {.painters = 10, .rooms = 5, .idle_rooms = 200}},
    {"idle", 10, .scene = {.watchers = 8}},
    {"presets", 30, .run = scene_run_presets},
    {"flood", 10, .run = flood_run},
    {"ripple", 5, .run = ripple_run},
    {"quantum", 5, .run = quantum_run},
};

// Numbers that are 0 were not given.
struct wishes {
    struct backend_wish backend;
    bool as_json;
    int seconds, painters, watchers, samples;
};

static void print_figures(json_t *figures, bool as_json)
{
    struct buffer text = {0};
    const char *name;
    json_t *value;
    if (as_json) {
        json_print(figures, &text);
        fwrite(text.bytes, 1, text.size, stdout);
    } else {
        json_object_foreach (figures, name, value) {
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

static bool run(const struct bench *bench, const struct wishes *wishes, struct error *error)
{
    struct scene scene = bench->scene;
    scene.painters = wishes->painters && scene.painters ? wishes->painters : scene.painters;
    scene.watchers = wishes->watchers ? wishes->watchers : scene.watchers;
    scene.samples = wishes->samples ? wishes->samples : 1;
    int seconds = wishes->seconds ? wishes->seconds : bench->seconds;
    json_t *found = bench->run ? bench->run(&wishes->backend, seconds, error)
                               : scene_run(&scene, &wishes->backend, seconds, error);
    if (!found)
        return false;
    json_t *figures = json_pack("{ss}", "scene", bench->name);
    json_object_update_new(figures, found);
    print_figures(figures, wishes->as_json);
    json_decref(figures);
    return true;
}

// An option that was given but changes nothing in that scene, or NULL.
static const char *find_idle_option(const struct bench *bench, const struct wishes *wishes)
{
    if (bench->scene.painters == 0 && (wishes->painters || wishes->samples))
        return wishes->painters ? "--painters" : "--events";
    return bench->run && wishes->watchers ? "--viewers" : NULL;
}

static struct wishes read_wishes(int argc, char **argv)
{
    static const struct option options[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"json", no_argument, NULL, 'j'},
        {"seconds", required_argument, NULL, 's'},
        {"painters", required_argument, NULL, 'p'},
        {"viewers", required_argument, NULL, 'w'},
        {"events", required_argument, NULL, 'e'},
        {0},
    };
    struct wishes wishes = {0};
    for (int option; (option = command_next_option(argc, argv, options, HELP)) >= 0;) {
        if (option == 'j')
            wishes.as_json = true;
        else if (option == 's')
            wishes.seconds = (int)command_integer("--seconds", 1, 3600);
        else if (option == 'p')
            wishes.painters = (int)command_integer("--painters", 1, MOST_PAINTERS);
        else if (option == 'w')
            wishes.watchers = (int)command_integer("--viewers", 1, MOST_WATCHERS);
        else if (option == 'e')
            wishes.samples = (int)command_integer("--events", 1, MOST_SAMPLES);
        else
            backend_take_option(&wishes.backend, option);
    }
    return wishes;
}

int bench_main(int argc, char **argv)
{
    struct wishes wishes = read_wishes(argc, argv);
    if (argc - optind > 1)
        return command_fail(EXIT_BAD_INPUT, "bench takes one scene, or none");
    const char *wanted = argv[optind];

    signal(SIGPIPE, SIG_IGN);
    bool found = false;
    for (const struct bench *bench = BENCHES; bench < BENCHES + COUNT_OF(BENCHES); bench++) {
        if (wanted && strcmp(wanted, bench->name) != 0)
            continue;
        found = true;
        const char *idle_option = wanted ? find_idle_option(bench, &wishes) : NULL;
        if (idle_option)
            return command_fail(EXIT_BAD_INPUT, "%s does not apply to %s", idle_option, wanted);
        struct error error;
        if (!run(bench, &wishes, &error))
            return command_fail(EXIT_FAILURE, "%s: %s", bench->name, error.text);
    }
    return found ? EXIT_SUCCESS
                 : command_fail(EXIT_BAD_INPUT, "there is no scene \"%s\" (--help lists them)", wanted);
}
