#include "net/loopback_client.h"

#include <libwebsockets.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "event/json.h"

enum { READ_BYTES = 64 << 10, TIMEOUT_S = 600 };

struct loopback_connection {
    struct loopback_client *client;
    struct lws *wsi;
    bool open, is_request;
    char authorization[96];
    unsigned status; // of the response
    loopback_receive_fn *receive;
    void *context;
    struct buffer incoming, outgoing; // the latter holds lines, each a message
    struct loopback_connection *next;
};

struct loopback_client {
    struct lws_context *context;
    int port;
    struct loopback_connection *connections;
    struct error failure; // empty while all is well
    // libwebsockets' own timers spin when they are this short, so a thread wakes the loop.
    pthread_t wake_thread;
    int64_t wake_gap_us;
    atomic_bool stopping;
};

static void finish_message(struct loopback_connection *connection, bool binary)
{
    connection->receive(connection->context, connection->incoming.bytes, connection->incoming.size, binary);
    connection->incoming.size = 0;
}

static int write_message(struct loopback_connection *connection, enum lws_write_protocol how)
{
    struct buffer *lines = &connection->outgoing, framed = {0};
    if (lines->size == 0)
        return 0;
    size_t size = (uint8_t *)memchr(lines->bytes, '\n', lines->size) - lines->bytes;
    buffer_extend(&framed, LWS_PRE);
    buffer_append(&framed, lines->bytes, size);
    int written = lws_write(connection->wsi, framed.bytes + LWS_PRE, size, how);
    buffer_free(&framed);
    lines->size -= size + 1;
    memmove(lines->bytes, lines->bytes + size + 1, lines->size);
    if (lines->size > 0)
        lws_callback_on_writable(connection->wsi);
    return written < 0;
}

static int add_headers(const struct loopback_connection *connection, struct lws *wsi, unsigned char **at,
                       size_t space)
{
    unsigned char *end = *at + space;
    if (connection->authorization[0] &&
        lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_AUTHORIZATION,
                                     (const unsigned char *)connection->authorization,
                                     (int)strlen(connection->authorization), at, end))
        return 1;
    if (connection->outgoing.size == 0)
        return 0;
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return lws_add_http_header_content_length(wsi, connection->outgoing.size - 1, at, end);
}

static void finish_response(struct loopback_connection *connection)
{
    if (connection->status >= HTTP_STATUS_BAD_REQUEST)
        error_set(&connection->client->failure, "the server answered %u: %.*s", connection->status,
                  (int)connection->incoming.size, (const char *)connection->incoming.bytes);
    else
        finish_message(connection, false);
}

static int read_body(struct lws *wsi)
{
    char block[LWS_PRE + READ_BYTES], *start = block + LWS_PRE;
    int size = sizeof block - LWS_PRE;
    return lws_http_client_read(wsi, &start, &size) < 0;
}

static int dispatch(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    struct loopback_connection *connection = user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        connection->open = true;
        lws_callback_on_writable(wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_message(connection, LWS_WRITE_TEXT);
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return connection->is_request && add_headers(connection, wsi, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        lws_client_http_body_pending(wsi, 0);
        return write_message(connection, LWS_WRITE_HTTP_FINAL);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        connection->status = lws_http_client_http_response(wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        buffer_append(&connection->incoming, in, size);
        if (lws_is_final_fragment(wsi))
            finish_message(connection, lws_frame_is_binary(wsi));
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_body(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        buffer_append(&connection->incoming, in, size);
        return 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        finish_response(connection);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
        connection->open = false;
        error_set(&connection->client->failure, "a connection to the server ended");
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "inkpond", .callback = dispatch, .rx_buffer_size = READ_BYTES},
    {0},
};

static void *wake_periodically(void *argument)
{
    struct loopback_client *client = argument;
    while (!client->stopping) {
        usleep(client->wake_gap_us);
        lws_cancel_service(client->context);
    }
    return NULL;
}

struct loopback_client *loopback_client_create(int port, int64_t wake_gap_us, struct error *error)
{
    lws_set_log_level(0, NULL);
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .gid = -1,
        .uid = -1,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6,
        .http_proxy_address = "", // not the one in the environment: this is loopback
        .timeout_secs = TIMEOUT_S,
        .pt_serv_buf_size = READ_BYTES,
    });
    if (!context) {
        error_set(error, "cannot start libwebsockets");
        return NULL;
    }
    struct loopback_client *client = memory_new(1, sizeof *client);
    client->context = context;
    client->port = port;
    client->wake_gap_us = wake_gap_us;
    if (pthread_create(&client->wake_thread, NULL, wake_periodically, client) != 0)
        abort();
    return client;
}

void loopback_client_destroy(struct loopback_client *client)
{
    client->stopping = true;
    pthread_join(client->wake_thread, NULL);
    lws_context_destroy(client->context);
    for (struct loopback_connection *connection; (connection = client->connections); free(connection)) {
        client->connections = connection->next;
        buffer_free(&connection->incoming);
        buffer_free(&connection->outgoing);
    }
    free(client);
}

bool loopback_client_poll(struct loopback_client *client, struct error *error)
{
    lws_service(client->context, 0);
    return !client->failure.text[0] || error_set(error, "%s", client->failure.text);
}

static struct loopback_connection *add_connection(struct loopback_client *client,
                                                  loopback_receive_fn *receive, void *context)
{
    struct loopback_connection *connection = memory_new(1, sizeof *connection);
    *connection = (struct loopback_connection){client, .receive = receive, .context = context,
                                               .next = client->connections};
    return client->connections = connection;
}

// With no method it is a WebSocket.
static void start_connecting(struct loopback_connection *connection, const char *method, const char *path)
{
    struct lws_client_connect_info info = {
        .context = connection->client->context,
        .address = "127.0.0.1",
        .host = "127.0.0.1",
        .port = connection->client->port,
        .path = path,
        .method = method,
        .local_protocol_name = PROTOCOLS[0].name,
        .userdata = connection,
        .pwsi = &connection->wsi,
    };
    if (!lws_client_connect_via_info(&info))
        error_set(&connection->client->failure, "cannot connect to the server");
}

struct loopback_connection *loopback_client_open_websocket(struct loopback_client *client, const char *path,
                                                           loopback_receive_fn *receive, void *context)
{
    struct loopback_connection *connection = add_connection(client, receive, context);
    start_connecting(connection, NULL, path);
    return connection;
}

void loopback_client_request(struct loopback_client *client, const char *path, const char *secret,
                             json_t *body, loopback_receive_fn *receive, void *context)
{
    struct loopback_connection *connection = add_connection(client, receive, context);
    if (secret)
        snprintf(connection->authorization, sizeof connection->authorization, "Bearer %s", secret);
    if (body)
        json_print_line(body, &connection->outgoing);
    connection->is_request = true;
    start_connecting(connection, body ? "POST" : "GET", path);
}

void loopback_connection_send(struct loopback_connection *connection, json_t *message)
{
    json_print_line(message, &connection->outgoing);
    if (connection->open)
        lws_callback_on_writable(connection->wsi);
}
