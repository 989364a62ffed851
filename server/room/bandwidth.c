#include "room/bandwidth.h"

#include "features/session/session.h"

// With no limit set, a few friends get a lavish picture and a class still fits a school's Wi-Fi. The screens
// that everyone looks at get more, and for waves enough for whole frames at full size. In kbit/s.
enum {
    USUAL_ROOM_KBIT = 40000,
    USUAL_LEAST_KBIT = 1800,
    USUAL_FRONT_KBIT = 12000,
    USUAL_FRONT_WAVES_KBIT = 24000
};

static int ration_of(const struct session *session)
{
    const struct room *room = session->room;
    int limit = (int)room->record.rules[RULE_KBIT], share = USUAL_ROOM_KBIT / room->session_count;
    if (limit)
        return (limit + room->session_count - 1) / room->session_count;
    bool whole_frames = session->live->record.spec.kind->traits.encoder == SHEET_ENCODER_WHOLE_FRAME;
    int front = whole_frames ? USUAL_FRONT_WAVES_KBIT : USUAL_FRONT_KBIT;
    int least = session_is_presenter(session) ? front : USUAL_LEAST_KBIT;
    return share > least ? share : least;
}

static bool has_overview(const struct session *session)
{
    enum role role = session->person->record.role;
    return role == ROLE_PROJECTOR ? session->room->record.rules[RULE_OVERVIEW]
                                  : role == ROLE_HOST && session->wants_overview;
}

static void update_overview(struct session *session)
{
    struct room *room = session->room;
    uint32_t wanted = has_overview(session) ? room->last_sheet_id : 0;
    if (wanted < session->glanced)
        streamer_clear_overview(room->server->streamer, session->connection);
    for (struct live_sheet *live = room->live_sheets; live && wanted > session->glanced; live = live->next) {
        if (live->record.id > session->glanced && !live->replay) {
            streamer_add_to_overview(room->server->streamer, session->connection, live->feed);
            live->frame_us = 0;
        }
    }
    session->glanced = wanted;
}

void bandwidth_update(struct room *room)
{
    room->overviewed = false;
    for (struct session *session = room->sessions; session; session = session->next) {
        int ration = ration_of(session);
        if (ration != session->rate_cap_kbit)
            streamer_set_rate_cap(room->server->streamer, session->connection, ration);
        session->rate_cap_kbit = ration;
        update_overview(session);
        room->overviewed |= session->glanced > 0;
    }
}
