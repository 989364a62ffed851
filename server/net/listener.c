#include "net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"
#include "net/http.h"
#include "net/socket.h"

// If parcels ever overflow, every socket is closed: pages reconnect, and so miss nothing.
enum { MAX_PARCELS = 1 << 17 };
enum { MAX_HEADER_BYTES = 16384 }; // a school's domain may bring large cookies
enum { DESCRIPTORS = 4096, SPARE_DESCRIPTORS = 256, SEND_BYTES = 64 << 10 };
static const int64_t LAST_WORDS_US = 300 * US_PER_MS;
static const lws_retry_bo_t LIVENESS = {.secs_since_valid_ping = 10, .secs_since_valid_hangup = 20};

struct listener {
    struct network network;
    struct lws_context *context;
    int port;
    pthread_t thread;
    struct queue *parcels;
    pthread_mutex_t waking; // keeps the context alive while another thread wakes it
    atomic_bool woken, overflowed, stopping;
    bool time_is_up;
    lws_sorted_usec_list_t last_words;
};

static struct listener *listener_of(struct lws *wsi)
{
    return (struct listener *)network_of(wsi);
}

static void wake(struct listener *listener)
{
    pthread_mutex_lock(&listener->waking);
    if (listener->context)
        lws_cancel_service(listener->context);
    pthread_mutex_unlock(&listener->waking);
}

static void deliver(void *context, struct parcel parcel)
{
    struct listener *listener = context;
    if (!queue_push(listener->parcels, &parcel)) {
        buffer_free(&parcel.body);
        listener->overflowed = true;
    }
    if (!atomic_exchange(&listener->woken, true))
        wake(listener);
}

static void close_sockets(struct network *network, int code, const char *reason)
{
    for (int i = 0; i < MAX_LINKS; i++)
        if (network->links[i] && network->links[i]->is_socket)
            socket_close(network->links[i], code, reason);
}

static void hand_out_parcels(struct listener *listener)
{
    listener->woken = false;
    for (struct parcel parcel; queue_pop(listener->parcels, &parcel, 0);) {
        struct link *link = link_find(&listener->network, parcel.connection);
        if (!link)
            buffer_free(&parcel.body);
        else if (link->is_socket)
            socket_post(link, parcel);
        else
            http_answer(link, parcel);
    }
    if (atomic_exchange(&listener->overflowed, false))
        close_sockets(&listener->network, CLOSE_OVERLOADED, "the server has fallen behind");
}

