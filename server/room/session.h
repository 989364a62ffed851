// What a room knows about one connected page. session_lifecycle.h moves sessions between sheets and ends
// them.
#pragma once

#include "room/brush_report.h"
#include "room/person.h"
#include "stream/streamer.h"

// In sheet pixels.
struct box {
    double left, top, right, bottom;
};

// Why a person may send no event at all to a sheet.
enum block_reason {
    NOT_BLOCKED,
    BLOCKED_REPLAY,
    BLOCKED_UNLOADABLE,
    BLOCKED_HELD,
    BLOCKED_SAVING,
    BLOCKED_FULL,
    BLOCKED_FROZEN,
    BLOCKED_PEN,
    BLOCKED_VIEWER,
    BLOCKED_PRIVATE
};

struct rights {
    enum role role;
    enum block_reason block_reason;
    bool sets, shares; // EVENT_FOR_SETTERS and EVENT_FOR_SHARERS
    uint32_t home;     // the sheet on which the person belongs
};

#define EVERY_HANDOUT UINT32_MAX

struct session {
    uint64_t connection;
    struct room *room;
    struct person *person;
    struct hand *hand;
    struct live_sheet *live;                   // the one that it watches
    void (*on_leave)(struct session *session); // called before it is freed

    struct tile_span view;
    uint32_t shown_event;  // its last event that a frame has shown
    struct box stroke_box; // what its events since then have passed over
    double stroke_radius;  // how far its stroke's marks reach beyond that box

    struct rights rights; // as last sent to it
    uint32_t reported;    // the number in its last "applied" message
    int64_t report_us;    // the earliest time for the next

    struct brush_report brush; // as last sent to it in this stroke

    const struct link_stats *link_stats;
    int rate_cap_kbit;
    bool video_withheld;
    bool is_local;           // the page is on the server's own machine
    bool wants_best_picture; // which only a local presenter can
    bool poor_link, away;
    bool wants_overview, wants_readings;
    uint32_t wanted_handout;      // for its overview, or EVERY_HANDOUT
    uint32_t overview_last_sheet; // it gets thumbnails of the sheets up to this id,
    uint32_t overview_handout;    // except for those of other hand-outs than this
    struct session *next;
};

// Whether it is a screen that the whole class may be looking at: a projector's or a host's.
static inline bool session_is_presenter(const struct session *session)
{
    return session->person->record.role == ROLE_PROJECTOR || session->person->record.role == ROLE_HOST;
}
