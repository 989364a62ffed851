#include "cli/serve.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/keys.h"
#include "base/log.h"
#include "cli/command.h"
#include "cli/links.h"
#include "features/class/hosts.h"

static const char HELP[] =
    "usage: inkpond serve [options]\n"
    "Runs the server, and prints the host's link to a room. Ctrl-C saves and stops it.\n"
    "\n"
    "  --port N            default 8080; 0 takes any that is free\n"
    "  --lan               let others on the network in (by default only this machine)\n"
    "  --listen ADDRESS    listen on this IP address\n"
    "  --public-url URL    what links start with, under a domain name, a proxy, Docker or WSL\n"
    "  --proxy ADDRESS     believe X-Forwarded-For from this IP address (default: from nobody)\n"
    "  --tls-cert FILE     serve https with this PEM certificate chain\n"
    "  --tls-key FILE      and this key\n" DATA_HELP
    "  --open              let anyone make rooms (by default only the owner)\n"
    "  --max-rooms N       default 1000\n"
    "  --keep-days N       delete rooms that nobody has used for this long (default: never)\n"
    "  --keep-free MB      refuse new rooms and uploads with less disk left (default 200)\n"
    "  --room-size MB      pause painting in a room that takes this much disk (default 10000)\n"
    "  --memory MB         refuse what would need more memory (default: most of the machine's or cgroup's)\n"
    "  --address-share N   the percentage of all connections that one address may hold (default 75)\n"
    "  --idle SECONDS      for how long an empty room stays in memory (default 120)\n"
    "  --sheet-idle SECONDS  the same, for a dry sheet that nobody watches (default 30)\n"
    "  --node LETTER       the first letter of new codes, for one server of several (default "
    "A)\n" BACKEND_HELP "\n"
    "Each is also a variable, which a flag overrides: INKPOND_PUBLIC_URL=URL, INKPOND_LAN=1.\n";

static const struct option OPTIONS[] = {
    COMMAND_OPTIONS,
    BACKEND_OPTIONS,
    {"port", required_argument, NULL, 'p'},
    {"lan", no_argument, NULL, 'L'},
    {"listen", required_argument, NULL, 'l'},
    {"public-url", required_argument, NULL, 'u'},
    {"proxy", required_argument, NULL, 'x'},
    {"tls-cert", required_argument, NULL, 'c'},
    {"tls-key", required_argument, NULL, 'k'},
    {"data", required_argument, NULL, 'd'},
    {"open", no_argument, NULL, 'o'},
    {"max-rooms", required_argument, NULL, 'm'},
    {"keep-days", required_argument, NULL, 'K'},
    {"keep-free", required_argument, NULL, 'F'},
    {"room-size", required_argument, NULL, 'R'},
    {"memory", required_argument, NULL, 'M'},
    {"address-share", required_argument, NULL, 'A'},
    {"idle", required_argument, NULL, 'i'},
    {"sheet-idle", required_argument, NULL, 'I'},
    {"node", required_argument, NULL, 'n'},
    {0},
};

enum { MAX_ROOMS = 100000, MAX_IDLE_S = 7 * 24 * 3600, BYTES_PER_MB = 1000000 };

static const char *read_address(const char *option)
{
    struct in6_addr address;
    if (strcmp(optarg, "localhost") == 0)
        return "127.0.0.1";
    if (inet_pton(AF_INET, optarg, &address) != 1 && inet_pton(AF_INET6, optarg, &address) != 1)
        exit(command_fail(EXIT_BAD_INPUT, "%s takes an IP address, not \"%s\"", option, optarg));
    return optarg;
}

static void take_address(struct serve *serve, int option)
{
    if (serve->address_option && serve->address_option != option)
        exit(command_fail(EXIT_BAD_INPUT, "give --lan or --listen, not both"));
    serve->address_option = option;
    serve->listening.address = option == 'L' ? LAN_ADDRESS : read_address("--listen");
}