static int dispatch(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    struct link *link = user;
    switch (reason) {
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        hand_out_parcels(listener_of(wsi));
        return 0;
    case LWS_CALLBACK_HTTP:
        return http_begin(link, wsi, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return link ? http_write(link, wsi) : 0;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_CLOSED:
        if (link)
            socket_end(link, wsi);
        return 0;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return socket_check_handshake(link, wsi);
    case LWS_CALLBACK_ESTABLISHED:
        return socket_begin(link, wsi);
    case LWS_CALLBACK_RECEIVE:
        socket_receive(link, in, size);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return socket_write(link);
    case LWS_CALLBACK_TIMER:
        socket_on_timer(link);
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "inkpond",
     .callback = dispatch,
     .per_session_data_size = sizeof(struct link),
     .tx_packet_size = SEND_BYTES},
    {0},
};

// libwebsockets does not say why it cannot listen, so the address is tried here first.
static bool try_address(const char *address, int port, bool *is_ipv6, struct error *error)
{
    char service[8];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *found, wanted = {.ai_flags = AI_NUMERICHOST | AI_PASSIVE, .ai_socktype = SOCK_STREAM};
    if (getaddrinfo(address, service, &wanted, &found) != 0)
        return error_set(error, "cannot listen on \"%s\": it is not an IP address", address);
    *is_ipv6 = found->ai_family == AF_INET6;
    int trial = socket(found->ai_family, SOCK_STREAM, 0);
    bool bound = trial >= 0 && setsockopt(trial, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                 bind(trial, found->ai_addr, found->ai_addrlen) == 0;
    if (!bound && errno == EADDRINUSE)
        error_set(error, "port %d is already in use; choose another with --port", port);
    else if (!bound)
        error_set(error, "cannot listen on %s, port %d: %s", address, port, strerror(errno));
    if (trial >= 0)
        close(trial);
    freeaddrinfo(found);
    return bound;
}

// At the process's own limit, accepting would spin. Below it, libwebsockets just stops accepting.
static unsigned claim_descriptors(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < DESCRIPTORS ? limit.rlim_max : DESCRIPTORS;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur > 2 * SPARE_DESCRIPTORS ? limit.rlim_cur - SPARE_DESCRIPTORS : limit.rlim_cur / 2;
}

struct listener *listener_open(const char *address, int port, struct error *error)
{
    bool is_ipv6 = false;
    if (!try_address(address, port, &is_ipv6, error))
        return NULL;
    struct listener *listener = memory_new(1, sizeof *listener);
    listener->parcels = queue_create(sizeof(struct parcel), MAX_PARCELS);
    pthread_mutex_init(&listener->waking, NULL);
    http_init(&listener->network);

    lws_set_log_level(0,
                      NULL); // what it has to say is about single clients, and is said here in our own words
    bool everywhere = strcmp(address, "0.0.0.0") == 0 || strcmp(address, "::") == 0;
    struct lws_context_creation_info info = {
        .port = port,
        .iface = everywhere ? NULL : address,
        .protocols = PROTOCOLS,
        .gid = -1,
        .uid = -1,
        .user = listener,
        // Without DISABLE_IPV6, version 4.1 listens on every interface when given an IPv4 address.
        .options = LWS_SERVER_OPTION_VALIDATE_UTF8 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (is_ipv6 ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6),
        .max_http_header_data = MAX_HEADER_BYTES,
        .fd_limit_per_thread = claim_descriptors(),
        .retry_and_idle_policy = &LIVENESS,
        .server_string = "inkpond",
    };
    listener->context = lws_create_context(&info);
    struct lws_vhost *host = listener->context ? lws_get_vhost_by_name(listener->context, "default") : NULL;
    if (!host) {
        error_set(error, "cannot listen on %s, port %d", address, port);
        listener_close(listener);
        return NULL;
    }
    listener->port = lws_get_vhost_listen_port(host);
    return listener;
}

int listener_port(const struct listener *listener)
{
    return listener->port;
}

struct outlet listener_outlet(struct listener *listener)
{
    return (struct outlet){deliver, listener};
}

static void end_last_words(lws_sorted_usec_list_t *timer)
{
    struct listener *listener = lws_container_of(timer, struct listener, last_words);
    listener->time_is_up = true;
    lws_cancel_service(listener->context);
}

static void *serve(void *argument)
{
    struct listener *listener = argument;
    while (!listener->stopping)
        lws_service(listener->context, 0);

    hand_out_parcels(listener);
    close_sockets(&listener->network, CLOSE_STOPPING, "the server is stopping");
    lws_sul_schedule(listener->context, 0, &listener->last_words, end_last_words, LAST_WORDS_US);
    while (listener->network.socket_count > 0 && !listener->time_is_up)
        lws_service(listener->context, 0);
    lws_sul_cancel(&listener->last_words);
    return NULL;
}

void listener_start(struct listener *listener, struct hub *hub)
{
    listener->network.hub = hub;
    if (pthread_create(&listener->thread, NULL, serve, listener) != 0)
        abort();
    pthread_setname_np(listener->thread, "network");
}

static void destroy_context(struct listener *listener)
{
    pthread_mutex_lock(&listener->waking);
    struct lws_context *context = listener->context;
    listener->context = NULL;
    pthread_mutex_unlock(&listener->waking);
    if (context)
        lws_context_destroy(context);
}

void listener_stop(struct listener *listener)
{
    listener->stopping = true;
    wake(listener);
    pthread_join(listener->thread, NULL);
    destroy_context(listener);
}

void listener_close(struct listener *listener)
{
    destroy_context(listener);
    hand_out_parcels(listener); // with no links left, this frees them
    queue_destroy(listener->parcels);
    pthread_mutex_destroy(&listener->waking);
    buffer_free(&listener->network.scratch);
    free(listener);
}
