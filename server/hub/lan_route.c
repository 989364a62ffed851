// POST /r/ROOM/lan, with which a host lets in the other devices on the network (protocol/http.md).
#include "features/class/invitation.h"
#include "features/class/rules.h"
#include "hub/room_lifecycle.h"

static void send_rules(struct room *room)
{
    rules_send(room, NULL);
}

static void open_lan(struct room *room, struct http_request *request)
{
    struct server_options *options = &room->server->options;
    struct error error;
    if (!invitation_may_open_lan(room, request, &error)) {
        http_refuse(request, 403, &error);
    } else if (!public_address_is_any(&options->public_address) &&
               !options->open_lan(options->open_lan_context, &options->public_address, &error)) {
        http_refuse(request, 500, SENTENCE(LAN_FAILED, &error));
    } else {
        room_lifecycle_for_each_open(room->server, send_rules);
        http_respond(request, (struct http_response){.status = 204});
    }
}

const struct route LAN_ROUTES[] = {
    {METHOD_POST, "lan", ROLE_HOST, .handle = open_lan},
    {0},
};
