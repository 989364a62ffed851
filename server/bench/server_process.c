#include "bench/server_process.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_int stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

// Those that are ignored, as under nohup, stay so.
static void handle_stop_signals(void (*handler)(int))
{
    for (int i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (signal(STOP_SIGNALS[i], handler) == SIG_IGN)
            signal(STOP_SIGNALS[i], SIG_IGN);
}

bool server_process_interrupted(void)
{
    return stop_signal != 0;
}

// A host's own settings must not reach it: they might open it to the network.
static void clear_settings(void)
{
    for (char **variable = environ; *variable;) {
        char name[128];
        if (strncmp(*variable, "INKPOND_", strlen("INKPOND_")) == 0 &&
            sscanf(*variable, "%127[^=]", name) == 1 && getenv(name))
            unsetenv(name);
        else
            variable++;
    }
}

static void exec_server(const struct server_process *process, const struct backend_options *options,
                        int output)
{
    char threads[16];
    snprintf(threads, sizeof threads, "%d", options->threads);
    const char *arguments[15] = {
        "inkpond",         "serve",       "--port",    "0",
        "--data",          process->data, "--backend", BACKEND_NAMES[options->backend],
        "--address-share", "100"};
    const char **next = arguments + 10;
    if (options->threads)
        *next++ = "--threads", *next++ = threads;
    if (options->simd)
        *next++ = "--simd", *next = options->simd;
    clear_settings();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execv("/proc/self/exe", (char **)arguments);
    _exit(EXIT_FAILURE);
}

// A server whose log nobody read would stop when the pipe filled.
static void *drain(void *argument)
{
    for (char line[512]; fgets(line, sizeof line, argument);)
        ;
    return NULL;
}

static bool await_link(struct server_process *process, struct error *error)
{
    char line[512] = "it said nothing", port[8];
    while (fgets(line, sizeof line, process->output)) {
        const char *choice = strstr(line, "back end: "), *reason = strstr(line, ", because");
        if (choice && reason) {
            choice += strlen("back end: ");
            snprintf(process->backend, sizeof process->backend, "%.*s", (int)(reason - choice), choice);
        }
        if (sscanf(line, "Host link: http://127.0.0.1:%7[0-9]/r/%15[^/]/#host=%63s", port, process->code,
                   process->host_key) == 3)
            process->port = (int)strtol(port, NULL, 10);
        if (sscanf(line, "Owner's link%*[^#]#key=%63s", process->owner_key) == 1)
            return true;
    }
    return error_set(error, "the server did not start: %s", line);
}

bool server_process_start(struct server_process *process, const struct backend_options *options,
                          struct error *error)
{
    *process = (struct server_process){0};
    snprintf(process->data, sizeof process->data, "%s/inkpond-bench-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    handle_stop_signals(note_signal);
    if (!mkdtemp(process->data))
        return error_set(error, "cannot prepare %s: %s", process->data, strerror(errno));
    return server_process_resume(process, options, error);
}

bool server_process_resume(struct server_process *process, const struct backend_options *options,
                           struct error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    process->pid = fork();
    if (process->pid == 0)
        exec_server(process, options, ends[1]);
    close(ends[1]);
    process->output = fdopen(ends[0], "r");
    process->draining = await_link(process, error);
    if (process->draining && pthread_create(&process->drainer, NULL, drain, process->output) != 0)
        abort();
    return process->draining;
}

double server_process_resident_bytes(const struct server_process *process)
{
    char path[64], line[128];
    snprintf(path, sizeof path, "/proc/%d/smaps_rollup", process->pid);
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    double kilobytes = 0;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, "Pss:", strlen("Pss:")) == 0)
            kilobytes = strtod(line + strlen("Pss:"), NULL);
    fclose(file);
    return kilobytes * 1024;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void end_with(struct server_process *process, int signal_number)
{
    if (process->pid > 0) {
        kill(process->pid, signal_number);
        waitpid(process->pid, NULL, 0);
    }
    if (process->draining)
        pthread_join(process->drainer, NULL);
    if (process->output)
        fclose(process->output);
    process->pid = 0;
    process->draining = false;
    process->output = NULL;
}

void server_process_suspend(struct server_process *process)
{
    end_with(process, SIGTERM);
}

void server_process_stop(struct server_process *process)
{
    end_with(process, SIGKILL);
    if (process->data[0])
        nftw(process->data, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    *process = (struct server_process){0};
    handle_stop_signals(SIG_DFL);
    if (stop_signal)
        raise(stop_signal);
}
