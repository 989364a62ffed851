#include "net/connection.h"

#include <stdlib.h>
#include <string.h>

#include "net/address_limit.h"

enum refusal connection_register(struct connection *connection)
{
    struct network *network = network_of(connection->wsi);
    if (connection->is_websocket && network->websocket_count >= MAX_WEBSOCKETS)
        return REFUSAL_SERVER_FULL;
    enum refusal refusal = address_limit_check(network, connection);
    if (refusal)
        return refusal;
    for (int tries = 0; tries < MAX_CONNECTIONS; tries++) {
        struct connection **slot = &network->connections[++network->last_id % MAX_CONNECTIONS];
        if (!*slot) {
            *slot = connection;
            connection->id = network->last_id;
            network->websocket_count += connection->is_websocket;
            return REFUSAL_NONE;
        }
    }
    return REFUSAL_SERVER_FULL;
}

void connection_reset(struct connection *connection, struct lws *wsi)
{
    if (connection->id) {
        network_of(wsi)->connections[connection->id % MAX_CONNECTIONS] = NULL;
        network_of(wsi)->websocket_count -= connection->is_websocket;
    }
    for (struct queued_message *queued; (queued = connection->first); free(queued)) {
        connection->first = queued->next;
        buffer_free(&queued->outgoing.body);
    }
    backlog_abandon(connection->backlog);
    buffer_free(&connection->incoming);
    buffer_free(&connection->closing.body);
    if (connection->http.storing) // nobody else is there to answer it
        http_request_release(connection->http.request);
    if (connection->http.request)
        http_request_release(connection->http.request);
    *connection = (struct connection){0};
}

struct connection *connection_find(const struct network *network, uint64_t id)
{
    struct connection *connection = network->connections[id % MAX_CONNECTIONS];
    return connection && connection->id == id ? connection : NULL;
}

enum refusal connection_submit(struct connection *connection, struct client_message message, size_t size)
{
    message.connection = connection->id;
    message.is_local = connection->is_local;
    memcpy(message.room, connection->room, sizeof message.room);
    memcpy(message.room_id, connection->room_id, sizeof message.room_id);
    size_t events = json_array_size(json_object_get(message.json, "events"));
    struct incoming incoming = {message, .backlog = connection->backlog,
                                .weight = backlog_add(connection->backlog, events, size)};
    return hub_submit(network_of(connection->wsi)->hub, incoming);
}

bool connection_write(struct lws *wsi, const void *bytes, size_t size, enum lws_write_protocol how)
{
    struct network *network = network_of(wsi);
    network->scratch.size = 0;
    buffer_extend(&network->scratch, LWS_PRE);
    buffer_append(&network->scratch, bytes, size);
    network->sent_bytes += size;
    return lws_write(wsi, network->scratch.bytes + LWS_PRE, size, how) >= 0;
}
