#include "features/session/session_messages.h"

#include <math.h>

#include "room/input.h"
#include "room/render.h"
#include "room/session_lifecycle.h"
#include "room/sheet_list.h"
#include "sheet/spec.h"

static void set_view(struct session *session, const struct client_message *message)
{
    struct live_sheet *live = session->live;
    double x = message_number(message, "x"), y = message_number(message, "y");
    session->view = render_span(live, (struct box){x, y, x + message_number(message, "width"),
                                                   y + message_number(message, "height")});
    render_request(live);
    session->wants_best_picture =
        message_integer(message, "best") && session->is_local && session_is_presenter(session);
    struct view view = {session->view,
                        message_number(message, "scale") / sheet_spec_picture_scale(&live->record.spec),
                        (int)message_number(message, "kbit"),
                        session_is_presenter(session),
                        message_integer(message, "video"),
                        session->wants_best_picture,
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
    session->wanted_handout =
        message_has(message, "handout") ? message_integer(message, "handout") : EVERY_HANDOUT;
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
              {"kbit", EVENT_NUMBER, .min = 64, .max = 1e7},
              {"video", .type = EVENT_FLAG},
              {"best", .type = EVENT_FLAG}}},
    {"open", ROLE_VIEWER, open_sheet, .keys = {MESSAGE_ID_KEY("sheet")}},
    {"overview", ROLE_HOST, set_overview,
     .keys = {{"on", EVENT_FLAG, .required = true}, {"handout", EVENT_INTEGER, .max = MESSAGE_MAX_ID}}},
    {0},
};
