#include "room/route_sheet.h"

#include "base/sentence.h"

struct live_sheet *route_sheet(const struct room *room, struct http_request *request)
{
    struct live_sheet *live = room_find_stored_sheet(room, request->number);
    if (!live)
        http_refuse(request, 404, SENTENCE(NO_SUCH_SHEET));
    else if (live->load_outcome == LOAD_FAILED)
        http_refuse(request, 500, SENTENCE_OF(live->unavailable_reason));
    else
        return live;
    return NULL;
}
