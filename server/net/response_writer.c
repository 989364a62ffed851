#include "net/response_writer.h"

#include <ctype.h>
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

void reply_prepare(struct link *link)
{
    char *host = link->http.host;
    int length = lws_hdr_copy(link->wsi, host, sizeof link->http.host, WSI_TOKEN_HOST);
    if (length <= 0 || host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-.:")] != '\0')
        snprintf(host, sizeof link->http.host, "localhost"); // a policy cannot name it
    char version[sizeof "HTTP/1.1"];
    link->http.takes_chunks = lws_hdr_copy(link->wsi, version, sizeof version, WSI_TOKEN_HTTP) > 0 &&
                              strcmp(version, "HTTP/1.1") == 0;
}

// RFC 6266: a plain name for old clients, then the real one.
static void spell_disposition(const char *name, struct buffer *text)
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

static bool write_headers(struct link *link)
{
    const struct http_response *response = &link->http.request->response;
    char location[MESSAGE_ROOM_SIZE + 1], retry[16], length[24],
        options[sizeof CONTENT_POLICY + 2 * sizeof link->http.host];
    struct buffer disposition = {0};
    snprintf(location, sizeof location, "%s/", link->room);
    snprintf(length, sizeof length, "%zu", http_response_size(response));
    snprintf(retry, sizeof retry, "%d", response->retry_s);
    snprintf(options, sizeof options, CONTENT_POLICY, link->http.host, link->http.host);
    if (response->name)
        spell_disposition(response->name, &disposition);
    const char *const headers[][2] = {
        {"content-type:", response->media_type},
        {"content-length:", response->pipe ? NULL : length},
        {"transfer-encoding:", response->pipe && link->http.takes_chunks ? "chunked" : NULL},
        {"cache-control:", link->http.tagged ? "no-cache" : "no-store"},
        {"content-security-policy:", options},
        {"x-content-type-options:", "nosniff"},
        {"referrer-policy:", "same-origin"}, // under no-referrer, some browsers send "Origin: null"
        {"connection:", link->http.is_last ? "close" : NULL},
        {"etag:", link->http.tagged ? network_of(link->wsi)->files.tag : NULL},
        {"vary:", link->http.tagged ? "accept-encoding" : NULL},
        {"content-encoding:", link->http.gzipped ? "gzip" : NULL},
        {"location:", response->status == HTTP_STATUS_MOVED_PERMANENTLY ? location : NULL},
        {"retry-after:", response->retry_s ? retry : NULL},
        {"content-disposition:", (const char *)disposition.bytes},
        {"inkpond-state:", response->state},
    };

    uint8_t block[LWS_PRE + HEADER_BYTES], *start = block + LWS_PRE, *at = start, *end = block + sizeof block;
    int failed = lws_add_http_header_status(link->wsi, response->status, &at, end);
    for (int i = 0; !failed && i < COUNT_OF(headers); i++)
        if (headers[i][1])
            failed = lws_add_http_header_by_name(link->wsi, (const uint8_t *)headers[i][0],
                                                 (const uint8_t *)headers[i][1], (int)strlen(headers[i][1]),
                                                 &at, end);
    buffer_free(&disposition);
    return !failed && lws_finalize_write_http_header(link->wsi, start, &at, end) == 0;
}

// A file is one in memory, and so does not hold this thread up.
static bool write_body(struct link *link)
{
    const struct http_response *response = &link->http.request->response;
    size_t sent = link->http.sent_bytes, left = http_response_size(response) - sent;
    size_t size = left < CHUNK_BYTES ? left : CHUNK_BYTES;
    uint8_t chunk[CHUNK_BYTES];
    if (response->file && pread(fileno(response->file), chunk, size, (off_t)sent) != (ssize_t)size)
        return false;
    link->http.sent_bytes += size;
    link->http.body_sent = size == left;
    return link_write(link->wsi, response->file ? chunk : response->body.bytes + sent, size,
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

static enum reply_step write_from_pipe(struct link *link)
{
    uint8_t bytes[CHUNK_BYTES];
    size_t size = sizeof bytes;
    enum pipe_state state = pipe_read(link->http.request->response.pipe, bytes, &size);
    if (state == PIPE_FAILED)
        return REPLY_FAILED;
    if (state == PIPE_OPEN && size == 0)
        return REPLY_STARVED;
    link->http.body_sent = state == PIPE_FINISHED;
    if (!link->http.takes_chunks)
        return link_write(link->wsi, bytes, size, LWS_WRITE_HTTP) ? REPLY_WROTE : REPLY_FAILED;

    struct buffer chunks = {0};
    if (size > 0)
        append_chunk(&chunks, bytes, size);
    if (state == PIPE_FINISHED)
        append_chunk(&chunks, "", 0);
    bool alive = link_write(link->wsi, chunks.bytes, chunks.size, LWS_WRITE_HTTP);
    buffer_free(&chunks);
    return alive ? REPLY_WROTE : REPLY_FAILED;
}

bool reply_is_sent(const struct link *link)
{
    return link->http.body_sent;
}

enum reply_step reply_write(struct link *link)
{
    struct exchange *http = &link->http;
    const struct http_response *response = &http->request->response;
    if (http->headers_sent && response->pipe)
        return write_from_pipe(link);
    if (http->headers_sent)
        return write_body(link) ? REPLY_WROTE : REPLY_FAILED;

    http->headers_sent = true;
    http->body_sent = http->head_only || response->status == HTTP_STATUS_NOT_MODIFIED ||
                      (!response->pipe && http_response_size(response) == 0);
    http->is_last |= response->pipe && !http->takes_chunks; // only closing can mark its end
    // libwebsockets 4.1 loops for ever on a pipelined request that has a body, so none may be reached. It
    // does not say whose input it holds, and closing another's connection does no harm.
    http->is_last |= network_of(link->wsi)->has_buffered_input;
    return write_headers(link) ? REPLY_WROTE : REPLY_FAILED;
}
