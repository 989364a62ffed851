// `inkpond` with no command, where there is a desktop: serves, unless it already does, and opens the host's
// page.
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "api/ticket.h"
#include "base/clock.h"
#include "cli/command.h"
#include "cli/desktop_programs.h"
#include "cli/serve.h"

// A browser remembers people by the server's address, so the same spare port should come up each week.
enum { SPARE_PORTS = 100 };
// For a server that has the data folder, and is just starting or still saving.
static const int64_t PATIENCE_US = 15 * US_PER_S;
static const struct timespec RETRY_GAP = {.tv_nsec = 50000000};

static void open_page(struct browser_opener *opener, const struct running_file *running)
{
    char ticket[TICKET_SIZE], url[PUBLIC_URL_SIZE + sizeof "owner#ticket=" + TICKET_SIZE];
    ticket_make(running->ticket_key, ticket);
    snprintf(url, sizeof url, "%sowner#ticket=%s", running->base_url, ticket);
    desktop_open_browser(opener, url);
}

static bool serve_and_open(struct serve *serve, struct browser_opener *opener, struct error *error)
{
    running_file_remove(serve->data); // one that a crash has left would mislead a second start
    if (!serve_listen(serve, error))
        return false;
    struct running_file running;
    bool ok = serve_describe(serve, &running) ||
              error_set(error,
                        "--listen or --proxy, or its variable, keeps this machine's browser from signing in; "
                        "leave it out, or run \"inkpond serve\"");
    if (ok) {
        open_page(opener, &running); // the browser starts while the back end is being chosen
        ok = serve_run(serve, error);
    }
    listener_close(serve->listener);
    return ok;
}

static bool start(struct serve *serve, struct browser_opener *opener, struct error *error)
{
    int64_t until_us = clock_now_us() + PATIENCE_US;
    while (!data_dir_open(&serve->data_dir, serve->data, error)) {
        struct running_file running;
        if (!serve->data_dir.is_taken || clock_now_us() > until_us)
            return false;
        if (running_file_read(serve->data, &running)) {
            printf("inkpond is already running at %s, so this only opens its page.\n", running.base_url);
            open_page(opener, &running);
            return true;
        }
        nanosleep(&RETRY_GAP, NULL);
    }
    bool ok = serve_and_open(serve, opener, error);
    data_dir_close(&serve->data_dir);
    return ok;
}

int desktop_main(int argc, char **argv)
{
    if (!isatty(STDERR_FILENO))
        command_show_failures(desktop_show_message);
    struct serve serve = serve_read_options(argc, argv);
    serve.options.from_desktop = true;
    serve.listening.spare_ports = serve.port_is_chosen ? 0 : SPARE_PORTS;
    struct browser_opener opener;
    struct error error;
    if (!desktop_prepare_browser(&opener, &error))
        return command_fail(EXIT_FAILURE, "%s", error.text);
    serve_prepare_process();
    return start(&serve, &opener, &error) ? EXIT_SUCCESS : command_fail(EXIT_FAILURE, "%s", error.text);
}
