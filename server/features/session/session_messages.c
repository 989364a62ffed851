#include "features/session/session_messages.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "features/class/people.h"
#include "features/class/rules.h"
#include "features/class/seating.h"
#include "features/class/sheets.h"
#include "features/demo/demo.h"
#include "features/history/history.h"
#include "room/inbox.h"
#include "room/input.h"
#include "room/render.h"
#include "room/rights.h"
#include "room/send.h"
#include "sheet/spec.h"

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
    bool reconnecting =
        !session->live && session->room->host_sheet; // a phone that wakes must not move the projector
    if (session->person->record.role == ROLE_HOST && !live->replay && !reconnecting)
        session->room->host_sheet = live->record.id;
    stop_watching(session);
    session->live = live;
    session->view = render_span(live, (struct box){0, 0, live->record.spec.width, live->record.spec.height});
    session->stroke_box = BOX_EMPTY;
    session->shown_event = 0;
    live->frame_us = 0;
    live->cursors_moved = true;
    if (!sheet_at_rest(live->sheet))
        sheet_clock_wake(live, clock_now_us());
    send_sheet(session);
    rights_send(session);
    streamer_watch(session->room->server->streamer, session->connection, live->feed);
}

void session_send_home(struct session *session)
{
    session_watch(session, layout_home(session->room, session->person));
}

static void leave(struct session *session)
{
    struct room *room = session->room;
    stop_watching(session);
    history_session_left(session);
    streamer_remove_viewer(room->server->streamer, session->connection);
    struct session **link = &room->sessions;
    while (*link != session)
        link = &(*link)->next;
    *link = session->next;
    room->session_count--;
    room->server->metrics.people--;
    free(session);
}

void session_close(struct session *session, enum close_code code, const char *reason)
{
    send_close(session->room->server, session->connection, code, reason);
    leave(session);
}

void session_start(struct session joining, const char *token, struct live_sheet *previous)
{
    struct room *room = joining.room;
    struct session **end = &room->sessions;
    while (*end) {
        if ((*end)->hand == joining.hand)
            session_close(*end, CLOSE_REPLACED, "this hand has connected again elsewhere");
        else
            end = &(*end)->next;
    }
    struct live_sheet *live =
        seating_on_arrival(room, joining.person, previous && !previous->replay ? previous : NULL);
    struct session *session = *end = memory_copy(&joining, sizeof joining);
    session->link_stats = streamer_add_viewer(room->server->streamer, session->connection);
    room->session_count++;
    room->server->metrics.people++;

    send_welcome(session, token);
    rules_send(room, session);
    send_sheets(room, session);
    session_watch(session, live);
    if ((room->reported_failing || room->reported_space != SPACE_ENOUGH) &&
        session->person->record.role == ROLE_HOST)
        send_storage(room);
}

bool session_is_presenter(const struct session *session)
{
    return session->person->record.role == ROLE_PROJECTOR || session->person->record.role == ROLE_HOST;
}

static void set_view(struct session *session, const struct client_message *message)
{
    struct live_sheet *live = session->live;
    double x = message_number(message, "x"), y = message_number(message, "y");
    session->view = render_span(live, (struct box){x, y, x + message_number(message, "width"),
                                                   y + message_number(message, "height")});
    live->frame_us = 0;
    struct view view = {session->view,
                        message_number(message, "scale") / sheet_spec_picture_scale(&live->record.spec),
                        (int)message_number(message, "kbit"),
                        session_is_presenter(session),
                        {x, y, x + message_number(message, "width"), y + message_number(message, "height")}};
    streamer_set_view(session->room->server->streamer, session->connection, view);
}

static void move_cursor(struct session *session, const struct client_message *message)
{
    input_move_cursor(session, message_number(message, "x"), message_number(message, "y"));
}

static void open_sheet(struct session *session, const struct client_message *message)
{
    struct live_sheet *live = room_find_requested_sheet(session, message);
    if (live)
        session_watch(session, live);
}

static void set_overview(struct session *session, const struct client_message *message)
{
    session->wants_overview = message_integer(message, "on");
}

static bool has_host(const struct room *room)
{
    const struct session *session = room->sessions;
    while (session && session->person->record.role != ROLE_HOST)
        session = session->next;
    return session;
}

// The sample covers a sheet in nobody's name, and no freeze stops it: too much to give a pupil in a lesson.
static void play_demo(struct session *session, const struct client_message *message)
{
    enum block_reason block_reason = rights_block_reason(session->room, session->person, session->live);
    if (block_reason != NOT_BLOCKED)
        send_refusal(session, "barrier", rights_explain(block_reason, session->live), 0);
    else if (session->person->record.role != ROLE_HOST && has_host(session->room))
        send_refusal(session, "role", "Only a host can do that.", 0);
    else if (!message_integer(message, "play"))
        demo_stop(session->room, session->live);
    else if (demo_is_offered(session->live))
        demo_start(session->room, session->live);
    else if (!session->live->demo)
        send_refusal(session, "sheet", "The sample painting needs a fresh sheet.", 0);
}

#define FAR 1e6 // pixels
#define PLACE(name, ...)                                         \
    {                                                            \
        name, EVENT_NUMBER, .min = -FAR, .max = FAR, __VA_ARGS__ \
    }
#define EXTENT(name)                                     \
    {                                                    \
        name, EVENT_NUMBER, .max = FAR, .required = true \
    }

const struct message_def SESSION_MESSAGES[] = {
    {"events", ROLE_VIEWER, input_next_event, .keys = {MESSAGE_ID_KEY("sheet"), MESSAGE_ID_KEY("first")}},
    {"cursor", ROLE_VIEWER, move_cursor, .keys = {PLACE("x", .fallback = NAN), PLACE("y", .fallback = NAN)}},
    {"view", ROLE_PROJECTOR, set_view,
     .keys = {PLACE("x", .required = true),
              PLACE("y", .required = true),
              EXTENT("width"),
              EXTENT("height"),
              EXTENT("scale"),
              {"kbit", EVENT_NUMBER, .min = 64, .max = 1e7}}},
    {"open", ROLE_VIEWER, open_sheet, .keys = {MESSAGE_ID_KEY("sheet")}},
    {"overview", ROLE_HOST, set_overview, .keys = {{"on", EVENT_FLAG, .required = true}}},
    {"demo", ROLE_PAINTER, play_demo, .keys = {{"play", EVENT_FLAG, .required = true}}},
    {0},
};

void session_handle(struct session *session, const struct client_message *message)
{
    if (message->type == MESSAGE_DISCONNECT) {
        leave(session);
        return;
    }
    session->person->token_unconfirmed = false;
    if (session->person->record.role < message->def->min_role)
        send_refusal(session, "role",
                     message->def->min_role == ROLE_HOST ? "Only a host can do that." : "You can only watch.",
                     0);
    else
        message->def->run(session, message);
}