static char read_node(void)
{
    char letter = (char)toupper((unsigned char)optarg[0]);
    if (strlen(optarg) != 1 || !strchr(KEYS_CODE_LETTERS, letter))
        exit(command_fail(EXIT_BAD_INPUT, "--node takes one of %s, not \"%s\"", KEYS_CODE_LETTERS, optarg));
    return letter;
}

static void take_option(void *context, int option)
{
    struct serve *serve = context;
    serve->address_is_chosen |=
        option == 'L' || option == 'l' || option == 'x' || (option == 'u' && optarg[0]);
    serve->port_is_chosen |= option == 'p';
    if (option == 'p')
        serve->listening.port = (int)command_integer("--port", 0, UINT16_MAX);
    else if (option == 'L' || option == 'l')
        take_address(serve, option);
    else if (option == 'u')
        links_take_public_url(serve->options.public_address.public_url);
    else if (option == 'x')
        serve->listening.proxy = read_address("--proxy");
    else if (option == 'c')
        serve->listening.certificate = optarg;
    else if (option == 'k')
        serve->listening.key = optarg;
    else if (option == 'd')
        serve->data = optarg;
    else if (option == 'o')
        serve->options.open = true;
    else if (option == 'm')
        serve->options.max_rooms = (int)command_integer("--max-rooms", 1, MAX_ROOMS);
    else if (option == 'K')
        serve->options.keep_days = (int)command_integer("--keep-days", 0, INT_MAX);
    else if (option == 'F')
        serve->options.keep_free_bytes = command_integer("--keep-free", 0, INT_MAX) * BYTES_PER_MB;
    else if (option == 'R')
        serve->options.room_bytes = command_integer("--room-size", 1, INT_MAX) * BYTES_PER_MB;
    else if (option == 'M')
        serve->options.memory_bytes = command_integer("--memory", 1, INT_MAX) * BYTES_PER_MB;
    else if (option == 'A')
        serve->listening.share_percent = (int)command_integer("--address-share", 1, 100);
    else if (option == 'i')
        serve->options.idle_s = (int)command_integer("--idle", 1, MAX_IDLE_S);
    else if (option == 'I')
        serve->options.sheet_idle_s = (int)command_integer("--sheet-idle", 0, MAX_IDLE_S);
    else if (option == 'n')
        serve->options.node = read_node();
    else
        backend_take_option(&serve->backend, option);
}

