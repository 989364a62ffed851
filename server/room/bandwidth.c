#include "room/bandwidth.h"

#include "room/class_layout.h"
#include "room/render.h"

// With no limit set, a few friends get the best picture and a class still fits a school's Wi-Fi. The screens
// that everyone looks at get more, and for waves enough for whole frames at full size. In kbit/s.
enum {
    DEFAULT_ROOM_KBIT = 40000,
    DEFAULT_MIN_KBIT = 1800,
    DEFAULT_PRESENTER_KBIT = 12000,
    DEFAULT_PRESENTER_WHOLE_FRAME_KBIT = 24000,
    LOCAL_KBIT = 100000 // which cross no network
};

static int rate_cap_of(const struct session *session)
{
    const struct room *room = session->room;
    int limit = (int)room->record.rules[RULE_KBIT], share = DEFAULT_ROOM_KBIT / room->session_count;
    if (limit)
        return (limit + room->session_count - 1) / room->session_count;
    bool whole_frames = session->live->record.spec.kind->traits.encoder == SHEET_ENCODER_WHOLE_FRAME;
    if (whole_frames && session->wants_best_picture)
        return LOCAL_KBIT;
    int presenter_kbit = whole_frames ? DEFAULT_PRESENTER_WHOLE_FRAME_KBIT : DEFAULT_PRESENTER_KBIT;
    int min_kbit = session_is_presenter(session) ? presenter_kbit : DEFAULT_MIN_KBIT;
    int kbit = share > min_kbit ? share : min_kbit;
    // Streaming ink takes time in proportion to its bytes, and the paint needs that time more.
    return room->load.is_behind && !whole_frames ? kbit / 2 : kbit;
}

static bool has_overview(const struct session *session)
{
    enum role role = session->person->record.role;
    return role == ROLE_PROJECTOR ? session->room->record.rules[RULE_OVERVIEW]
                                  : role == ROLE_HOST && session->wants_overview;
}

static bool overview_has(const struct session *session, const struct live_sheet *live)
{
    uint32_t handout = live->record.handout;
    return !handout || handout == session->overview_handout || session->overview_handout == EVERY_HANDOUT;
}

static void clear_overview(struct session *session)
{
    if (session->overview_last_sheet)
        streamer_clear_overview(session->room->server->streamer, session->connection);
    session->overview_last_sheet = 0;
}

static void update_overview(struct session *session)
{
    struct room *room = session->room;
    uint32_t handout = session->person->record.role == ROLE_PROJECTOR ? layout_current_handout(room)
                                                                      : session->wanted_handout;
    if (handout != session->overview_handout)
        clear_overview(session);
    session->overview_handout = handout;
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!overview_has(session, live))
            continue;
        render_set_in_overview(live, true);
        if (live->record.id > session->overview_last_sheet) {
            streamer_add_to_overview(room->server->streamer, session->connection, live->feed);
            render_request(live);
        }
    }
    session->overview_last_sheet = room->last_sheet_id;
}

// Video for several sheets takes time that their simulation needs more.
static void update_video(struct session *session)
{
    enum { MANY_SHEETS = 4 };
    const struct room *room = session->room;
    bool withheld = room->load.last.awake_sheets >= MANY_SHEETS && !room->load.has_time_to_spare;
    if (withheld != session->video_withheld)
        streamer_withhold_video(room->server->streamer, session->connection, withheld);
    session->video_withheld = withheld;
}

void bandwidth_update(struct room *room)
{
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        render_set_in_overview(live, false);
    for (struct session *session = room->sessions; session; session = session->next) {
        int cap_kbit = rate_cap_of(session);
        if (cap_kbit != session->rate_cap_kbit)
            streamer_set_rate_cap(room->server->streamer, session->connection, cap_kbit);
        session->rate_cap_kbit = cap_kbit;
        update_video(session);
        if (has_overview(session))
            update_overview(session);
        else
            clear_overview(session);
    }
}
