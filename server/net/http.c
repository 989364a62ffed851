#include "net/http.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "net/client_address.h"
#include "net/page_routes.h"
#include "net/request_checks.h"
#include "net/response_writer.h"

enum { MAX_ARGUMENT_BYTES = 1024, RECHECK_BYTES = 1 << 20 };
static const int64_t POLL_US = 500 * US_PER_MS, STALL_TIMEOUT_US = 60 * US_PER_S;
static const int64_t LINGER_US = 10 * US_PER_S; // for the rest of a refused body

// While the hub has the request, libwebsockets would either take in a body that may be refused, or read
// nothing and spin. A paused connection is not written to either.
static void set_paused(struct connection *connection, bool paused)
{
    connection->http.paused = paused;
    connection->http.active_us = clock_now_us();
    lws_rx_flow_control(connection->wsi,
                        (paused ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE) |
                            LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
}

static void submit(struct connection *connection)
{
    struct http_request *request = connection->http.request;
    enum refusal refusal = connection->id ? REFUSAL_NONE : connection_register(connection);
    if (!refusal) {
        request->connection = connection->id;
        request->stage = REQUEST_SUBMITTED;
        set_paused(connection, true);
        refusal = hub_submit(network_of(connection->wsi)->hub, (struct incoming){.request = request});
    }
    if (refusal)
        http_refuse_with(request, refusal);
}

// ---- Headers

static bool has_header(struct lws *wsi, enum lws_token_indexes header)
{
    return lws_hdr_total_length(wsi, header) > 0;
}

static bool read_method(struct connection *connection)
{
    static const enum lws_token_indexes TOKENS[] = {[METHOD_GET] = WSI_TOKEN_GET_URI,
                                                    [METHOD_PUT] = WSI_TOKEN_PUT_URI,
                                                    [METHOD_POST] = WSI_TOKEN_POST_URI,
                                                    [METHOD_DELETE] = WSI_TOKEN_DELETE_URI};
    connection->http.head_only = has_header(connection->wsi, WSI_TOKEN_HEAD_URI);
    for (int method = 0; method < COUNT_OF(TOKENS); method++) {
        if (has_header(connection->wsi, TOKENS[method])) {
            connection->http.request->method = method;
            return true;
        }
    }
    return connection->http.head_only;
}

static bool read_length(struct connection *connection)
{
    char text[19]; // as many digits as always fit
    if (lws_hdr_copy(connection->wsi, text, sizeof text, WSI_TOKEN_HTTP_CONTENT_LENGTH) < 0 ||
        text[strspn(text, "0123456789")] != '\0')
        return false;
    connection->http.unread_bytes = connection->http.request->body_bytes = strtoull(text, NULL, 10);
    return true;
}

// libwebsockets has split and decoded it. jansson takes only UTF-8.
static bool read_query(struct lws *wsi, json_t *query)
{
    char argument[MAX_ARGUMENT_BYTES];
    for (int i = 0; lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++) {
        if (lws_hdr_copy_fragment(wsi, argument, sizeof argument, WSI_TOKEN_HTTP_URI_ARGS, i) < 0)
            return false;
        char *value = argument;
        const char *key = strsep(&value, "=");
        if (json_object_set_new(query, key, json_string(value ? value : "")) != 0)
            return false;
    }
    return true;
}

static void read_secret(struct lws *wsi, char secret[REQUEST_SECRET_SIZE])
{
    char header[REQUEST_SECRET_SIZE];
    if (lws_hdr_copy(wsi, header, sizeof header, WSI_TOKEN_HTTP_AUTHORIZATION) > 0 &&
        strncasecmp(header, "Bearer ", 7) == 0)
        snprintf(secret, REQUEST_SECRET_SIZE, "%s", header + 7);
}

// False, with the request refused, if it is malformed.
static bool read_headers(struct connection *connection)
{
    struct http_request *request = connection->http.request;
    connection->http.is_last = true;
    if (!read_length(connection)) {
        http_refuse(request, 400, SENTENCE(BAD_CONTENT_LENGTH));
    } else if (has_header(connection->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
        http_refuse(request, 411, SENTENCE(NEEDS_CONTENT_LENGTH));
    } else if (!read_method(connection)) {
        http_refuse_with(request, REFUSAL_METHOD);
    } else if (!read_query(connection->wsi, request->query)) {
        http_refuse(request, 400, SENTENCE(BAD_QUERY));
    } else {
        // libwebsockets 4.1 loses its place in what follows a body, or what it took for one.
        connection->http.is_last = request->method != METHOD_GET || request->body_bytes > 0;
        read_secret(connection->wsi, request->secret);
        return true;
    }
    return false;
}

// Pages are served in spite of a refusal, unless it is of the Host.
static void dispatch(struct connection *connection)
{
    struct http_request *request = connection->http.request;
    if (connection->refusal != REFUSAL_WRONG_HOST && route_match(PAGE_ROUTES, request))
        request->route->handle_without_room(connection, request);
    if (request->stage == REQUEST_ANSWERED)
        return;
    if (connection->refusal)
        http_refuse_with(request, connection->refusal);
    else
        submit(connection);
}

static void route(struct connection *connection, const char *path)
{
    struct http_request *request = connection->http.request;
    const char *after_room = request_read_room(connection, path);
    request->in_room = after_room != NULL;
    path = after_room ? after_room : path;
    request->address_bucket = connection->address_bucket = client_address_bucket(connection->wsi);
    request->is_local = request_is_local(connection->wsi);
    connection->refusal = request_check_origin(connection->wsi);
    if (!connection->refusal && request->in_room && path[0] == '/')
        connection->refusal = request_find_room(connection, connection->wsi);

    bool lacks_slash = request->in_room && path[0] == '\0'; // which the page's relative URLs need
    if (lacks_slash && request->method == METHOD_GET && connection->refusal != REFUSAL_WRONG_HOST) {
        char location[MESSAGE_ROOM_SIZE + 1];
        snprintf(location, sizeof location, "%s/", connection->room);
        http_redirect(request, location);
    } else if (path[0] != '/' || strlen(path) > sizeof request->path) {
        http_refuse_with(request, connection->refusal ? connection->refusal : REFUSAL_NO_ROUTE);
    } else {
        snprintf(request->path, sizeof request->path, "%s", path + 1);
        memcpy(request->room_id, connection->room_id, sizeof request->room_id);
        dispatch(connection);
    }
}

// Over HTTP/2, pausing does not work. libwebsockets offers no way to decline it but to blank the header, and
// has already freed that if the upgrade is of any third kind.
int http_check_upgrade(struct lws *wsi, char *header)
{
    if (!has_header(wsi, WSI_TOKEN_UPGRADE))
        return -1;
    if (strcasecmp(header, "h2c") == 0)
        header[0] = '\0';
    return 0;
}

void http_begin(struct connection *connection, struct lws *wsi, const char *path)
{
    connection_reset(connection, wsi);
    connection->wsi = wsi;
    connection->http.request = http_request_create(&network_of(wsi)->server->http);
    connection->http.active_us = clock_now_us();
    response_prepare(connection);
    lws_set_timer_usecs(wsi, POLL_US);
    if (read_headers(connection))
        route(connection, path);
    http_on_request_changed(connection);
}

// ---- The body

// The writes go to the page cache, and so do not hold this thread up.
static void store(struct connection *connection, const void *bytes, size_t size)
{
    struct http_request *request = connection->http.request;
    bool whole = connection->http.unread_bytes == 0;
    connection->http.active_us = clock_now_us();
    // Uploads that each fit may not fit together, so the disk is looked at again as they arrive.
    size_t left = connection->http.unread_bytes;
    if ((left + size) / RECHECK_BYTES != left / RECHECK_BYTES &&
        !http_request_fits_disk(request, left + size)) {
        connection->http.storing = false;
        fclose(request->body); // at once, so that the others may finish
        request->body = NULL;
    } else if ((size > 0 && fwrite(bytes, 1, size, request->body) != size) ||
               (whole && fflush(request->body) != 0)) {
        connection->http.storing = false;
        http_refuse(request, 500, SENTENCE(CANNOT_STORE_BODY, strerror(errno)));
    } else if (whole) {
        connection->http.storing = false;
        rewind(request->body);
        submit(connection);
    }
}

static void begin_storing(struct connection *connection)
{
    struct http_request *request = connection->http.request;
    struct error error;
    request->stage = REQUEST_ARRIVING;
    request->owners++; // it is ours to answer again
    request->body = data_dir_temporary_file(request->context->data_dir, &error);
    if (!request->body) {
        http_refuse(request, 500, SENTENCE(CANNOT_STORE_BODY, error.text));
        return;
    }
    connection->http.storing = true;
    set_paused(connection, false);
    store(connection, connection->incoming.bytes, connection->incoming.size);
}

void http_receive(struct connection *connection, const void *bytes, size_t size)
{
    // libwebsockets expects a body of any PUT or POST with no length, and 4.3 includes what follows a body.
    if (connection->http.unread_bytes == 0)
        return;
    if (size > connection->http.unread_bytes)
        size = connection->http.unread_bytes;
    connection->http.unread_bytes -= size;
    if (connection->http.storing)
        store(connection, bytes, size);
    else if (connection->http.paused) // it came with the headers
        buffer_append(&connection->incoming, bytes, size);
    else if (connection->http.unread_bytes == 0) // it was refused, and the connection can now close
        lws_callback_on_writable(connection->wsi);
}

// ---- The response

void http_on_request_changed(struct connection *connection)
{
    if (connection->http.request->stage == REQUEST_WANTS_BODY)
        begin_storing(connection);
    if (connection->http.request->stage != REQUEST_ANSWERED)
        return;
    connection->http.responding = true;
    if (connection->http.paused)
        set_paused(connection, false);
    lws_callback_on_writable(connection->wsi);
}

// This must happen in the callback of the last write. A client may send its next request at once, and
// libwebsockets 4.3 drops the connection if that arrives before this one is complete.
static int await_next_request(struct connection *connection)
{
    struct lws *wsi = connection->wsi;
    connection_reset(connection, wsi);
    // Completion replaces this timeout, but waits until the client has taken all that was written.
    lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, (int)(STALL_TIMEOUT_US / US_PER_S));
    return lws_http_transaction_completed(wsi) ? -1 : 0;
}

int http_write(struct connection *connection)
{
    if (!connection->http.responding)
        return 0;
    // Closing under a stream of incoming bytes would reset the connection, and lose the refusal.
    if (response_is_sent(connection))
        return connection->http.unread_bytes > 0 ? 0 : -1;
    enum write_result step = response_write(connection);
    if (step != WRITE_DONE)
        return step == WRITE_FAILED ? -1 : 0;
    if (response_is_sent(connection) && !connection->http.is_last)
        return await_next_request(connection);
    connection->http.active_us = clock_now_us();
    lws_callback_on_writable(connection->wsi);
    return 0;
}

static bool socket_has_events(struct lws *wsi, short events)
{
    return poll(&(struct pollfd){lws_get_socket_fd(wsi), events, 0}, 1, 0) > 0;
}

int http_on_timer(struct connection *connection)
{
    lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0); // its own would not wait for a long response
    lws_set_timer_usecs(connection->wsi, POLL_US);
    http_on_request_changed(connection); // in case an outgoing message was lost
    if (connection->http.paused)
        return socket_has_events(connection->wsi, POLLRDHUP) ? -1 : 0;
    int64_t stalled_us = clock_now_us() - connection->http.active_us;
    bool lingering = connection->http.responding && response_is_sent(connection);
    bool spinning = connection->http.unread_bytes == 0 && stalled_us > POLL_US &&
                    socket_has_events(connection->wsi, POLLIN);
    return spinning || stalled_us > (lingering ? LINGER_US : STALL_TIMEOUT_US) ? -1 : 0;
}
