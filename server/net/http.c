#include "net/http.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/asset.h"
#include "base/memory.h"
#include "net/metrics.h"

extern const struct asset CLIENT_FILES[];

enum { CHUNK_BYTES = 64 << 10, PATIENCE_S = 120 };
enum { PAUSE = LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW };

static const char PLAIN[] = "text/plain; charset=utf-8";
// Older Safari does not count a WebSocket to the page's own host as 'self'.
static const char CONTENT_POLICY[] =
    "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' ws: wss:; "
    "base-uri 'none'; object-src 'none'";

void http_init(struct network *network)
{
    uint8_t digest[crypto_generichash_BYTES_MIN];
    char hex[17];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    for (const struct asset *file = CLIENT_FILES; file->name; file++)
        crypto_generichash_update(&state, (const uint8_t *)file->bytes, file->size + 1);
    crypto_generichash_final(&state, digest, sizeof digest);
    snprintf(network->files_tag, sizeof network->files_tag, "\"%s\"",
             sodium_bin2hex(hex, sizeof hex, digest, 8));
}

void http_answer(struct link *link, struct parcel parcel)
{
    link->answer = parcel;
    if (link->id)
        lws_rx_flow_control(link->wsi, LWS_RXFLOW_REASON_APPLIES_ENABLE | PAUSE);
    lws_callback_on_writable(link->wsi);
}

static void answer_text(struct link *link, int status, const char *text)
{
    struct parcel parcel = {.code = status, .media_type = PLAIN};
    buffer_append_text(&parcel.body, text);
    http_answer(link, parcel);
}

static const char *media_type_of(const char *name)
{
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (int i = 0; i < COUNT_OF(TYPES); i++)
        if (strcmp(strrchr(name, '.'), TYPES[i][0]) == 0)
            return TYPES[i][1];
    return PLAIN;
}

static bool answer_file(struct link *link, const char *name)
{
    const struct asset *file = asset_find(CLIENT_FILES, name);
    if (!file)
        return false;
    char known[128];
    link->tag = network_of(link->wsi)->files_tag;
    bool cached = lws_hdr_copy(link->wsi, known, sizeof known, WSI_TOKEN_HTTP_IF_NONE_MATCH) > 0 &&
                  strstr(known, link->tag);
    struct parcel parcel = {.code = cached ? HTTP_STATUS_NOT_MODIFIED : HTTP_STATUS_OK,
                            .media_type = media_type_of(name)};
    buffer_append(&parcel.body, file->bytes, file->size);
    http_answer(link, parcel);
    return true;
}

