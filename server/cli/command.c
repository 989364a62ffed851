#include "cli/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int command_fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("inkpond: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

int command_next_option(int argc, char **argv, const struct option *options, const char *help)
{
    int option = getopt_long(argc, argv, ":h", options, NULL);
    switch (option) {
    case 'h':
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    case 'V':
        puts("inkpond " INKPOND_VERSION);
        exit(EXIT_SUCCESS);
    case ':':
        exit(command_fail(EXIT_BAD_INPUT, "%s needs a value", argv[optind - 1]));
    case '?':
        exit(command_fail(EXIT_BAD_INPUT, "unknown option %s (--help lists them)", argv[optind - 1]));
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
