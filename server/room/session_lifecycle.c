#include "room/session_lifecycle.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sentence.h"
#include "room/class_layout.h"
#include "room/inbox.h"
#include "room/render.h"
#include "room/rights.h"
#include "room/roster.h"
#include "room/send.h"
#include "room/sheet_clock.h"

static void stop_watching(struct session *session)
{
    inbox_end_stroke(session->room, session->hand);
    if (session->live && session->hand->has_cursor)
        session->live->cursors_moved = true;
    session->hand->has_cursor = false;
    roster_send_soon(session->room);
}

void session_watch(struct session *session, struct live_sheet *live)
{
    // A phone that wakes up must not move the projector.
    bool reconnecting = !session->live && session->room->host_sheet;
    if (session->person->record.role == ROLE_HOST && !live->is_replay && !reconnecting)
        session->room->host_sheet = live->record.id;
    stop_watching(session);
    session->live = live;
    session->view = render_span(live, (struct box){0, 0, live->record.spec.width, live->record.spec.height});
    session->stroke_box = BOX_EMPTY;
    session->shown_event = 0;
    render_request(live);
    live->cursors_moved = true;
    sheet_clock_wake_if_moving(live);
    send_sheet(session, rights_list_ops(session));
    rights_send(session);
    streamer_watch(session->room->server->streamer, session->connection, live->feed);
}

void session_send_home(struct session *session)
{
    session_watch(session, layout_home(session->room, session->person));
}

struct session *session_add(struct session joining)
{
    struct room *room = joining.room;
    struct session **end = &room->sessions;
    while (*end)
        end = &(*end)->next;
    struct session *session = *end = memory_copy(&joining, sizeof joining);
    session->link_stats = streamer_add_viewer(room->server->streamer, session->connection);
    room->session_count++;
    room->server->metrics.people++;
    return session;
}

static void leave(struct session *session)
{
    struct room *room = session->room;
    stop_watching(session);
    session->on_leave(session);
    streamer_remove_viewer(room->server->streamer, session->connection);
    struct session **link = &room->sessions;
    while (*link != session)
        link = &(*link)->next;
    *link = session->next;
    room->session_count--;
    room->server->metrics.people--;
    free(session);
}

void session_close(struct session *session, enum close_code code, enum sentence reason)
{
    send_close(session->room->server, session->connection, code, reason);
    leave(session);
}

void session_handle(struct session *session, const struct client_message *message)
{
    if (message->type == MESSAGE_DISCONNECT) {
        leave(session);
        return;
    }
    session->person->token_unconfirmed = false;
    if (session->person->record.role < message->def->min_role)
        send_refusal(
            session, "role",
            message->def->min_role == ROLE_HOST ? SENTENCE(ROLE_NEEDED, "host") : SENTENCE(WATCH_ONLY), 0);
    else
        message->def->run(session, message);
}