// `file` is "N.png" or "N.jsonl". The hub answers.
static bool ask_for_download(struct link *link, const char *file)
{
    size_t digits = strspn(file, "0123456789");
    bool picture = strcmp(file + digits, ".png") == 0;
    if (digits == 0 || digits > 9 || !(picture || strcmp(file + digits, ".jsonl") == 0))
        return false;

    char header[128];
    bool bearer = lws_hdr_copy(link->wsi, header, sizeof header, WSI_TOKEN_HTTP_AUTHORIZATION) > 0 &&
                  strncasecmp(header, "Bearer ", 7) == 0;
    struct request request = {picture ? REQUEST_PICTURE : REQUEST_LOG, .sheet = strtod(file, NULL)};
    if (link_register(link, link->wsi)) {
        request.message = json_string_nocheck(bearer ? header + 7 : "");
        request.token = json_string_value(request.message);
        // While an answer is awaited, libwebsockets reads nothing, and so would spin if the client spoke or
        // left.
        lws_rx_flow_control(link->wsi, LWS_RXFLOW_REASON_APPLIES_DISABLE | PAUSE);
        if (link_submit(link, request))
            return true;
    }
    answer_text(link, HTTP_STATUS_SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment.\n");
    return true;
}

static bool route_room(struct link *link, const char *rest)
{
    if (strcmp(rest, "") == 0) { // the page's relative URLs need the slash
        answer_text(link, HTTP_STATUS_MOVED_PERMANENTLY, "");
        return true;
    }
    if (strcmp(rest, "/") == 0 && answer_file(link, "index.html")) {
        if (!hub_has_room(network_of(link->wsi)->hub, link->room)) { // the page itself explains
            link->answer.code = HTTP_STATUS_NOT_FOUND;
            link->tag = NULL;
        }
        return true;
    }
    return strncmp(rest, "/sheets/", 8) == 0 && ask_for_download(link, rest + 8);
}

static bool route(struct link *link, const char *path)
{
    const char *rest = link_take_room(link, path);
    if (rest)
        return route_room(link, rest);
    if (strcmp(path, "/") == 0)
        return answer_file(link, "home.html");
    if (strncmp(path, "/static/", 8) == 0)
        return answer_file(link, path + 8);
    if (strcmp(path, "/healthz") == 0) {
        answer_text(link, HTTP_STATUS_OK, "ok\n");
        return true;
    }
    if (strcmp(path, "/metrics") == 0) {
        struct parcel parcel = {.code = HTTP_STATUS_OK,
                                .media_type = "text/plain; version=0.0.4; charset=utf-8"};
        metrics_print(network_of(link->wsi), &parcel.body);
        http_answer(link, parcel);
        return true;
    }
    return false;
}

int http_begin(struct link *link, struct lws *wsi, const char *path)
{
    link_reset(link, wsi);
    link->wsi = wsi;
    link->head_only = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    if (!link->head_only && lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) == 0) {
        lws_return_http_status(wsi, HTTP_STATUS_METHOD_NOT_ALLOWED, NULL);
        return -1;
    }
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, PATIENCE_S);
    if (!route(link, path))
        answer_text(link, HTTP_STATUS_NOT_FOUND, "There is nothing at this address.\n");
    return 0;
}

static bool write_headers(struct link *link)
{
    char location[REQUEST_ROOM_SIZE + 1];
    snprintf(location, sizeof location, "%s/", link->room);
    const char *const headers[][2] = {
        {"cache-control:", link->tag ? "no-cache" : "no-store"},
        {"content-security-policy:", CONTENT_POLICY},
        {"x-content-type-options:", "nosniff"},
        {"referrer-policy:", "no-referrer"},
        {"etag:", link->tag},
        {"location:", link->answer.code == HTTP_STATUS_MOVED_PERMANENTLY ? location : NULL},
        {"inkpond-state:", link->answer.state[0] ? link->answer.state : NULL},
    };
    uint8_t block[LWS_PRE + 1024], *start = block + LWS_PRE, *at = start, *end = block + sizeof block;
    int failed = lws_add_http_common_headers(link->wsi, link->answer.code, link->answer.media_type,
                                             link->answer.body.size, &at, end);
    for (int i = 0; !failed && i < COUNT_OF(headers); i++)
        if (headers[i][1])
            failed = lws_add_http_header_by_name(link->wsi, (const uint8_t *)headers[i][0],
                                                 (const uint8_t *)headers[i][1], (int)strlen(headers[i][1]),
                                                 &at, end);
    return !failed && lws_finalize_write_http_header(link->wsi, start, &at, end) == 0;
}

int http_write(struct link *link, struct lws *wsi)
{
    if (link->answer.code == 0)
        return 0;
    bool bodiless = link->head_only || link->answer.code == HTTP_STATUS_NOT_MODIFIED;
    size_t left = bodiless ? 0 : link->answer.body.size - link->sent;
    if (!link->headers_sent) {
        link->headers_sent = true;
        if (!write_headers(link))
            return -1;
    } else if (left > 0) {
        size_t size = left < CHUNK_BYTES ? left : CHUNK_BYTES;
        if (!link_write(wsi, link->answer.body.bytes + link->sent, size,
                        size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP))
            return -1;
        link->sent += size;
        lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, PATIENCE_S);
    } else {
        link_reset(link, wsi);
        return lws_http_transaction_completed(wsi) ? -1 : 0; // only a negative verdict closes
    }
    lws_callback_on_writable(wsi);
    return 0;
}
