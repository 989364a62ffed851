#include "net/reply.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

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
    const struct answer *answer = &link->http.call->answer;
    char location[REQUEST_ROOM_SIZE + 1], retry[16],
        policy[sizeof CONTENT_POLICY + 2 * sizeof link->http.host];
    struct buffer disposition = {0};
    snprintf(location, sizeof location, "%s/", link->room);
    snprintf(retry, sizeof retry, "%d", answer->retry_s);
    snprintf(policy, sizeof policy, CONTENT_POLICY, link->http.host, link->http.host);
    if (answer->name)
        spell_disposition(answer->name, &disposition);
    const char *const headers[][2] = {
        {"cache-control:", link->http.tagged ? "no-cache" : "no-store"},
        {"content-security-policy:", policy},
        {"x-content-type-options:", "nosniff"},
        {"referrer-policy:", "same-origin"}, // under no-referrer, some browsers send "Origin: null"
        {"connection:", link->http.is_last ? "close" : NULL},
        {"etag:", link->http.tagged ? network_of(link->wsi)->files.tag : NULL},
        {"vary:", link->http.tagged ? "accept-encoding" : NULL},
        {"content-encoding:", link->http.gzipped ? "gzip" : NULL},
        {"location:", answer->status == HTTP_STATUS_MOVED_PERMANENTLY ? location : NULL},
        {"retry-after:", answer->retry_s ? retry : NULL},
        {"content-disposition:", (const char *)disposition.bytes},
        {"inkpond-state:", answer->state},
    };
    size_t size = answer_size(answer);
    link->http.answer_bytes = link->http.head_only || answer->status == HTTP_STATUS_NOT_MODIFIED ? 0 : size;

    uint8_t block[LWS_PRE + HEADER_BYTES], *start = block + LWS_PRE, *at = start, *end = block + sizeof block;
    int failed = lws_add_http_common_headers(link->wsi, answer->status, answer->media_type, size, &at, end);
    for (int i = 0; !failed && i < COUNT_OF(headers); i++)
        if (headers[i][1])
            failed = lws_add_http_header_by_name(link->wsi, (const uint8_t *)headers[i][0],
                                                 (const uint8_t *)headers[i][1], (int)strlen(headers[i][1]),
                                                 &at, end);
    buffer_free(&disposition);
    return !failed && lws_finalize_write_http_header(link->wsi, start, &at, end) == 0;
}

// A file that has just been written is in the page cache, and so does not hold this thread up.
static bool write_body(struct link *link)
{
    const struct answer *answer = &link->http.call->answer;
    size_t sent = link->http.sent_bytes, left = link->http.answer_bytes - sent;
    size_t size = left < CHUNK_BYTES ? left : CHUNK_BYTES;
    uint8_t chunk[CHUNK_BYTES];
    if (answer->file && pread(fileno(answer->file), chunk, size, (off_t)sent) != (ssize_t)size)
        return false;
    link->http.sent_bytes += size;
    return link_write(link->wsi, answer->file ? chunk : answer->body.bytes + sent, size,
                      size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP);
}

bool reply_is_sent(const struct link *link)
{
    return link->http.headers_sent && link->http.sent_bytes == link->http.answer_bytes;
}

bool reply_write(struct link *link)
{
    if (link->http.headers_sent)
        return write_body(link);
    link->http.headers_sent = true;
    // libwebsockets 4.1 loops for ever on a pipelined request that has a body, so none may be reached. It
    // does not say whose input it holds, and closing another's connection does no harm.
    link->http.is_last |= network_of(link->wsi)->has_buffered_input;
    return write_headers(link);
}