struct serve serve_read_options(int argc, char **argv)
{
    struct serve serve = {.listening = {"127.0.0.1", 8080, .share_percent = 75},
                          .options = {.node = 'A',
                                      .max_rooms = 1000,
                                      .keep_free_bytes = 200 * BYTES_PER_MB,
                                      .room_bytes = INT64_C(10000) * BYTES_PER_MB,
                                      .idle_s = 120,
                                      .sheet_idle_s = 30}};
    command_read_variables(OPTIONS, take_option, &serve);
    serve.address_option = 0;
    command_read_flags(argc, argv, OPTIONS, HELP, take_option, &serve);
    if (!serve.listening.certificate != !serve.listening.key)
        exit(command_fail(EXIT_BAD_INPUT, "give --tls-cert and --tls-key together"));
    if (!serve.data)
        serve.data = command_default_data_folder();
    serve.options.threads = serve.backend.threads;
    serve.options.public_address.address = serve.listening.address;
    serve.options.public_address.tls = serve.listening.key != NULL;
    lan_read_names(&serve.options.public_address.own_names);
    keys_new_token(serve.options.ticket_key);
    return serve;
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

// A desktop may start its applications through systemd too.
static bool is_service(const struct serve *serve)
{
    const char *started = getenv("SYSTEMD_EXEC_PID");
    return !serve->options.from_desktop && started && strtol(started, NULL, 10) == getpid();
}

static void save_base_url(const struct serve *serve, const struct public_address *public_address)
{
    char base_url[PUBLIC_URL_SIZE];
    if (public_url_base(public_address, NULL, base_url) == REACH_OFFLINE)
        log_warning("server.offline", "this machine is on no network");
    data_dir_save_base_url(&serve->data_dir, base_url);
}

static bool open_lan(void *context, struct public_address *public_address, struct error *error)
{
    const struct serve *serve = context;
    if (!listener_widen(serve->listener, error))
        return false;
    public_address->address = LAN_ADDRESS;
    log_info("server.lan", "a host has let the class in: listening on %s, port %d", LAN_ADDRESS,
             public_address->port);
    save_base_url(serve, public_address);
    return true;
}

// The calling thread becomes the simulation's.
static bool run(struct serve *serve, struct error *error)
{
    const struct public_address *public_address = &serve->options.public_address;
    serve->options.open_lan = serve->address_is_chosen || is_service(serve) ? NULL : open_lan;
    serve->options.open_lan_context = serve;
    struct hub *hub =
        hub_open(&serve->data_dir, serve->compute, listener_sender(serve->listener), &serve->options, error);
    if (!hub)
        return false;
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, await_signal, hub) != 0)
        abort();
    listener_start(serve->listener, hub);
    log_info("server.started", "listening on %s, port %d, with rooms in %s", public_address->address,
             public_address->port, serve->data);
    save_base_url(serve, public_address);
    // A desktop keeps its applications' output in a log, which is no place for keys.
    if (!serve->options.from_desktop || isatty(STDOUT_FILENO))
        links_announce(hub_server(hub));

    bool ok = hub_run(hub, error);
    running_file_remove(serve->data);
    pthread_kill(watcher, SIGINT); // in case it still waits
    pthread_join(watcher, NULL);
    listener_stop(serve->listener);
    if (!hub_close(hub))
        return error_set(error, "the last changes could not be saved");
    log_info("server.stopped", "everything is saved");
    return ok || error_set(error, "the back end failed: %s", error->text);
}

bool serve_listen(struct serve *serve, struct error *error)
{
    serve->listener = listener_open(&serve->listening, error);
    if (serve->listener)
        serve->options.public_address.port = listener_port(serve->listener);
    return serve->listener != NULL;
}

bool serve_describe(const struct serve *serve, struct running_file *running)
{
    memcpy(running->ticket_key, serve->options.ticket_key, TOKEN_SIZE);
    return public_url_loopback(&serve->options.public_address, running->base_url) && !serve->listening.proxy;
}

bool serve_run(struct serve *serve, struct error *error)
{
    struct running_file running;
    running_file_remove(serve->data);
    if (serve_describe(serve, &running))
        running_file_write(serve->data, &running);
    if (serve->data_dir.secret_is_new)
        hosts_invalidate_keys(&serve->data_dir);
    serve->compute = backend_open(&serve->backend, error);
    if (!serve->compute)
        return false;
    log_info("backend.chosen", "back end: %s, because %s", compute_describe(serve->compute), error->text);
    bool ok = run(serve, error);
    compute_destroy(serve->compute);
    return ok;
}

void serve_prepare_process(void)
{
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL); // before any thread starts, so that all inherit it
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a file-size limit then fails a write, as a full disk does

    umask(077); // rooms hold pupils' names and the codes that let anyone in, and --data may be open to all

    // Left to itself, glibc would learn to keep blocks the size of a snapshot's planes after they are freed.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
    // Each thread's own arena would take 64 MiB of a limited address space.
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}

int serve_main(int argc, char **argv)
{
    struct serve serve = serve_read_options(argc, argv);
    serve_prepare_process();
    struct error error;
    bool ok = serve_listen(&serve, &error) && data_dir_open(&serve.data_dir, serve.data, &error);
    if (ok) {
        ok = serve_run(&serve, &error);
        data_dir_close(&serve.data_dir);
    }
    if (serve.listener)
        listener_close(serve.listener);
    return ok ? EXIT_SUCCESS : command_fail(EXIT_FAILURE, "%s", error.text);
}
