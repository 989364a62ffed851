#include "net/page_routes.h"

#include <string.h>

#include "net/metrics.h"
#include "net/sample_video.h"
#include "net/ticket_route.h"

static bool header_contains(struct lws *wsi, enum lws_token_indexes header, const char *text)
{
    char value[128];
    return lws_hdr_copy(wsi, value, sizeof value, header) > 0 && strstr(value, text);
}

static void send_file(struct connection *connection, const char *name, enum refusal refusal)
{
    struct static_files *files = &network_of(connection->wsi)->files;
    const struct asset *file = static_files_find(name);
    if (!file)
        return;
    bool cached = !refusal && header_contains(connection->wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH, files->etag);
    bool may_gzip = header_contains(connection->wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, "gzip");
    struct http_response response = {cached ? HTTP_STATUS_NOT_MODIFIED : REFUSALS[refusal].status,
                                     static_files_media_type(file), .retry_s = REFUSALS[refusal].retry_s};
    connection->http.has_etag = !refusal;
    connection->http.gzipped = static_files_read(files, file, may_gzip, &response.body);
    http_respond(connection->http.request, response);
}

static void send_home_page(void *connection, struct http_request *request)
{
    (void)request;
    send_file(connection, "home.html", REFUSAL_NONE);
}

static void send_owner_page(void *connection, struct http_request *request)
{
    (void)request;
    send_file(connection, "owner.html", REFUSAL_NONE);
}

static void send_check_page(void *connection, struct http_request *request)
{
    (void)request;
    send_file(connection, "browser-check.html", REFUSAL_NONE);
}

// People type this address by hand.
static void redirect_to_check_page(void *connection, struct http_request *request)
{
    (void)connection;
    http_redirect(request, "../check");
}

static void send_sample_video(void *context, struct http_request *request)
{
    const struct connection *connection = context;
    struct buffer *video = &network_of(connection->wsi)->files.sample_video;
    if (video->size == 0 && !sample_video_append(video)) {
        buffer_free(video);
        http_refuse_with(request, REFUSAL_BUSY);
        return;
    }
    struct http_response response = {.media_type = "video/mp4"};
    buffer_append(&response.body, video->bytes, video->size);
    http_respond(request, response);
}

// The page is sent even with a refusal, and explains it.
static void send_room_page(void *context, struct http_request *request)
{
    (void)request;
    struct connection *connection = context;
    send_file(connection, "index.html", connection->refusal);
}

static void send_static_file(void *connection, struct http_request *request)
{
    send_file(connection, request->path + strlen("static/"), REFUSAL_NONE);
}

static void send_health(void *connection, struct http_request *request)
{
    (void)connection;
    http_respond(request, http_text_response(HTTP_STATUS_OK, "ok"));
}

static void send_about(void *context, struct http_request *request)
{
    const struct connection *connection = context;
    http_respond_json(request, json_pack("{sb}", "open", network_of(connection->wsi)->server->options.open));
}

static void send_languages(void *connection, struct http_request *request)
{
    (void)connection;
    http_respond_json(request, static_files_languages());
}

static void send_metrics(void *context, struct http_request *request)
{
    const struct connection *connection = context;
    struct http_response response = {.media_type = "text/plain; version=0.0.4; charset=utf-8"};
    metrics_print(network_of(connection->wsi), &response.body);
    http_respond(request, response);
}

const struct route PAGE_ROUTES[] = {
    {METHOD_GET, "/", .handle_without_room = send_home_page},
    {METHOD_GET, "/owner", .handle_without_room = send_owner_page},
    {METHOD_GET, "/check", .handle_without_room = send_check_page},
    {METHOD_GET, "/check/", .handle_without_room = redirect_to_check_page},
    {METHOD_GET, "/check/video.mp4", .handle_without_room = send_sample_video},
    {METHOD_GET, "/static/*", .handle_without_room = send_static_file},
    {METHOD_GET, "/healthz", .handle_without_room = send_health},
    {METHOD_GET, "/about", .handle_without_room = send_about},
    {METHOD_GET, "/languages", .handle_without_room = send_languages},
    {METHOD_GET, "/metrics", .handle_without_room = send_metrics},
    {METHOD_POST, "/ticket", .handle_without_room = ticket_route_handle},
    {METHOD_GET, "", .handle_without_room = send_room_page},
    {0},
};
