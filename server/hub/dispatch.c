#include "hub/dispatch.h"

#include "features/session/join.h"
#include "hub/router.h"
#include "room/inbox.h"
#include "room/send.h"
#include "room/session_lifecycle.h"

static struct session *find_session(const struct room *room, uint64_t connection)
{
    struct session *session = room->sessions;
    while (session && session->connection != connection)
        session = session->next;
    return session;
}

// Each connection may queue its own backlog of messages, so an overloaded room turns newcomers away. Hosts
// are still let in, because they can stop the flood.
static void handle_hello(struct room *room, const struct client_message *hello)
{
    join_room(room, hello);
    struct session *session = find_session(room, hello->connection);
    if (session && session->person->record.role != ROLE_HOST && inboxes_are_overloaded(room))
        session_close(session, REFUSALS[REFUSAL_BUSY].code, REFUSALS[REFUSAL_BUSY].reason);
}

void dispatch_incoming(struct incoming *incoming, struct room *room)
{
    struct session *session =
        incoming_opens_room(incoming) ? NULL : find_session(room, incoming->message.connection);
    if (session) {
        inbox_add(session, incoming);
        return;
    }
    if (incoming->request)
        router_dispatch(room, incoming->request);
    else if (incoming->message.type == MESSAGE_HELLO)
        handle_hello(room, &incoming->message);
    incoming_free(incoming); // any other is from someone who has been sent away
}

void dispatch_refuse(struct incoming *incoming, const struct server *server, enum refusal refusal)
{
    if (incoming->request)
        http_refuse_with(incoming->request, refusal);
    else if (incoming_opens_room(incoming))
        send_close(server, incoming->message.connection, REFUSALS[refusal].code, REFUSALS[refusal].reason);
    incoming_free(incoming);
}
