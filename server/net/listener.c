#include "net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"
#include "base/sentence.h"
#include "net/address_limit.h"
#include "net/client_address.h"
#include "net/http.h"
#include "net/listening_socket.h"
#include "net/websocket.h"

// If outgoing messages ever overflow, every socket is closed: pages reconnect, and so miss nothing.
enum { MAX_OUT_MESSAGES = 1 << 17 };
enum { MAX_HEADER_BYTES = 16384 }; // a school's domain may bring large cookies
enum { KEEP_ALIVE_S = 65 }; // longer than clients wait, so that none sends into a connection as it closes
enum { DESCRIPTORS = 8192, SEND_BYTES = 64 << 10 };
static const int64_t CLOSE_GRACE_US = 300 * US_PER_MS;
static const lws_retry_bo_t LIVENESS = {.secs_since_valid_ping = 10, .secs_since_valid_hangup = 20};

struct listener {
    struct network network;
    struct lws_context *context;
    int port;
    int socket;                 // the descriptor on which libwebsockets listens, if that is IPv4; or -1
    atomic_int previous_socket; // from listener_widen until the network's thread has closed it; or -1
    pthread_t thread;
    struct queue *out_messages;
    pthread_mutex_t wake_mutex; // keeps the context alive while another thread wakes it
    atomic_bool woken, overflowed, stopping;
    bool grace_is_over;
    lws_sorted_usec_list_t grace_timer;
};

static struct listener *listener_of(struct lws *wsi)
{
    return (struct listener *)network_of(wsi);
}

static void wake(struct listener *listener)
{
    pthread_mutex_lock(&listener->wake_mutex);
    if (listener->context)
        lws_cancel_service(listener->context);
    pthread_mutex_unlock(&listener->wake_mutex);
}

static void deliver(void *context, struct out_message outgoing)
{
    struct listener *listener = context;
    if (!queue_push(listener->out_messages, &outgoing)) {
        buffer_free(&outgoing.body);
        listener->overflowed = true;
    }
    if (!atomic_exchange(&listener->woken, true))
        wake(listener);
}

static void close_websockets(struct network *network, int code, enum sentence reason)
{
    for (int i = 0; i < MAX_CONNECTIONS; i++)
        if (network->connections[i] && network->connections[i]->is_websocket)
            websocket_close(network->connections[i], code, SENTENCE_OF(reason));
}

static void distribute_messages(struct listener *listener)
{
    listener->woken = false;
    for (struct out_message outgoing; queue_pop(listener->out_messages, &outgoing, 0);) {
        struct connection *connection = connection_find(&listener->network, outgoing.connection);
        if (!connection)
            buffer_free(&outgoing.body);
        else if (connection->is_websocket)
            websocket_post(connection, outgoing);
        else
            http_on_request_changed(connection);
    }
    if (atomic_exchange(&listener->overflowed, false))
        close_websockets(&listener->network, CLOSE_OVERLOADED, SENTENCE_CLOSED_SERVER_BEHIND);
}

// lws_adopt_socket would do, but on version 4.0 it waits for a TLS handshake even where there is no TLS.
static void adopt(const struct listener *listener, int descriptor)
{
    bool tls = listener->network.server->options.public_address.tls;
    lws_adopt_descriptor_vhost(lws_get_vhost_by_name(listener->context, "default"),
                               LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP | (tls ? LWS_ADOPT_ALLOW_SSL : 0),
                               (lws_sock_file_fd_type){.sockfd = descriptor}, NULL, NULL);
}

