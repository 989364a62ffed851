#include "room/paint.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "room/class/people.h"
#include "room/class/rights.h"
#include "room/keep.h"
#include "room/tell.h"
#include "room/waves/waves.h"

static const int64_t REPORT_GAP_US = 100 * US_PER_MS;

static enum event_stroke_part part_of(const struct easel *easel, const struct event *event)
{
    return easel->record.spec.kind->grammar->forms[event->op].stroke;
}

// A hand paints on one sheet at a time, and what is not part of a stroke under way is not logged.
bool paint_apply(struct room *room, struct easel *easel, struct hand *hand, struct event *event,
                 struct error *error)
{
    enum event_stroke_part part = part_of(easel, event);
    bool painting_here = hand->record.stroke_sheet == easel->record.id;
    if (!painting_here && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        return true;
    event->who = hand->record.who;
    if (!waves_apply(easel, event, clock_now_us(), error))
        return false;

    if (part == EVENT_STROKE_BEGINS || part == EVENT_STROKE_ENDS) {
        hand->record.stroke_sheet = part == EVENT_STROKE_BEGINS ? easel->record.id : 0;
        hand->unsaved = easel->cursors_moved = true;
    }
    authorship_note(easel, hand, event);
    room->services->metrics.events++;
    keep_soon(room);
    return true;
}

void paint_lift(struct room *room, struct hand *hand)
{
    struct easel *easel = room_find_easel(room, hand->record.stroke_sheet);
    struct event up;
    struct error error;
    if (easel && event_init(easel->record.spec.kind->grammar, "up", &up))
        paint_apply(room, easel, hand, &up, &error);
}

void paint_point(struct member *member, double x, double y)
{
    member->hand->points = !isnan(x) && !isnan(y);
    member->hand->x = x;
    member->hand->y = y;
    member->easel->cursors_moved = true;
}

static void touch(struct member *member, double x, double y)
{
    struct box *box = &member->touched;
    *box = (struct box){fmin(box->left, x), fmin(box->top, y), fmax(box->right, x), fmax(box->bottom, y)};
}

static void follow(struct member *member, const struct event *event)
{
    struct hand *hand = member->hand;
    enum event_stroke_part part = part_of(member->easel, event);
    double x, y;
    const struct sheet_spec *spec = &member->easel->record.spec;
    if (part == EVENT_STROKE_BEGINS)
        member->reach = spec->kind->reach ? spec->kind->reach(spec, event) : 0;
    if (hand->points && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        touch(member, hand->x, hand->y);
    if (event_position(spec->kind->grammar, event, &x, &y)) {
        touch(member, x, y);
        paint_point(member, x, y);
    }
}

uint32_t paint_last_event(const struct request *request)
{
    if (request->type != REQUEST_VERB || request->verb->run != paint_next_event)
        return 0;
    return verb_integer(request, "first") + json_array_size(json_object_get(request->message, "events")) - 1;
}

struct permit paint_permit(const struct member *member, const struct request *request)
{
    const struct room *room = member->room;
    const struct easel *easel = room_find_easel(room, verb_integer(request, "sheet"));
    if (!easel || rights_barrier(room, member->person, easel) != BARRIER_NONE)
        return (struct permit){0};
    const struct event_grammar *grammar = easel->record.spec.kind->grammar;
    struct permit permit = {.shares = rights_grant(room, member->person, EVENT_FOR_SHARERS)};
    assert(grammar->form_count <= (int)sizeof permit.ops * CHAR_BIT);
    for (int op = 0; op < grammar->form_count; op++)
        if (rights_grant(room, member->person, grammar->forms[op].authority))
            permit.ops |= 1U << op;
    return permit;
}

bool paint_must_wait(const struct room *room, const struct request *request)
{
    const struct easel *easel =
        request->permit.ops ? room_find_easel(room, verb_integer(request, "sheet")) : NULL;
    return easel && easel->held;
}

// The reason for refusing the event, with the words in `error`; or NULL. It is enough that the event was
// allowed when it arrived, or that it is now.
static const char *object_to(struct member *member, struct easel *easel, struct event *event,
                             struct permit permit, struct error *error)
{
    const struct event_form *form = &easel->record.spec.kind->grammar->forms[event->op];
    const struct room *room = member->room;
    if (form->stroke == EVENT_STROKE_ENDS)
        return NULL;
    bool permitted = permit.ops & 1U << event->op;
    enum barrier barrier = permitted ? BARRIER_NONE : rights_barrier(room, member->person, easel);
    if (barrier != BARRIER_NONE) {
        error_set(error, "%s", rights_explain(barrier, easel));
        return "barrier";
    }
    if (!permitted && !rights_grant(room, member->person, form->authority)) {
        error_set(error, "Only a host can do that.");
        return "role";
    }
    bool shares = permit.shares || rights_grant(room, member->person, EVENT_FOR_SHARERS);
    return shares || waves_admit(member, easel, event, error) ? NULL : "limit";
}

static void offer(struct member *member, struct easel *easel, struct event *event, struct permit permit,
                  uint32_t number)
{
    struct room *room = member->room;
    struct hand *hand = member->hand;
    enum event_stroke_part part = part_of(easel, event);
    bool painting_here = hand->record.stroke_sheet == easel->record.id;
    if (!painting_here && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        return; // the rest of a stroke that was refused or cut short
    if (!painting_here && part == EVENT_STROKE_BEGINS)
        paint_lift(room, hand);

    struct error error;
    const char *reason = object_to(member, easel, event, permit, &error);
    if (reason || !paint_apply(room, easel, hand, event, &error))
        tell_refusal(member, reason ? reason : "sheet", error.text, number);
    else if (easel == member->easel)
        follow(member, event);
}

static void take_event(struct member *member, struct easel *easel, const struct request *request,
                       uint32_t number)
{
    json_t *list = json_object_get(request->message, "events");
    json_t *json = json_array_get(list, number - verb_integer(request, "first"));
    struct event event;
    struct error error;
    if (event_from_json(easel->record.spec.kind->grammar, json, &event, &error))
        offer(member, easel, &event, request->permit, number);
    else
        tell_refusal(member, "sheet", error.text, number);
}

void paint_next_event(struct member *member, const struct request *request)
{
    struct hand *hand = member->hand;
    uint32_t last = paint_last_event(request);
    if (last <= hand->record.applied)
        return;
    struct easel *easel = room_find_easel(member->room, verb_integer(request, "sheet"));
    uint32_t number = easel ? MAX(verb_integer(request, "first"), hand->record.applied + 1) : last;
    if (easel)
        take_event(member, easel, request, number);
    else
        tell_refusal(member, "missing", "That sheet has been removed.", number);

    if (hand->record.applied == 0 && member->room->member_count > ROOM_CROWD)
        people_tell_soon(member->room); // a crowd is told only of those who paint
    hand->record.applied = number;
    hand->unsaved = true;
    if (member->easel)
        member->easel->frame_us = 0;
    keep_soon(member->room);
}

int64_t paint_report(struct room *room, int64_t now_us)
{
    int64_t due_us = CLOCK_NEVER;
    for (struct member *member = room->members; member; member = member->next) {
        if (member->reported == member->hand->record.applied)
            continue;
        if (now_us < member->report_us) {
            due_us = clock_earlier(due_us, member->report_us);
            continue;
        }
        member->reported = member->hand->record.applied;
        member->report_us = now_us + REPORT_GAP_US;
        tell(room, (struct audience){.member = member, .type = OUT_NEWEST_TEXT, .topic = TOPIC_APPLIED},
             json_pack("{ss sI}", "type", "applied", "event", (json_int_t)member->reported));
    }
    return due_us;
}
