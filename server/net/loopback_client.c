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

enum { READ_BYTES = 64 << 10, PATIENCE_S = 600 };

struct dial {
    struct dialer *dialer;
    struct lws *wsi;
    bool open, is_request;
    char authorization[96];
    unsigned status; // of a request's answer
    dial_hear_fn *hear;
    void *context;
    struct buffer incoming, outgoing; // the latter holds lines, each a message
    struct dial *next;
};

struct dialer {
    struct lws_context *context;
    int port;
    struct dial *dials;
    struct error failure; // empty while all is well
    // libwebsockets' own timers spin when they are this short, so a thread keeps the beat.
    pthread_t drummer;
    int64_t beat_us;
    atomic_bool stopping;
};

static void finish_message(struct dial *dial, bool binary)
{
    dial->hear(dial->context, dial->incoming.bytes, dial->incoming.size, binary);
    dial->incoming.size = 0;
}

static int write_message(struct dial *dial, enum lws_write_protocol how)
{
    struct buffer *lines = &dial->outgoing, framed = {0};
    if (lines->size == 0)
        return 0;
    size_t size = (uint8_t *)memchr(lines->bytes, '\n', lines->size) - lines->bytes;
    buffer_extend(&framed, LWS_PRE);
    buffer_append(&framed, lines->bytes, size);
    int written = lws_write(dial->wsi, framed.bytes + LWS_PRE, size, how);
    buffer_free(&framed);
    lines->size -= size + 1;
    memmove(lines->bytes, lines->bytes + size + 1, lines->size);
    if (lines->size > 0)
        lws_callback_on_writable(dial->wsi);
    return written < 0;
}

static int add_headers(const struct dial *dial, struct lws *wsi, unsigned char **at, size_t space)
{
    unsigned char *end = *at + space;
    if (dial->authorization[0] && lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_AUTHORIZATION,
                                                               (const unsigned char *)dial->authorization,
                                                               (int)strlen(dial->authorization), at, end))
        return 1;
    if (dial->outgoing.size == 0)
        return 0;
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return lws_add_http_header_content_length(wsi, dial->outgoing.size - 1, at, end);
}

static void finish_answer(struct dial *dial)
{
    if (dial->status >= HTTP_STATUS_BAD_REQUEST)
        error_set(&dial->dialer->failure, "the server answered %u: %.*s", dial->status,
                  (int)dial->incoming.size, (const char *)dial->incoming.bytes);
    else
        finish_message(dial, false);
}

static int read_body(struct lws *wsi)
{
    char block[LWS_PRE + READ_BYTES], *start = block + LWS_PRE;
    int size = sizeof block - LWS_PRE;
    return lws_http_client_read(wsi, &start, &size) < 0;
}

static int dispatch(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    struct dial *dial = user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        dial->open = true;
        lws_callback_on_writable(wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_message(dial, LWS_WRITE_TEXT);
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return dial->is_request && add_headers(dial, wsi, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        lws_client_http_body_pending(wsi, 0);
        return write_message(dial, LWS_WRITE_HTTP_FINAL);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        dial->status = lws_http_client_http_response(wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        buffer_append(&dial->incoming, in, size);
        if (lws_is_final_fragment(wsi))
            finish_message(dial, lws_frame_is_binary(wsi));
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_body(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        buffer_append(&dial->incoming, in, size);
        return 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        finish_answer(dial);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
        dial->open = false;
        error_set(&dial->dialer->failure, "a connection to the server ended");
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "inkpond", .callback = dispatch, .rx_buffer_size = READ_BYTES},
    {0},
};

static void *drum(void *argument)
{
    struct dialer *dialer = argument;
    while (!dialer->stopping) {
        usleep(dialer->beat_us);
        lws_cancel_service(dialer->context);
    }
    return NULL;
}

struct dialer *dialer_create(int port, int64_t beat_us, struct error *error)
{
    lws_set_log_level(0, NULL);
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .gid = -1,
        .uid = -1,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6,
        .http_proxy_address = "", // not the one in the environment: this is loopback
        .timeout_secs = PATIENCE_S,
        .pt_serv_buf_size = READ_BYTES,
    });
    if (!context) {
        error_set(error, "cannot start libwebsockets");
        return NULL;
    }
    struct dialer *dialer = memory_new(1, sizeof *dialer);
    dialer->context = context;
    dialer->port = port;
    dialer->beat_us = beat_us;
    if (pthread_create(&dialer->drummer, NULL, drum, dialer) != 0)
        abort();
    return dialer;
}

void dialer_destroy(struct dialer *dialer)
{
    dialer->stopping = true;
    pthread_join(dialer->drummer, NULL);
    lws_context_destroy(dialer->context);
    for (struct dial *dial; (dial = dialer->dials); free(dial)) {
        dialer->dials = dial->next;
        buffer_free(&dial->incoming);
        buffer_free(&dial->outgoing);
    }
    free(dialer);
}

bool dialer_serve(struct dialer *dialer, struct error *error)
{
    lws_service(dialer->context, 0);
    return !dialer->failure.text[0] || error_set(error, "%s", dialer->failure.text);
}

static struct dial *add_dial(struct dialer *dialer, dial_hear_fn *hear, void *context)
{
    struct dial *dial = memory_new(1, sizeof *dial);
    *dial = (struct dial){dialer, .hear = hear, .context = context, .next = dialer->dials};
    return dialer->dials = dial;
}

// With no method it is a WebSocket.
static void place(struct dial *dial, const char *method, const char *path)
{
    struct lws_client_connect_info info = {
        .context = dial->dialer->context,
        .address = "127.0.0.1",
        .host = "127.0.0.1",
        .port = dial->dialer->port,
        .path = path,
        .method = method,
        .local_protocol_name = PROTOCOLS[0].name,
        .userdata = dial,
        .pwsi = &dial->wsi,
    };
    if (!lws_client_connect_via_info(&info))
        error_set(&dial->dialer->failure, "cannot connect to the server");
}

struct dial *dialer_open_socket(struct dialer *dialer, const char *path, dial_hear_fn *hear, void *context)
{
    struct dial *dial = add_dial(dialer, hear, context);
    place(dial, NULL, path);
    return dial;
}

void dialer_request(struct dialer *dialer, const char *path, const char *secret, json_t *body,
                    dial_hear_fn *hear, void *context)
{
    struct dial *dial = add_dial(dialer, hear, context);
    if (secret)
        snprintf(dial->authorization, sizeof dial->authorization, "Bearer %s", secret);
    if (body)
        json_print_line(body, &dial->outgoing);
    dial->is_request = true;
    place(dial, body ? "POST" : "GET", path);
}

void dial_send(struct dial *dial, json_t *message)
{
    json_print_line(message, &dial->outgoing);
    if (dial->open)
        lws_callback_on_writable(dial->wsi);
}
