#include "net/ticket_route.h"

#include "net/connection.h"
#include "net/peer_user.h"

void ticket_route_handle(void *context, struct http_request *request)
{
    const struct connection *connection = context;
    struct network *network = network_of(connection->wsi);
    if (connection->refusal)
        return;
    // Another user may have read the ticket in the list of processes, and be quicker than the browser.
    if (!request->is_local || !ticket_is_valid(network->server->options.ticket_key, request->secret) ||
        peer_is_other_user(lws_get_socket_fd(connection->wsi)) ||
        !ticket_use(&network->used_tickets, request->secret)) {
        http_refuse(request, 403, SENTENCE(TICKET_REFUSED));
        return;
    }
    char key[TOKEN_SIZE];
    keys_derive_owner(network->server->data_dir, key);
    http_respond_json(request, json_pack("{ss}", "key", key));
}
