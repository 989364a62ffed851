#include "base/inhibitor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"

// Returns 0, or an errno value.
static int spawn_holder(pid_t *holder, int input, int error_output)
{
    // Some desktops keep an idle timer of their own, and heed only the lock on sleep.
    char *arguments[] = {
        "systemd-inhibit", "--what=idle:sleep", "--who=inkpond", "--why=A lesson is on", "cat", NULL,
    };
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, error_output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, error_output, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    int failure = posix_spawnp(holder, arguments[0], &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static void close_files(struct inhibitor *inhibitor)
{
    if (inhibitor->input >= 0)
        close(inhibitor->input);
    if (inhibitor->error_output >= 0)
        close(inhibitor->error_output);
    inhibitor->holder = 0;
}

static void give_up(struct inhibitor *inhibitor, const char *cause)
{
    log_info("sleep.allowed", "this computer may sleep during a lesson (systemd-inhibit: %.*s)",
             (int)strcspn(cause, "\n"), cause);
    close_files(inhibitor);
    inhibitor->refused = true;
}

static void take(struct inhibitor *inhibitor)
{
    int ends[2] = {-1, -1};
    inhibitor->error_output = memfd_create("systemd-inhibit", MFD_CLOEXEC);
    bool connected = inhibitor->error_output >= 0 && pipe2(ends, O_CLOEXEC) == 0;
    int failure = connected ? spawn_holder(&inhibitor->holder, ends[0], inhibitor->error_output) : errno;
    inhibitor->input = ends[1];
    if (connected)
        close(ends[0]);
    if (failure)
        give_up(inhibitor, strerror(failure));
}

static void check(struct inhibitor *inhibitor)
{
    if (waitpid(inhibitor->holder, NULL, WNOHANG) == 0)
        return;
    char message[200] = "";
    bool has_message = pread(inhibitor->error_output, message, sizeof message - 1, 0) > 0;
    give_up(inhibitor, has_message ? message : "it was stopped");
}

static void release(struct inhibitor *inhibitor)
{
    kill(inhibitor->holder, SIGKILL); // it may still be waiting for the bus, and not yet reading its input
    TEMP_FAILURE_RETRY(waitpid(inhibitor->holder, NULL, 0));
    close_files(inhibitor);
}

void inhibitor_set(struct inhibitor *inhibitor, bool wanted)
{
    if (inhibitor->holder)
        check(inhibitor);
    if (inhibitor->holder && !wanted)
        release(inhibitor);
    else if (!inhibitor->holder && wanted && !inhibitor->refused)
        take(inhibitor);
}
