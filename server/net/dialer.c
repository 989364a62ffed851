#include "net/dialer.h"

#include <libwebsockets.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "event/json.h"

enum { READ_BYTES = 64 << 10 };

struct call {
    struct dialer *dialer;
    struct lws *wsi;
    bool open;
    call_hear_fn *hear;
    void *context;
    struct buffer incoming, outgoing; // the latter holds lines, each a message
    struct call *next;
};

struct dialer {
    struct lws_context *context;
    int port;
    struct call *calls;
    struct error failure; // empty while all is well
    // libwebsockets' own timers spin when they are this short, so a thread keeps the beat.
    pthread_t drummer;
    int64_t beat_us;
    atomic_bool stopping;
};

static void finish_message(struct call *call, bool binary)
{
    call->hear(call->context, call->incoming.bytes, call->incoming.size, binary);
    call->incoming.size = 0;
}

static int write_message(struct call *call)
{
    struct buffer *lines = &call->outgoing, framed = {0};
    if (lines->size == 0)
        return 0;
    size_t size = (uint8_t *)memchr(lines->bytes, '\n', lines->size) - lines->bytes;
    buffer_extend(&framed, LWS_PRE);
    buffer_append(&framed, lines->bytes, size);
    int written = lws_write(call->wsi, framed.bytes + LWS_PRE, size, LWS_WRITE_TEXT);
    buffer_free(&framed);
    lines->size -= size + 1;
    memmove(lines->bytes, lines->bytes + size + 1, lines->size);
    if (lines->size > 0)
        lws_callback_on_writable(call->wsi);
    return written < 0;
}

static int read_body(struct lws *wsi)
{
    char block[LWS_PRE + 4096], *start = block + LWS_PRE;
    int size = sizeof block - LWS_PRE;
    return lws_http_client_read(wsi, &start, &size) < 0;
}

static int dispatch(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    struct call *call = user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        call->open = true;
        lws_callback_on_writable(wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_message(call);
    case LWS_CALLBACK_CLIENT_RECEIVE:
        buffer_append(&call->incoming, in, size);
        if (lws_is_final_fragment(wsi))
            finish_message(call, lws_frame_is_binary(wsi));
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_body(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        buffer_append(&call->incoming, in, size);
        return 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        finish_message(call, false);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
        call->open = false;
        error_set(&call->dialer->failure, "a connection to the server ended");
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
    for (struct call *call; (call = dialer->calls); free(call)) {
        dialer->calls = call->next;
        buffer_free(&call->incoming);
        buffer_free(&call->outgoing);
    }
    free(dialer);
}

bool dialer_serve(struct dialer *dialer, struct error *error)
{
    lws_service(dialer->context, 0);
    return !dialer->failure.text[0] || error_set(error, "%s", dialer->failure.text);
}

static struct call *dial(struct dialer *dialer, const char *method, const char *path, call_hear_fn *hear,
                         void *context)
{
    struct call *call = memory_new(1, sizeof *call);
    *call = (struct call){dialer, .hear = hear, .context = context, .next = dialer->calls};
    dialer->calls = call;
    struct lws_client_connect_info info = {
        .context = dialer->context,
        .address = "127.0.0.1",
        .host = "127.0.0.1",
        .port = dialer->port,
        .path = path,
        .method = method,
        .local_protocol_name = PROTOCOLS[0].name,
        .userdata = call,
        .pwsi = &call->wsi,
    };
    if (!lws_client_connect_via_info(&info))
        error_set(&dialer->failure, "cannot connect to the server");
    return call;
}

struct call *dialer_open_socket(struct dialer *dialer, const char *path, call_hear_fn *hear, void *context)
{
    return dial(dialer, NULL, path, hear, context);
}

void dialer_get(struct dialer *dialer, const char *path, call_hear_fn *hear, void *context)
{
    dial(dialer, "GET", path, hear, context);
}

void call_send(struct call *call, json_t *message)
{
    json_print_line(message, &call->outgoing);
    if (call->open)
        lws_callback_on_writable(call->wsi);
}
