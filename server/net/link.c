#include "net/link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool link_register(struct link *link, struct lws *wsi)
{
    struct network *network = network_of(wsi);
    link->wsi = wsi;
    for (int tries = 0; tries < MAX_LINKS; tries++) {
        struct link **slot = &network->links[++network->last_id % MAX_LINKS];
        if (!*slot) {
            *slot = link;
            link->id = network->last_id;
            return true;
        }
    }
    return false;
}

void link_reset(struct link *link, struct lws *wsi)
{
    if (link->id)
        network_of(wsi)->links[link->id % MAX_LINKS] = NULL;
    for (struct letter *letter; (letter = link->first); free(letter)) {
        link->first = letter->next;
        buffer_free(&letter->parcel.body);
    }
    buffer_free(&link->incoming);
    buffer_free(&link->closing.body);
    buffer_free(&link->answer.body);
    *link = (struct link){0};
}

struct link *link_find(const struct network *network, uint64_t id)
{
    struct link *link = network->links[id % MAX_LINKS];
    return link && link->id == id ? link : NULL;
}

bool link_submit(struct link *link, struct request request)
{
    request.connection = link->id;
    memcpy(request.room, link->room, sizeof request.room);
    return hub_submit(network_of(link->wsi)->hub, request);
}

bool link_write(struct lws *wsi, const void *bytes, size_t size, enum lws_write_protocol how)
{
    struct network *network = network_of(wsi);
    network->scratch.size = 0;
    buffer_extend(&network->scratch, LWS_PRE);
    buffer_append(&network->scratch, bytes, size);
    network->sent_bytes += size;
    return lws_write(wsi, network->scratch.bytes + LWS_PRE, size, how) >= 0;
}

const char *link_take_room(struct link *link, const char *path)
{
    if (strncmp(path, "/r/", 3) != 0)
        return NULL;
    path += 3;
    size_t length = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    if (length == 0 || length >= sizeof link->room)
        return NULL;
    snprintf(link->room, sizeof link->room, "%.*s", (int)length, path);
    return path + length;
}
