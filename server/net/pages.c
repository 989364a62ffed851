#include "net/pages.h"

#include <string.h>

#include "net/metrics.h"

static bool header_holds(struct lws *wsi, enum lws_token_indexes header, const char *text)
{
    char value[128];
    return lws_hdr_copy(wsi, value, sizeof value, header) > 0 && strstr(value, text);
}

static bool answer_file(struct link *link, const char *name, enum refusal refusal)
{
    struct files *files = &network_of(link->wsi)->files;
    const struct asset *file = files_find(name);
    if (!file)
        return false;
    bool cached = !refusal && header_holds(link->wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH, files->tag);
    bool may_gzip = header_holds(link->wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, "gzip");
    struct http_response response = {cached ? HTTP_STATUS_NOT_MODIFIED : REFUSALS[refusal].status,
                                     files_media_type(file), .retry_s = REFUSALS[refusal].retry_s};
    link->http.tagged = !refusal;
    link->http.gzipped = files_read(files, file, may_gzip, &response.body);
    http_respond(link->http.request, response);
    return true;
}

bool pages_answer_room(struct link *link, const char *rest, enum refusal refusal)
{
    if (rest[0] != '\0')
        return strcmp(rest, "/") == 0 && answer_file(link, "index.html", refusal);
    // The page's relative URLs need the slash.
    http_respond(link->http.request, http_text_response(HTTP_STATUS_MOVED_PERMANENTLY, ""));
    return true;
}

bool pages_answer(struct link *link, const char *path)
{
    struct network *network = network_of(link->wsi);
    struct http_response response = {0};
    if (strcmp(path, "/") == 0)
        return answer_file(link, "home.html", REFUSAL_NONE);
    if (strcmp(path, "/owner") == 0)
        return answer_file(link, "owner.html", REFUSAL_NONE);
    if (strncmp(path, "/static/", 8) == 0)
        return answer_file(link, path + 8, REFUSAL_NONE);
    if (strcmp(path, "/healthz") == 0) {
        response = http_text_response(HTTP_STATUS_OK, "ok");
    } else if (strcmp(path, "/about") == 0) {
        response =
            http_json_response(HTTP_STATUS_OK, json_pack("{sb}", "open", network->server->options.open));
    } else if (strcmp(path, "/metrics") == 0) {
        response.media_type = "text/plain; version=0.0.4; charset=utf-8";
        metrics_print(network, &response.body);
    } else {
        return false;
    }
    http_respond(link->http.request, response);
    return true;
}
