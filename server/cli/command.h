// The commands of `inkpond`, and what they share. Each takes its own name as argv[0].
#pragma once

#include <getopt.h>
#include <stdbool.h>

enum { EXIT_BAD_INPUT = 2 };

int serve_main(int argc, char **argv);
int links_main(int argc, char **argv);
int replay_main(int argc, char **argv);
int export_main(int argc, char **argv);
int bench_main(int argc, char **argv);
int check_main(int argc, char **argv);
// `inkpond` with no arguments, where there is a desktop.
int desktop_main(int argc, char **argv);

// Prints "inkpond: ..." as one line on standard error, and returns `status`.
int command_fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
// From now on command_fail also passes each line to `show`.
void command_show_failures(void (*show)(const char *line));

// The `val` of the next option, or -1 after the last. Answers --help and --version, and exits after those
// and after a mistake. The table must start with COMMAND_OPTIONS.
int command_next_option(int argc, char **argv, const struct option *options, const char *help);
#define COMMAND_OPTIONS                   \
    {"help", no_argument, NULL, 'h'},     \
    {                                     \
        "version", no_argument, NULL, 'V' \
    }

// The current option's value as a whole number. Exits if it is not one in that range.
long long command_integer(const char *option, long long min, long long max);

// Sees one option, whose value is in optarg.
typedef void command_option_fn(void *context, int option);
// Each option that is set in the environment: --public-url as INKPOND_PUBLIC_URL, and --lan as INKPOND_LAN=1.
void command_read_variables(const struct option *options, command_option_fn *take, void *context);
// Each option of a command that takes nothing else.
void command_read_flags(int argc, char **argv, const struct option *options, const char *help,
                        command_option_fn *take, void *context);

// ~/.local/share/inkpond, or its place under XDG_DATA_HOME. Exits if there is no home.
const char *command_default_data_folder(void);
#define DATA_HELP "  --data FOLDER       where rooms are kept (default ~/.local/share/inkpond)\n"