// Closing it would reset the connections that arrived just before it was replaced.
static void close_previous_socket(struct listener *listener)
{
    int previous = atomic_exchange(&listener->previous_socket, -1);
    if (previous < 0)
        return;
    listening_socket_ignore_arrivals(previous);
    for (int waiting;
         listener->context && (waiting = accept4(previous, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0;)
        adopt(listener, waiting);
    close(previous);
}

static bool has_request(const struct connection *connection)
{
    return connection && connection->http.request;
}

static int dispatch(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    struct connection *connection = user;
    switch (reason) {
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        distribute_messages(listener_of(wsi));
        return 0;
    case LWS_CALLBACK_FILTER_NETWORK_CONNECTION:
        return !address_limit_admits_tcp(network_of(wsi), (int)(intptr_t)in);
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        address_limit_add_tcp(wsi);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        address_limit_remove_tcp(wsi);
        return 0;
    case LWS_CALLBACK_HTTP:
        http_begin(connection, wsi, in);
        return 0;
    case LWS_CALLBACK_HTTP_BODY:
        if (has_request(connection))
            http_receive(connection, in, size);
        return 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return has_request(connection) ? http_write(connection) : 0;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_CLOSED:
        if (connection)
            websocket_end(connection, wsi);
        return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_check_upgrade(wsi, in);
    case LWS_CALLBACK_RAW_ADOPT: // what libwebsockets makes of CONNECT
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return websocket_check_handshake(connection, wsi);
    case LWS_CALLBACK_ESTABLISHED:
        return websocket_begin(connection, wsi);
    case LWS_CALLBACK_RECEIVE:
        websocket_receive(connection, in, size);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_write(connection);
    case LWS_CALLBACK_TIMER:
        if (connection && connection->is_websocket)
            websocket_on_timer(connection);
        return has_request(connection) ? http_on_timer(connection) : 0;
    default:
        return 0;
    }
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "inkpond",
     .callback = dispatch,
     .per_session_data_size = sizeof(struct connection),
     .tx_packet_size = SEND_BYTES},
    {0},
};

// libwebsockets does not say why it cannot listen, so the address is tried here first.
static bool try_address(const char *address, int port, bool *is_ipv6, bool *in_use, struct error *error)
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
    *in_use = !bound && errno == EADDRINUSE;
    if (*in_use)
        error_set(error, "port %d is already in use; choose another with --port", port);
    else if (!bound)
        error_set(error, "cannot listen on %s, port %d: %s", address, port, strerror(errno));
    if (trial >= 0)
        close(trial);
    freeaddrinfo(found);
    return bound;
}

// Returns -1 if none will do.
static int choose_port(const struct listener_options *options, bool *is_ipv6, struct error *error)
{
    for (int port = options->port;; port++) {
        bool in_use = false;
        if (try_address(options->address, port, is_ipv6, &in_use, error))
            return port;
        if (!in_use || port == options->port + options->spare_ports)
            return -1;
    }
}

// At the process's own limit, accepting would spin. Below it, libwebsockets just stops accepting.
static int raise_descriptor_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < DESCRIPTORS ? limit.rlim_max : DESCRIPTORS;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur / 2; // the rest are for rooms, uploads and downloads
}

static struct lws_context *create_context(struct listener *listener, const struct listener_options *options,
                                          bool is_ipv6)
{
    // What it has to say is about single clients, and is said here in our own words.
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = listener->port,
        .iface = public_address_is_any(&(struct public_address){.address = options->address})
                     ? NULL
                     : options->address,
        .protocols = PROTOCOLS,
        .gid = -1,
        .uid = -1,
        .user = listener,
        // Without DISABLE_IPV6, version 4.1 listens on every interface when given an IPv4 address.
        .options = LWS_SERVER_OPTION_VALIDATE_UTF8 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (is_ipv6 ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6) |
                   (options->key ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .ssl_cert_filepath = options->certificate,
        .ssl_private_key_filepath = options->key,
        .alpn = "http/1.1", // over HTTP/2, flow control does not work
        .keepalive_timeout = KEEP_ALIVE_S,
        .max_http_header_data = MAX_HEADER_BYTES,
        .fd_limit_per_thread = listener->network.max_tcp_connections,
        .retry_and_idle_policy = &LIVENESS,
        .server_string = "inkpond",
    };
    return lws_create_context(&info);
}

static bool is_readable(const char *path, struct error *error)
{
    return access(path, R_OK) == 0 || error_set(error, "cannot read %s: %s", path, strerror(errno));
}

// libwebsockets does not say which of the two it cannot use, either.
static bool try_certificate(const char *certificate, const char *key, struct error *error)
{
    if (!is_readable(certificate, error) || !is_readable(key, error))
        return false;
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    if (!trial)
        return error_set(error, "cannot start OpenSSL");
    SSL_CTX_set_default_passwd_cb_userdata(trial, ""); // or it would ask at the terminal
    bool usable = (SSL_CTX_use_certificate_chain_file(trial, certificate) == 1 ||
                   error_set(error, "%s is not a PEM certificate", certificate)) &&
                  ((SSL_CTX_use_PrivateKey_file(trial, key, SSL_FILETYPE_PEM) == 1 &&
                    SSL_CTX_check_private_key(trial) == 1) ||
                   error_set(error, "%s is not that certificate's key, in PEM and unencrypted", key));
    SSL_CTX_free(trial);
    return usable;
}

