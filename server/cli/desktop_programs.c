#include "cli/desktop_programs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"

enum { MAX_WORDS = 6, URL_SIZE = 512 };
// A program may last as long as the browser that it has started. A failure after this long is not one of
// opening.
static const int64_t OPENING_US = 20 * US_PER_S;

// Each is followed by a URL or a text. Under WSL, xdg-open often finds no browser and does not say so.
typedef const char *const program[MAX_WORDS];
static program WSL_OPENERS[] = {{"wslview"}, {"cmd.exe", "/c", "start"}};
static program OPENERS[] = {{"xdg-open"}, {"gio", "open"}, {"sensible-browser"}};
static program DIALOGS[] = {
    {"zenity", "--error", "--no-markup", "--title=inkpond", "--text"},
    {"kdialog", "--title", "inkpond", "--error"},
    {"notify-send", "--urgency=critical", "inkpond"},
    {"xmessage", "-center"},
};

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

static bool is_wsl(void)
{
    return is_set("WSL_DISTRO_NAME");
}

bool desktop_is_present(void)
{
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_wsl();
}

// Returns its status as waitpid gives it, or -1 if it cannot be started. A browser's chatter would bury the
// links in the terminal, so nothing that it prints is kept.
static int run(program words, const char *last_word)
{
    const char *arguments[MAX_WORDS + 2] = {words[0]};
    int count = 1;
    for (; count < MAX_WORDS && words[count]; count++)
        arguments[count] = words[count];
    arguments[count] = last_word;

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        posix_spawn_file_actions_addopen(&files, descriptor, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, words[0], &files, &attributes, (char **)arguments, environ) == 0)
        TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return status;
}

// A dialog also reports failure when it is closed with Escape, so only a missing program leads on to the
// next.
void desktop_show_message(const char *text)
{
    for (int i = 0; i < COUNT_OF(DIALOGS) && run(DIALOGS[i], text) < 0; i++)
        ;
}

static bool open_with_any(program *openers, int count, const char *url)
{
    for (int i = 0; i < count; i++) {
        int64_t start_us = clock_now_us();
        if (run(openers[i], url) == 0 || clock_now_us() > start_us + OPENING_US)
            return true;
    }
    return false;
}

static void await_url_and_open(int input)
{
    char url[URL_SIZE] = "", message[2 * URL_SIZE];
    if (TEMP_FAILURE_RETRY(read(input, url, sizeof url - 1)) <= 0 ||
        (is_wsl() && open_with_any(WSL_OPENERS, COUNT_OF(WSL_OPENERS), url)) ||
        open_with_any(OPENERS, COUNT_OF(OPENERS), url))
        return;
    snprintf(message, sizeof message,
             "inkpond is running, but could not open a browser. Open this link within five minutes: %s", url);
    fprintf(stderr, "%s\n", message);
    if (!isatty(STDERR_FILENO))
        desktop_show_message(message);
}

// It forks twice, so that nobody has to wait for the opener. In a session of its own, Ctrl-C does not reach
// the browser.
bool desktop_prepare_browser(struct browser_opener *opener, struct error *error)
{
    int ends[2];
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0)
        return error_set(error, "cannot start a process for the browser: %s", strerror(errno));
    if (child == 0) {
        close(ends[1]);
        if (setsid() >= 0 && fork() == 0)
            await_url_and_open(ends[0]);
        _exit(EXIT_SUCCESS);
    }
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    close(ends[0]);
    opener->pipe = ends[1];
    return true;
}

void desktop_open_browser(struct browser_opener *opener, const char *url)
{
    dprintf(opener->pipe, "%s", url);
    close(opener->pipe);
}
