// The entry point, which picks a command.
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/command.h"
#include "cli/desktop_programs.h"

static const char HELP[] = "inkpond: a shared canvas of wet ink and waves\n"
                           "\n"
                           "  inkpond serve    run the server, and print a link to a room\n"
                           "  inkpond links    print the owner's link and the host links again\n"
                           "  inkpond replay   play a log into a picture, a video, fields and a hash\n"
                           "  inkpond export   get logs and pictures out of a data folder\n"
                           "  inkpond bench    measure what this machine holds\n"
                           "  inkpond check    compare the GPU with the CPU, and print a report\n"
                           "\n"
                           "Each takes --help. inkpond --version prints the version.\n"
                           "On a desktop, inkpond alone runs the server and opens your room in a browser.\n"
                           "It then takes the options of serve, such as --lan.\n";

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} COMMANDS[] = {
    {"serve", serve_main},   {"links", links_main}, {"replay", replay_main},
    {"export", export_main}, {"bench", bench_main}, {"check", check_main},
};

// The pages advise options such as --lan, which a teacher will put straight after the program's name.
static bool is_option_of_serve(const char *word)
{
    return strncmp(word, "--", 2) == 0 && strcmp(word, "--help") != 0 && strcmp(word, "--version") != 0;
}

int main(int argc, char **argv)
{
    if (sodium_init() < 0)
        return command_fail(EXIT_FAILURE, "cannot start libsodium");
    if ((argc == 1 || is_option_of_serve(argv[1])) && desktop_is_present())
        return desktop_main(argc, argv);
    if (argc < 2) {
        fputs(HELP, stderr);
        return EXIT_BAD_INPUT;
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return COMMANDS[i].run(argc - 1, argv + 1);

    command_next_option(2, argv, (const struct option[]){COMMAND_OPTIONS, {0}}, HELP);
    return command_fail(EXIT_BAD_INPUT, "unknown command \"%s\" (--help lists them)", argv[1]);
}
