#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/backend.h"
#include "cli/bench/scene.h"
#include "cli/command.h"
#include "event/json.h"

static const char HELP[] =
    "usage: inkpond bench [SCENE] [options]\n"
    "Starts a server, plays a scene against it over loopback sockets, and prints figures.\n"
    "With no scene it runs them all.\n"
    "\n"
    "  sketch              4 painters on a 1920x1080 sheet\n"
    "  class               30 painters who each see 1280x720 of it, and a projector\n"
    "  idle                8 viewers of a dry sheet\n"
    "\n"
    "  --json              print one JSON object for each scene\n"
    "  --seconds N         how long to measure\n" BACKEND_HELP;

// The longer ones span a checkpoint, so that its cost in time and memory counts.
static const struct scene SCENES[] = {
    {"sketch", .painters = 4, .view_width = 1920, .view_height = 1080, .seconds = 30},
    {"class", .painters = 30, .watchers = 1, .view_width = 1280, .view_height = 720, .seconds = 30},
    {"idle", .watchers = 8, .seconds = 10},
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
                printf("%-18s %s\n", name, json_string_value(value));
            else
                printf("%-18s %g\n", name, json_number_value(value));
        }
    }
    putchar('\n');
    fflush(stdout);
    buffer_free(&text);
}

int bench_main(int argc, char **argv)
{
    static const struct option options[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"json", no_argument, NULL, 'j'},
        {"seconds", required_argument, NULL, 's'},
        {0},
    };
    struct backend_wish wish = {0};
    bool as_json = false;
    int seconds = 0;
    for (int option; (option = command_next_option(argc, argv, options, HELP)) >= 0;) {
        if (option == 'j')
            as_json = true;
        else if (option == 's')
            seconds = (int)command_integer("--seconds", 1, 3600);
        else
            backend_take_option(&wish, option);
    }
    if (argc - optind > 1)
        return command_fail(EXIT_BAD_INPUT, "bench takes one scene, or none");
    const char *wanted = argv[optind];

    char threads[16];
    snprintf(threads, sizeof threads, "%d", wish.threads);
    const char *flags[7] = {"--backend", BACKEND_NAMES[wish.backend]}, **flag = flags + 2;
    if (wish.threads)
        *flag++ = "--threads", *flag++ = threads;
    if (wish.simd)
        *flag++ = "--simd", *flag++ = wish.simd;

    signal(SIGPIPE, SIG_IGN);
    bool found = false;
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        struct scene scene = SCENES[i];
        if (wanted && strcmp(wanted, scene.name) != 0)
            continue;
        found = true;
        scene.seconds = seconds ? seconds : scene.seconds;
        struct error error;
        json_t *figures = scene_run(&scene, flags, &error);
        if (!figures)
            return command_fail(EXIT_FAILURE, "%s: %s", scene.name, error.text);
        print_figures(figures, as_json);
        json_decref(figures);
    }
    return found ? EXIT_SUCCESS
                 : command_fail(EXIT_BAD_INPUT, "there is no scene \"%s\" (--help lists them)", wanted);
}
