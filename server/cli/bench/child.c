#include "cli/bench/child.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

static void become_server(const struct child *child, const char *const *flags, int output)
{
    const char *arguments[16] = {"inkpond", "serve", "--port", "0", "--data", child->data};
    for (int i = 6; *flags && i < COUNT_OF(arguments) - 1; i++)
        arguments[i] = *flags++;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execv("/proc/self/exe", (char **)arguments);
    _exit(EXIT_FAILURE);
}

static bool await_link(struct child *child, struct error *error)
{
    char line[512] = "it said nothing", port[8];
    while (fgets(line, sizeof line, child->output)) {
        const char *choice = strstr(line, "back end: "), *reason = strstr(line, ", because");
        if (choice && reason) {
            choice += strlen("back end: ");
            snprintf(child->backend, sizeof child->backend, "%.*s", (int)(reason - choice), choice);
        }
        if (sscanf(line, "Host link: http://127.0.0.1:%7[0-9]/r/%15[^/]", port, child->code) == 2) {
            child->port = (int)strtol(port, NULL, 10);
            return true;
        }
    }
    return error_set(error, "the server did not start: %s", line);
}

bool child_start(struct child *child, const char *const *flags, struct error *error)
{
    *child = (struct child){0};
    snprintf(child->data, sizeof child->data, "%s/inkpond-bench-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    int ends[2];
    if (!mkdtemp(child->data) || pipe(ends) != 0)
        return error_set(error, "cannot prepare %s: %s", child->data, strerror(errno));
    child->pid = fork();
    if (child->pid == 0)
        become_server(child, flags, ends[1]);
    close(ends[1]);
    child->output = fdopen(ends[0], "r");
    return await_link(child, error);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void child_stop(struct child *child)
{
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    if (child->output)
        fclose(child->output);
    nftw(child->data, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}
