#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "cli/backend.h"
#include "cli/command.h"
#include "net/lan.h"
#include "net/listener.h"

static const char HELP[] =
    "usage: inkpond serve [options]\n"
    "Runs the server, and prints the host's link to a room. Ctrl-C saves and stops it.\n"
    "\n"
    "  --port N            default 8080; 0 takes any that is free\n"
    "  --lan               let others on the network in (by default only this machine)\n"
    "  --listen ADDRESS    listen on this IP address\n"
    "  --data FOLDER       where rooms are kept (default ~/.local/share/inkpond)\n" BACKEND_HELP;

struct serve {
    int port;
    const char *address, *data;
    struct backend_wish backend;

    struct folder folder;
    struct listener *listener;
    struct compute *compute;
};

static const char *default_data_folder(void)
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

static struct serve read_options(int argc, char **argv)
{
    static const struct option options[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"port", required_argument, NULL, 'p'},
        {"lan", no_argument, NULL, 'L'},
        {"listen", required_argument, NULL, 'l'},
        {"data", required_argument, NULL, 'd'},
        {0},
    };
    struct serve serve = {.port = 8080};
    bool lan = false;
    for (int option; (option = command_next_option(argc, argv, options, HELP)) >= 0;) {
        if (option == 'p')
            serve.port = (int)command_integer("--port", 0, UINT16_MAX);
        else if (option == 'L')
            lan = true;
        else if (option == 'l')
            serve.address = strcmp(optarg, "localhost") == 0 ? "127.0.0.1" : optarg;
        else if (option == 'd')
            serve.data = optarg;
        else
            backend_take_option(&serve.backend, option);
    }
    if (optind < argc)
        exit(command_fail(EXIT_BAD_INPUT, "serve takes only options, not \"%s\"", argv[optind]));
    if (lan && serve.address)
        exit(command_fail(EXIT_BAD_INPUT, "give --lan or --listen, not both"));
    if (!serve.address)
        serve.address = lan ? "0.0.0.0" : "127.0.0.1";
    if (!serve.data)
        serve.data = default_data_folder();
    return serve;
}

static void print_links(const struct serve *serve, const struct hub *hub)
{
    char lan[INET_ADDRSTRLEN] = "127.0.0.1", code[ROOM_CODE_SIZE], key[TOKEN_SIZE], link[128];
    bool everywhere = strcmp(serve->address, "0.0.0.0") == 0 || strcmp(serve->address, "::") == 0;
    if (everywhere && !lan_address(lan))
        log_warning("server.offline", "this machine is on no network, so the links work only here");
    const char *host = everywhere ? lan : serve->address;
    hub_invitation(hub, code, key);
    snprintf(link, sizeof link, strchr(host, ':') ? "http://[%s]:%d/r/%s/" : "http://%s:%d/r/%s/", host,
             listener_port(serve->listener), code);

    printf("Host link: %s#host=%s\nPainters' link: %s\n", link, key, link);
    if (strcmp(serve->address, "127.0.0.1") == 0)
        puts("These work on this machine only. Add --lan to let others on your network in.");
    fflush(stdout);
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&signals, SIGHUP);
    return signals;
}

static void *await_signal(void *hub)
{
    sigset_t signals = stop_signals();
    int number;
    sigwait(&signals, &number);
    hub_stop(hub);
    return NULL;
}

// The calling thread becomes the simulation's.
static bool run(struct serve *serve, struct error *error)
{
    struct hub *hub = hub_open(&serve->folder, serve->compute, listener_outlet(serve->listener), error);
    if (!hub)
        return false;
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, await_signal, hub) != 0)
        abort();
    listener_start(serve->listener, hub);
    log_info("server.started", "listening on %s, port %d, with rooms in %s", serve->address,
             listener_port(serve->listener), serve->data);
    print_links(serve, hub);

    bool sound = hub_run(hub, error);
    pthread_kill(watcher, SIGINT); // in case it still waits
    pthread_join(watcher, NULL);
    listener_stop(serve->listener);
    if (!hub_close(hub))
        return error_set(error, "the last changes could not be saved");
    log_info("server.stopped", "everything is saved");
    return sound || error_set(error, "the back end failed: %s", error->text);
}

static bool run_on_backend(struct serve *serve, struct error *error)
{
    serve->compute = backend_open(&serve->backend, error);
    if (!serve->compute)
        return false;
    log_info("backend.chosen", "back end: %s, because %s", compute_describe(serve->compute), error->text);
    bool sound = run(serve, error);
    compute_destroy(serve->compute);
    return sound;
}

int serve_main(int argc, char **argv)
{
    struct serve serve = read_options(argc, argv);
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL); // before any thread starts, so that all inherit it
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a file-size limit then fails a write, as a full disk does

    // Left to itself, glibc would learn to keep blocks the size of a snapshot's planes after they are freed.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);

    struct error error;
    serve.listener = listener_open(serve.address, serve.port, &error);
    bool sound = serve.listener && folder_open(&serve.folder, serve.data, &error);
    if (sound) {
        sound = run_on_backend(&serve, &error);
        folder_close(&serve.folder);
    }
    if (serve.listener)
        listener_close(serve.listener);
    return sound ? EXIT_SUCCESS : command_fail(EXIT_FAILURE, "%s", error.text);
}