struct listener *listener_open(const struct listener_options *options, struct error *error)
{
    const char *address = options->address;
    bool is_ipv6 = false;
    struct in6_addr proxy = {0};
    if (options->proxy && !client_address_parse(options->proxy, &proxy)) {
        error_set(error, "the proxy \"%s\" is not an IP address", options->proxy);
        return NULL;
    }
    int port = choose_port(options, &is_ipv6, error);
    if (port < 0 || (options->key && !try_certificate(options->certificate, options->key, error)))
        return NULL;
    struct listener *listener = memory_new(1, sizeof *listener);
    listener->port = port;
    listener->previous_socket = -1;
    listener->out_messages = queue_create(sizeof(struct out_message), MAX_OUT_MESSAGES);
    pthread_mutex_init(&listener->wake_mutex, NULL);
    static_files_init(&listener->network.files);
    listener->network.has_proxy = options->proxy != NULL;
    listener->network.proxy = proxy;
    listener->network.max_tcp_connections = raise_descriptor_limit();
    listener->network.share_percent = options->share_percent;
    crypto_shorthash_keygen(listener->network.address_hash_key);

    listener->context = create_context(listener, options, is_ipv6);
    struct lws_vhost *host = listener->context ? lws_get_vhost_by_name(listener->context, "default") : NULL;
    if (host) {
        listener->port = lws_get_vhost_listen_port(host);
        listener->socket = is_ipv6 ? -1 : listening_socket_find(listener->port, DESCRIPTORS);
        return listener;
    }
    error_set(error, "cannot listen on %s, port %d", address, port);
    listener_close(listener);
    return NULL;
}

int listener_port(const struct listener *listener)
{
    return listener->port;
}

bool listener_widen(struct listener *listener, struct error *error)
{
    int previous = listening_socket_widen(listener->socket, listener->port, error);
    if (previous < 0)
        return false;
    listener->previous_socket = previous;
    wake(listener); // it is still polling the previous socket
    return true;
}

struct sender listener_sender(struct listener *listener)
{
    return (struct sender){deliver, listener};
}

static void end_grace(lws_sorted_usec_list_t *timer)
{
    struct listener *listener = lws_container_of(timer, struct listener, grace_timer);
    listener->grace_is_over = true;
    lws_cancel_service(listener->context);
}

// The question may run timers, so it cannot be asked from a callback.
static void serve_once(struct listener *listener)
{
    lws_service(listener->context, 0);
    close_previous_socket(listener);
    listener->network.has_buffered_input = lws_service_adjust_timeout(listener->context, 1, 0) == 0;
}

static bool has_clients(const struct network *network)
{
    return network->websocket_count > 0 || network->server->http.request_count > 0;
}

static void *serve(void *argument)
{
    struct listener *listener = argument;
    while (!listener->stopping)
        serve_once(listener);

    distribute_messages(listener);
    close_websockets(&listener->network, CLOSE_STOPPING, SENTENCE_CLOSED_SERVER_STOPPING);
    lws_sul_schedule(listener->context, 0, &listener->grace_timer, end_grace, CLOSE_GRACE_US);
    while (has_clients(&listener->network) && !listener->grace_is_over)
        serve_once(listener);
    lws_sul_schedule(listener->context, 0, &listener->grace_timer, end_grace, LWS_SET_TIMER_USEC_CANCEL);
    return NULL;
}

void listener_start(struct listener *listener, struct hub *hub)
{
    listener->network.hub = hub;
    listener->network.server = hub_server(hub);
    if (pthread_create(&listener->thread, NULL, serve, listener) != 0)
        abort();
    pthread_setname_np(listener->thread, "network");
}

static void destroy_context(struct listener *listener)
{
    pthread_mutex_lock(&listener->wake_mutex);
    struct lws_context *context = listener->context;
    listener->context = NULL;
    pthread_mutex_unlock(&listener->wake_mutex);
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
    close_previous_socket(listener);
    distribute_messages(listener); // with no connections left, this frees them
    queue_destroy(listener->out_messages);
    pthread_mutex_destroy(&listener->wake_mutex);
    static_files_free(&listener->network.files);
    buffer_free(&listener->network.scratch);
    free(listener);
}
