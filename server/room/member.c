#include "room/member.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/class/people.h"
#include "room/class/rights.h"
#include "room/class/rules.h"
#include "room/class/seating.h"
#include "room/class/sheets.h"
#include "room/demo.h"
#include "room/history/history.h"
#include "room/inbox.h"
#include "room/paint.h"
#include "room/show.h"
#include "room/tell.h"
#include "sheet/spec.h"

static void look_away(struct member *member)
{
    inbox_lift(member->room, member->hand);
    if (member->easel && member->hand->points)
        member->easel->cursors_moved = true;
    member->hand->points = false;
    people_tell_soon(member->room);
}

void member_watch(struct member *member, struct easel *easel)
{
    bool arriving =
        !member->easel && member->room->hosts_sheet; // a phone that wakes must not move the projector
    if (member->person->record.role == ROLE_HOST && !easel->replay && !arriving)
        member->room->hosts_sheet = easel->record.id;
    look_away(member);
    member->easel = easel;
    member->view = show_span(easel, (struct box){0, 0, easel->record.spec.width, easel->record.spec.height});
    member->touched = BOX_EMPTY;
    member->marked = 0;
    easel->frame_us = 0;
    easel->cursors_moved = true;
    if (!sheet_at_rest(easel->sheet))
        easel_wake(easel, clock_now_us());
    tell_sheet(member);
    rights_tell(member);
    streamer_watch(member->room->services->streamer, member->connection, easel->feed);
}

void member_send_home(struct member *member)
{
    member_watch(member, seating_home(member->room, member->person));
}

static void leave(struct member *member)
{
    struct room *room = member->room;
    look_away(member);
    history_member_left(member);
    streamer_remove_viewer(room->services->streamer, member->connection);
    struct member **link = &room->members;
    while (*link != member)
        link = &(*link)->next;
    *link = member->next;
    room->member_count--;
    room->services->metrics.people--;
    free(member);
}

void member_expel(struct member *member, enum close_code code, const char *reason)
{
    tell_close(member->room->services, member->connection, code, reason);
    leave(member);
}

void member_enter(struct member arrival, const char *token, struct easel *wish)
{
    struct room *room = arrival.room;
    struct member **end = &room->members;
    while (*end) {
        if ((*end)->hand == arrival.hand)
            member_expel(*end, CLOSE_REPLACED, "this hand has connected again elsewhere");
        else
            end = &(*end)->next;
    }
    struct easel *easel = seating_on_arrival(room, arrival.person, wish && !wish->replay ? wish : NULL);
    struct member *member = *end = memory_copy(&arrival, sizeof arrival);
    member->link_stats = streamer_add_viewer(room->services->streamer, member->connection);
    room->member_count++;
    room->services->metrics.people++;

    tell_welcome(member, token);
    rules_tell(room, member);
    tell_sheets(room, member);
    member_watch(member, easel);
    if ((room->told_failing || room->told_space != SPACE_ENOUGH) && member->person->record.role == ROLE_HOST)
        tell_storage(room);
}

bool member_is_in_front(const struct member *member)
{
    return member->person->record.role == ROLE_PROJECTOR || member->person->record.role == ROLE_HOST;
}

static void set_view(struct member *member, const struct request *request)
{
    struct easel *easel = member->easel;
    double x = verb_number(request, "x"), y = verb_number(request, "y");
    member->view = show_span(
        easel, (struct box){x, y, x + verb_number(request, "width"), y + verb_number(request, "height")});
    easel->frame_us = 0;
    struct view view = {member->view,
                        verb_number(request, "scale") / sheet_spec_picture_scale(&easel->record.spec),
                        (int)verb_number(request, "kbit"),
                        member_is_in_front(member),
                        {x, y, x + verb_number(request, "width"), y + verb_number(request, "height")}};
    streamer_set_view(member->room->services->streamer, member->connection, view);
}

static void point(struct member *member, const struct request *request)
{
    paint_point(member, verb_number(request, "x"), verb_number(request, "y"));
}

static void open_sheet(struct member *member, const struct request *request)
{
    struct easel *easel = sheets_named(member, request);
    if (easel)
        member_watch(member, easel);
}

static void ask_for_overview(struct member *member, const struct request *request)
{
    member->wants_overview = verb_integer(request, "on");
}

static bool has_host(const struct room *room)
{
    const struct member *member = room->members;
    while (member && member->person->record.role != ROLE_HOST)
        member = member->next;
    return member;
}

// The sample covers a sheet in nobody's name, and no freeze stops it: too much to give a pupil in a lesson.
static void play_demo(struct member *member, const struct request *request)
{
    enum barrier barrier = rights_barrier(member->room, member->person, member->easel);
    if (barrier != BARRIER_NONE)
        tell_refusal(member, "barrier", rights_explain(barrier, member->easel), 0);
    else if (member->person->record.role != ROLE_HOST && has_host(member->room))
        tell_refusal(member, "role", "Only a host can do that.", 0);
    else if (!verb_integer(request, "play"))
        demo_stop(member->room, member->easel);
    else if (demo_is_offered(member->easel))
        demo_start(member->room, member->easel);
    else if (!member->easel->demo)
        tell_refusal(member, "sheet", "The sample painting needs a fresh sheet.", 0);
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

const struct verb MEMBER_VERBS[] = {
    {"events", ROLE_VIEWER, paint_next_event, .keys = {VERB_ID("sheet"), VERB_ID("first")}},
    {"cursor", ROLE_VIEWER, point, .keys = {PLACE("x", .fallback = NAN), PLACE("y", .fallback = NAN)}},
    {"view", ROLE_PROJECTOR, set_view,
     .keys = {PLACE("x", .required = true),
              PLACE("y", .required = true),
              EXTENT("width"),
              EXTENT("height"),
              EXTENT("scale"),
              {"kbit", EVENT_NUMBER, .min = 64, .max = 1e7}}},
    {"open", ROLE_VIEWER, open_sheet, .keys = {VERB_ID("sheet")}},
    {"overview", ROLE_HOST, ask_for_overview, .keys = {{"on", EVENT_FLAG, .required = true}}},
    {"demo", ROLE_PAINTER, play_demo, .keys = {{"play", EVENT_FLAG, .required = true}}},
    {0},
};

void member_handle(struct member *member, const struct request *request)
{
    if (request->type == REQUEST_GONE) {
        leave(member);
        return;
    }
    member->person->unheard = false;
    if (member->person->record.role < request->verb->least)
        tell_refusal(member, "role",
                     request->verb->least == ROLE_HOST ? "Only a host can do that." : "You can only watch.",
                     0);
    else
        request->verb->run(member, request);
}
