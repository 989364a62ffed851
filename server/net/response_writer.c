#include "net/response_writer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/body_pipe.h"
#include "base/memory.h"

enum { CHUNK_BYTES = 64 << 10, HEADER_BYTES = 8192 };

// Older Safari does not count a WebSocket to the page's own host as 'self'. Framing is left open, for a
// school's own site: a frame has no cookie to abuse.
#define CONTENT_POLICY                                                                             \
    "default-src 'self'; img-src 'self' blob: data:; media-src blob:; connect-src 'self' ws://%s " \
    "wss://%s; base-uri 'none'; object-src 'none'; frame-src 'none'; form-action 'none'"

void response_prepare(struct connection *connection)
{
    char *host = connection->http.host;
    int length = lws_hdr_copy(connection->wsi, host, sizeof connection->http.host, WSI_TOKEN_HOST);
    if (length <= 0 || host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-.:")] != '\0')
        snprintf(host, sizeof connection->http.host, "localhost"); // a policy cannot name it
    char version[sizeof "HTTP/1.1"];
    connection->http.takes_chunks =
        lws_hdr_copy(connection->wsi, version, sizeof version, WSI_TOKEN_HTTP) > 0 &&
        strcmp(version, "HTTP/1.1") == 0;
}

// RFC 6266: a plain name for old clients, then the real one.
static void format_disposition(const char *name, struct buffer *text)
{
    buffer_append_text(text, "attachment; filename=\"");
    for (const char *c = name; *c; c++)
        if ((*c & 0xc0) != 0x80)
            buffer_append(text, isascii(*c) && *c != '%' ? c : "_", 1);
    buffer_append_text(text, "\"; filename*=UTF-8''");
    for (const char *c = name; *c; c++) {
        char escaped[4];
        snprintf(escaped, sizeof escaped, isalnum((unsigned char)*c) || strchr(".-_", *c) ? "%c" : "%%%02X",
                 (unsigned char)*c);
        buffer_append_text(text, escaped);
    }
    buffer_append(text, "", 1);
}

// JSON in printable ASCII. Jansson escapes every other character but DEL.
static void format_args(const json_t *args, struct buffer *text)
{
    char *json = json_dumps(args, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    for (const char *c = json; *c; c++) {
        if (*c == 0x7f)
            buffer_append_text(text, "\\u007F");
        else
            buffer_append(text, c, 1);
    }
    buffer_append(text, "", 1);
    free(json);
}

static bool write_headers(struct connection *connection)
{
    const struct http_response *response = &connection->http.request->response;
    char retry[16], length[24], policy[sizeof CONTENT_POLICY + 2 * sizeof connection->http.host];
    struct buffer disposition = {0}, args = {0};
    snprintf(length, sizeof length, "%zu", http_response_size(response));
    snprintf(retry, sizeof retry, "%d", response->retry_s);
    snprintf(policy, sizeof policy, CONTENT_POLICY, connection->http.host, connection->http.host);
    if (response->name)
        format_disposition(response->name, &disposition);
    if (response->sentence)
        format_args(json_object_get(response->sentence, "args"), &args);
    const char *const headers[][2] = {
        {"content-type:", response->media_type},
        {"content-length:", response->pipe ? NULL : length},
        {"transfer-encoding:", response->pipe && connection->http.takes_chunks ? "chunked" : NULL},
        {"cache-control:", connection->http.has_etag ? "no-cache" : "no-store"},
        {"content-security-policy:", policy},
        {"x-content-type-options:", "nosniff"},
        {"referrer-policy:", "same-origin"}, // under no-referrer, some browsers send "Origin: null"
        {"connection:", connection->http.is_last ? "close" : NULL},
        {"etag:", connection->http.has_etag ? network_of(connection->wsi)->files.etag : NULL},
        {"vary:", connection->http.has_etag ? "accept-encoding" : NULL},
        {"content-encoding:", connection->http.gzipped ? "gzip" : NULL},
        {"location:", response->location},
        {"retry-after:", response->retry_s ? retry : NULL},
        {"content-disposition:", (const char *)disposition.bytes},
        {"inkpond-state:", response->state},
        {"inkpond-code:", json_string_value(json_object_get(response->sentence, "code"))},
        {"inkpond-args:", (const char *)args.bytes},
    };

    uint8_t block[LWS_PRE + HEADER_BYTES], *start = block + LWS_PRE, *at = start, *end = block + sizeof block;
    int failed = lws_add_http_header_status(connection->wsi, response->status, &at, end);
    for (int i = 0; !failed && i < COUNT_OF(headers); i++)
        if (headers[i][1])
            failed = lws_add_http_header_by_name(connection->wsi, (const uint8_t *)headers[i][0],
                                                 (const uint8_t *)headers[i][1], (int)strlen(headers[i][1]),
                                                 &at, end);
    buffer_free(&disposition);
    buffer_free(&args);
    return !failed && lws_finalize_write_http_header(connection->wsi, start, &at, end) == 0;
}

// The file is in memory, and so does not hold this thread up.
static bool write_body(struct connection *connection)
{
    const struct http_response *response = &connection->http.request->response;
    size_t sent = connection->http.sent_bytes, left = http_response_size(response) - sent;
    size_t size = left < CHUNK_BYTES ? left : CHUNK_BYTES;
    uint8_t chunk[CHUNK_BYTES];
    if (response->file && pread(fileno(response->file), chunk, size, (off_t)sent) != (ssize_t)size)
        return false;
    connection->http.sent_bytes += size;
    connection->http.body_sent = size == left;
    return connection_write(connection->wsi, response->file ? chunk : response->body.bytes + sent, size,
                            size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP);
}

// RFC 9112, section 7.1. An empty chunk ends the body.
static void append_chunk(struct buffer *chunks, const void *bytes, size_t size)
{
    char head[24];
    snprintf(head, sizeof head, "%zx\r\n", size);
    buffer_append_text(chunks, head);
    buffer_append(chunks, bytes, size);
    buffer_append_text(chunks, "\r\n");
}

static enum write_result write_from_pipe(struct connection *connection)
{
    uint8_t bytes[CHUNK_BYTES];
    size_t size = sizeof bytes;
    enum pipe_state state = pipe_read(connection->http.request->response.pipe, bytes, &size);
    if (state == PIPE_FAILED)
        return WRITE_FAILED;
    if (state == PIPE_OPEN && size == 0)
        return WRITE_NO_DATA;
    connection->http.body_sent = state == PIPE_FINISHED;
    if (!connection->http.takes_chunks)
        return connection_write(connection->wsi, bytes, size, LWS_WRITE_HTTP) ? WRITE_DONE : WRITE_FAILED;

    struct buffer chunks = {0};
    if (size > 0)
        append_chunk(&chunks, bytes, size);
    if (state == PIPE_FINISHED)
        append_chunk(&chunks, "", 0);
    bool alive = connection_write(connection->wsi, chunks.bytes, chunks.size, LWS_WRITE_HTTP);
    buffer_free(&chunks);
    return alive ? WRITE_DONE : WRITE_FAILED;
}

bool response_is_sent(const struct connection *connection)
{
    return connection->http.body_sent;
}

enum write_result response_write(struct connection *connection)
{
    struct http_exchange *http = &connection->http;
    const struct http_response *response = &http->request->response;
    if (http->headers_sent && response->pipe)
        return write_from_pipe(connection);
    if (http->headers_sent)
        return write_body(connection) ? WRITE_DONE : WRITE_FAILED;

    http->headers_sent = true;
    http->body_sent = http->head_only || response->status == HTTP_STATUS_NOT_MODIFIED ||
                      (!response->pipe && http_response_size(response) == 0);
    http->is_last |= response->pipe && !http->takes_chunks; // only closing can mark its end
    // libwebsockets 4.1 loops for ever on a pipelined request that has a body, so none may be reached. It
    // does not say whose input it holds, and closing another's connection does no harm.
    http->is_last |= network_of(connection->wsi)->has_buffered_input;
    return write_headers(connection) ? WRITE_DONE : WRITE_FAILED;
}
