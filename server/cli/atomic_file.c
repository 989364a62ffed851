#include "cli/atomic_file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};

static char temporary_path[PATH_MAX]; // of the open file, where a signal handler can see it

static void remove_and_die(int number)
{
    unlink(temporary_path);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_ending_signals(void)
{
    for (int i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (signal(ENDING_SIGNALS[i], remove_and_die) == SIG_IGN) // as under nohup
            signal(ENDING_SIGNALS[i], SIG_IGN);
}

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error)
{
    struct stat present;
    if (stat(path, &present) == 0 && !S_ISREG(present.st_mode))
        return error_set(error, "cannot write %s: it is not an ordinary file", path);
    const char *slash = strrchr(path, '/');
    snprintf(temporary_path, sizeof temporary_path, "%.*s.inkpond-%d.part",
             slash ? (int)(slash + 1 - path) : 0, path, getpid());
    catch_ending_signals();
    *file = (struct atomic_file){fopen(temporary_path, "w+bxe"), path};
    return file->file || error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool atomic_file_commit(struct atomic_file *file, struct error *error)
{
    bool kept = fflush(file->file) == 0 && !ferror(file->file) && rename(temporary_path, file->path) == 0;
    if (!kept)
        error_set(error, "cannot write %s: %s", file->path, strerror(errno));
    atomic_file_discard(file);
    return kept;
}

void atomic_file_discard(struct atomic_file *file)
{
    if (!file->file)
        return;
    fclose(file->file);
    file->file = NULL;
    unlink(temporary_path);
}
