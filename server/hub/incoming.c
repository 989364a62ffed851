#include "hub/incoming.h"

#include "api/route.h"
#include "features/session/join.h"
#include "features/session/session.h"
#include "room/inbox.h"
#include "room/send.h"

const struct refusal_words REFUSALS[] = {
    [REFUSAL_NO_ROOM] = {404, CLOSE_NO_ROOM, "There is no such room.", "there is no such room", 0},
    [REFUSAL_DELETED] = {404, CLOSE_NO_ROOM, "The room has been deleted.", "the room has been deleted", 0},
    [REFUSAL_DAMAGED] = {500, CLOSE_DAMAGED, "The room's file cannot be read. The server's log says why.",
                         "the room's file cannot be read", 0},
    [REFUSAL_THROTTLED] = {429, CLOSE_THROTTLED,
                           "Too many wrong codes have come from your network. Try again in a moment.",
                           "too many wrong codes have come from this address", 5},
    [REFUSAL_FOREIGN] = {403, CLOSE_FORBIDDEN, "The page's Origin does not match the Host.",
                         "the page's Origin does not match the Host", 0},
    [REFUSAL_MISDIRECTED] = {421, CLOSE_FORBIDDEN,
                             "This server is not known by that name. Use its IP address, or start it with "
                             "that name in --public-url.",
                             "the server is not known by that name, which --public-url must give", 0},
    [REFUSAL_BUSY] = {503, CLOSE_OVERLOADED, "The server is busy. Try again in a moment.",
                      "the server cannot take more just now", 2},
    [REFUSAL_CROWDED] = {503, CLOSE_OVERLOADED, "The server has as many connections as it holds.",
                         "the server has as many connections as it holds", 2},
    [REFUSAL_GREEDY] = {429, CLOSE_OVERLOADED,
                        "Your network has as many connections to this server as one may.",
                        "your network has as many connections as one may", 2},
    [REFUSAL_HASTY] = {.code = CLOSE_OVERLOADED, .reason = "your network is connecting too often"},
    [REFUSAL_STOPPING] = {503, CLOSE_STOPPING, "The server is stopping.", "the server is stopping", 0},
    [REFUSAL_NO_ROUTE] = {404, .text = "There is nothing at this address."},
    [REFUSAL_METHOD] = {405, .text = "This address does not take that method."},
};

const char *incoming_room_id(const struct incoming *incoming)
{
    return incoming->request ? incoming->request->room_id : incoming->message.room_id;
}

bool incoming_opens_room(const struct incoming *incoming)
{
    return incoming->request || incoming->message.type == MESSAGE_HELLO;
}

void incoming_end(struct incoming *incoming)
{
    json_decref(incoming->message.json);
    backlog_remove(incoming->backlog, incoming->weight);
}

static struct session *find_session(const struct room *room, uint64_t connection)
{
    struct session *session = room->sessions;
    while (session && session->connection != connection)
        session = session->next;
    return session;
}

// Each new connection brings a new backlog. A host must still get in, to put a stop to it.
static void greet(struct room *room, const struct client_message *hello)
{
    join_room(room, hello);
    struct session *session = find_session(room, hello->connection);
    if (session && session->person->record.role != ROLE_HOST && inboxes_are_crowded(room))
        session_close(session, REFUSALS[REFUSAL_BUSY].code, REFUSALS[REFUSAL_BUSY].reason);
}

void incoming_run(struct incoming *incoming, struct room *room)
{
    struct session *session =
        incoming_opens_room(incoming) ? NULL : find_session(room, incoming->message.connection);
    if (session) {
        inbox_add(session, incoming);
        return;
    }
    if (incoming->request)
        route_dispatch(room, incoming->request);
    else if (incoming->message.type == MESSAGE_HELLO)
        greet(room, &incoming->message);
    incoming_end(incoming); // any other is from someone who has been sent away
}

void http_refuse_with(struct http_request *request, enum refusal refusal)
{
    struct http_response response = http_text_response(REFUSALS[refusal].status, REFUSALS[refusal].text);
    response.retry_s = REFUSALS[refusal].retry_s;
    http_respond(request, response);
}

void incoming_refuse(struct incoming *incoming, const struct server *server, enum refusal refusal)
{
    if (incoming->request)
        http_refuse_with(incoming->request, refusal);
    else if (incoming_opens_room(incoming))
        send_close(server, incoming->message.connection, REFUSALS[refusal].code, REFUSALS[refusal].reason);
    incoming_end(incoming);
}
