#include "cli/backend_flags.h"

#include <stdlib.h>
#include <string.h>

#include "cli/command.h"

enum { MAX_THREADS = 64 };

static enum backend backend_named(const char *name)
{
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (strcmp(name, BACKEND_NAMES[backend]) == 0)
            return backend;
    exit(command_fail(EXIT_BAD_INPUT, "--backend takes auto, gl or cpu, not \"%s\"", name));
}

static const char *simd_named(const char *name)
{
    int count = 0;
    for (; compute_simd_name(count); count++)
        if (strcmp(name, compute_simd_name(count)) == 0)
            return name;
    exit(command_fail(EXIT_BAD_INPUT, "--simd takes a width up to %s on this processor, not \"%s\"",
                      compute_simd_name(count - 1), name));
}

void backend_take_option(struct backend_options *options, int option)
{
    if (option == 'T')
        options->threads = (int)command_integer("--threads", 1, MAX_THREADS);
    else if (option == 'S')
        options->simd = simd_named(optarg);
    else
        options->backend = backend_named(optarg);
}
