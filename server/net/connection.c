#include "net/connection.h"

#include <stdlib.h>
#include <string.h>

#include "net/address_limit.h"

enum refusal link_register(struct link *link)
{
    struct network *network = network_of(link->wsi);
    if (link->is_socket && network->socket_count >= MAX_SOCKETS)
        return REFUSAL_SERVER_FULL;
    enum refusal refusal = share_check_link(network, link);
    if (refusal)
        return refusal;
    for (int tries = 0; tries < MAX_LINKS; tries++) {
        struct link **slot = &network->links[++network->last_id % MAX_LINKS];
        if (!*slot) {
            *slot = link;
            link->id = network->last_id;
            network->socket_count += link->is_socket;
            return REFUSAL_NONE;
        }
    }
    return REFUSAL_SERVER_FULL;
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
        http_request_release(link->http.request);
    if (link->http.request)
        http_request_release(link->http.request);
    *link = (struct link){0};
}

struct link *link_find(const struct network *network, uint64_t id)
{
    struct link *link = network->links[id % MAX_LINKS];
    return link && link->id == id ? link : NULL;
}

enum refusal link_submit(struct link *link, struct client_message message, size_t size)
{
    message.connection = link->id;
    memcpy(message.room, link->room, sizeof message.room);
    memcpy(message.room_id, link->room_id, sizeof message.room_id);
    size_t events = json_array_size(json_object_get(message.json, "events"));
    struct incoming incoming = {message, .backlog = link->backlog,
                                .weight = backlog_add(link->backlog, events, size)};
    return hub_submit(network_of(link->wsi)->hub, incoming);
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
