#include "api/incoming.h"

const char *incoming_room_id(const struct incoming *incoming)
{
    return incoming->request ? incoming->request->room_id : incoming->message.room_id;
}

bool incoming_opens_room(const struct incoming *incoming)
{
    return incoming->request || incoming->message.type == MESSAGE_HELLO;
}

void incoming_free(struct incoming *incoming)
{
    json_decref(incoming->message.json);
    backlog_remove(incoming->backlog, incoming->weight);
}
