#include "cli/command.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char variable[64]; // the name of the one that is being read, if any

static void (*show_failure)(const char *line);

void command_show_failures(void (*show)(const char *line))
{
    show_failure = show;
}

int command_fail(int status, const char *format, ...)
{
    char line[2 * PATH_MAX];
    int length = snprintf(line, sizeof line, "inkpond: %s%s", variable, variable[0] ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", line);
    if (show_failure)
        show_failure(line);
    return status;
}

static _Noreturn void refuse_option(const char *word)
{
    exit(command_fail(EXIT_BAD_INPUT, "unknown option %s (--help lists them)", word));
}

// getopt takes any prefix. Then `serve --room 5` would set --room-size, and a new flag could break a script.
static void require_whole_name(char **argv, const char *name)
{
    const char *word = argv[optind - 1 - (optarg == argv[optind - 1])];
    if (strcspn(word + 2, "=") != strlen(name))
        refuse_option(word);
}

int command_next_option(int argc, char **argv, const struct option *options, const char *help)
{
    int start = optind, index = -1, option = getopt_long(argc, argv, ":h", options, &index);
    if (index >= 0)
        require_whole_name(argv, options[index].name);
    switch (option) {
    case 'h':
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    case 'V':
        puts("inkpond " INKPOND_VERSION);
        exit(EXIT_SUCCESS);
    case ':':
        exit(command_fail(EXIT_BAD_INPUT, "%s needs a value", argv[optind - 1]));
    case '?': // in a word such as -port, getopt stops at the first letter
        refuse_option(argv[optind - (optind > start && argv[optind - 1][0] == '-')]);
    default:
        return option;
    }
}

long long command_integer(const char *option, long long min, long long max)
{
    char *end;
    errno = 0;
    long long value = strtoll(optarg, &end, 10);
    if (errno || end == optarg || *end || value < min || value > max)
        exit(command_fail(EXIT_BAD_INPUT, "%s takes a whole number from %lld to %lld, not \"%s\"", option,
                          min, max, optarg));
    return value;
}

static bool read_switch(void)
{
    if (strcmp(optarg, "1") != 0 && strcmp(optarg, "0") != 0)
        exit(command_fail(EXIT_BAD_INPUT, "a switch takes 1 or 0, not \"%s\"", optarg));
    return optarg[0] == '1';
}

void command_read_variables(const struct option *options, command_option_fn *take, void *context)
{
    for (const struct option *option = options; option->name; option++) {
        if (option->val == 'h' || option->val == 'V')
            continue;
        snprintf(variable, sizeof variable, "INKPOND_%s", option->name);
        for (char *c = variable; *c; c++)
            *c = (char)(*c == '-' ? '_' : toupper(*c));
        optarg = getenv(variable);
        if (optarg && optarg[0] && (option->has_arg || read_switch()))
            take(context, option->val);
    }
    variable[0] = '\0';
}

void command_read_flags(int argc, char **argv, const struct option *options, const char *help,
                        command_option_fn *take, void *context)
{
    for (int option; (option = command_next_option(argc, argv, options, help)) >= 0;)
        take(context, option);
    if (optind < argc)
        exit(command_fail(EXIT_BAD_INPUT, "%s takes only options, not \"%s\"", argv[0], argv[optind]));
}

const char *command_default_data_folder(void)
{
    static char path[PATH_MAX];
    const char *data_home = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data_home && data_home[0])
        snprintf(path, sizeof path, "%s/inkpond", data_home);
    else if (home && home[0])
        snprintf(path, sizeof path, "%s/.local/share/inkpond", home);
    else
        exit(command_fail(EXIT_BAD_INPUT, "HOME is not set, so name a folder for rooms with --data"));
    return path;
}
