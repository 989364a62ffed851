#include "room/route_sheet.h"

struct live_sheet *route_sheet(const struct room *room, struct http_request *request)
{
    struct live_sheet *live = room_find_stored_sheet(room, request->number);
    if (live)
        return live;
    http_refuse(request, 404, "There is no such sheet.");
    return NULL;
}
