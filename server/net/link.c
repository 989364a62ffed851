#include "net/link.h"

#include <stdlib.h>
#include <string.h>

#include "net/share.h"

enum rebuff link_register(struct link *link)
{
    struct network *network = network_of(link->wsi);
    if (link->is_socket && network->socket_count >= MAX_SOCKETS)
        return REBUFF_CROWDED;
    enum rebuff rebuff = share_check_link(network, link);
    if (rebuff)
        return rebuff;
    for (int tries = 0; tries < MAX_LINKS; tries++) {
        struct link **slot = &network->links[++network->last_id % MAX_LINKS];
        if (!*slot) {
            *slot = link;
            link->id = network->last_id;
            network->socket_count += link->is_socket;
            return REBUFF_NONE;
        }
    }
    return REBUFF_CROWDED;
}

void link_reset(struct link *link, struct lws *wsi)
{
    if (link->id) {
        network_of(wsi)->links[link->id % MAX_LINKS] = NULL;
        network_of(wsi)->socket_count -= link->is_socket;
    }
    for (struct letter *letter; (letter = link->first); free(letter)) {
        link->first = letter->next;
        buffer_free(&letter->outgoing.body);
    }
    backlog_abandon(link->backlog);
    buffer_free(&link->incoming);
    buffer_free(&link->closing.body);
    if (link->http.storing) // nobody else is there to answer it
        call_release(link->http.call);
    if (link->http.call)
        call_release(link->http.call);
    *link = (struct link){0};
}

struct link *link_find(const struct network *network, uint64_t id)
{
    struct link *link = network->links[id % MAX_LINKS];
    return link && link->id == id ? link : NULL;
}

enum rebuff link_submit(struct link *link, struct request request, size_t size)
{
    request.connection = link->id;
    memcpy(request.room, link->room, sizeof request.room);
    memcpy(request.room_id, link->room_id, sizeof request.room_id);
    size_t events = json_array_size(json_object_get(request.message, "events"));
    struct errand errand = {request, .backlog = link->backlog,
                            .weight = backlog_add(link->backlog, events, size)};
    return hub_submit(network_of(link->wsi)->hub, errand);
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
