#include "cli/atomic_file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};

static char interim[PATH_MAX]; // the open draft's name, where a signal handler can see it

static void remove_and_die(int number)
{
    unlink(interim);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_ending_signals(void)
{
    for (int i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (signal(ENDING_SIGNALS[i], remove_and_die) == SIG_IGN) // as under nohup
            signal(ENDING_SIGNALS[i], SIG_IGN);
}

bool draft_open(struct draft *draft, const char *path, struct error *error)
{
    struct stat present;
    if (stat(path, &present) == 0 && !S_ISREG(present.st_mode))
        return error_set(error, "cannot write %s: it is not an ordinary file", path);
    const char *slash = strrchr(path, '/');
    snprintf(interim, sizeof interim, "%.*s.inkpond-%d.part", slash ? (int)(slash + 1 - path) : 0, path,
             getpid());
    catch_ending_signals();
    *draft = (struct draft){fopen(interim, "w+bxe"), path};
    return draft->file || error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool draft_keep(struct draft *draft, struct error *error)
{
    bool kept = fflush(draft->file) == 0 && !ferror(draft->file) && rename(interim, draft->path) == 0;
    if (!kept)
        error_set(error, "cannot write %s: %s", draft->path, strerror(errno));
    draft_discard(draft);
    return kept;
}

void draft_discard(struct draft *draft)
{
    if (!draft->file)
        return;
    fclose(draft->file);
    draft->file = NULL;
    unlink(interim);
}

bool draft_make_folder(const char *path, struct error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           error_set(error, "cannot make the folder %s: %s", path, strerror(errno));
}
