#include "net/pages.h"

#include <string.h>

#include "net/metrics.h"

static bool header_holds(struct lws *wsi, enum lws_token_indexes header, const char *text)
{
    char value[128];
    return lws_hdr_copy(wsi, value, sizeof value, header) > 0 && strstr(value, text);
}

static bool answer_file(struct link *link, const char *name, enum rebuff rebuff)
{
    struct files *files = &network_of(link->wsi)->files;
    const struct asset *file = files_find(name);
    if (!file)
        return false;
    bool cached = !rebuff && header_holds(link->wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH, files->tag);
    bool may_gzip = header_holds(link->wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, "gzip");
    struct answer answer = {cached ? HTTP_STATUS_NOT_MODIFIED : REBUFFS[rebuff].status,
                            files_media_type(file), .retry_s = REBUFFS[rebuff].retry_s};
    link->http.tagged = !rebuff;
    link->http.gzipped = files_read(files, file, may_gzip, &answer.body);
    call_answer(link->http.call, answer);
    return true;
}

bool pages_answer_room(struct link *link, const char *rest, enum rebuff rebuff)
{
    if (rest[0] != '\0')
        return strcmp(rest, "/") == 0 && answer_file(link, "index.html", rebuff);
    // The page's relative URLs need the slash.
    call_answer(link->http.call, answer_of_text(HTTP_STATUS_MOVED_PERMANENTLY, ""));
    return true;
}

bool pages_answer(struct link *link, const char *path)
{
    struct network *network = network_of(link->wsi);
    struct answer answer = {0};
    if (strcmp(path, "/") == 0)
        return answer_file(link, "home.html", REBUFF_NONE);
    if (strcmp(path, "/owner") == 0)
        return answer_file(link, "owner.html", REBUFF_NONE);
    if (strncmp(path, "/static/", 8) == 0)
        return answer_file(link, path + 8, REBUFF_NONE);
    if (strcmp(path, "/healthz") == 0) {
        answer = answer_of_text(HTTP_STATUS_OK, "ok");
    } else if (strcmp(path, "/about") == 0) {
        answer = answer_of_json(HTTP_STATUS_OK, json_pack("{sb}", "open", network->services->policy.open));
    } else if (strcmp(path, "/metrics") == 0) {
        answer.media_type = "text/plain; version=0.0.4; charset=utf-8";
        metrics_print(network, &answer.body);
    } else {
        return false;
    }
    call_answer(link->http.call, answer);
    return true;
}
