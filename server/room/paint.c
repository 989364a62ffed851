#include "room/paint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/demo.h"
#include "room/keep.h"
#include "room/tell.h"

enum { DEMO_PERSON = 0 }; // nobody's id

// One person's events may take a fifth of the simulation's time, and this much at a stretch. A hand that
// paints takes under a hundredth.
enum { WORK_SHARE = 5 };
static const int64_t WORK_BURST_US = 300 * US_PER_MS;

static enum event_stroke_part part_of(const struct easel *easel, const struct event *event)
{
    return easel->record.spec.kind->grammar->forms[event->op].stroke;
}

// A hand paints on one sheet at a time, and what is not part of a stroke under way is not logged.
static bool apply(struct room *room, struct easel *easel, struct hand *hand, struct event *event,
                  struct error *error)
{
    enum event_stroke_part part = part_of(easel, event);
    bool painting_here = hand->record.stroke_sheet == easel->record.id;
    if (!painting_here && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        return true;
    event->who = hand->record.who;
    if (!easel_apply(easel, event, clock_now_us(), error))
        return false;

    if (part == EVENT_STROKE_BEGINS || part == EVENT_STROKE_ENDS) {
        hand->record.stroke_sheet = part == EVENT_STROKE_BEGINS ? easel->record.id : 0;
        hand->unsaved = easel->cursors_moved = true;
    }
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
        apply(room, easel, hand, &up, &error);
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
    if (hand->points && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        touch(member, hand->x, hand->y);
    if (event_position(member->easel->record.spec.kind->grammar, event, &x, &y)) {
        touch(member, x, y);
        paint_point(member, x, y);
    }
}

static bool is_overdrawn(const struct person *person)
{
    return person->repaid_us > clock_now_us() + WORK_SHARE * WORK_BURST_US;
}

// No one event overdraws: a driver may be compiling a kernel, which is nobody's fault.
static void charge(struct person *person, int64_t work_us)
{
    int64_t now_us = clock_now_us();
    if (person->repaid_us < now_us)
        person->repaid_us = now_us;
    person->repaid_us += WORK_SHARE * clock_earlier(work_us, WORK_BURST_US / 2);
}

static void offer(struct member *member, struct easel *easel, struct event *event, uint32_t number)
{
    struct room *room = member->room;
    const struct event_form *form = &easel->record.spec.kind->grammar->forms[event->op];
    struct error error;
    int64_t start_us = clock_thread_us();
    if (form->stroke == EVENT_STROKE_BEGINS && member->hand->record.stroke_sheet != easel->record.id)
        paint_lift(room, member->hand);

    if (form->authority == EVENT_FOR_HOSTS && member->person->record.role != ROLE_HOST)
        tell_refusal(member, "role", "Only a host can do that.", number);
    else if (journal_is_full(room->journal) && form->stroke != EVENT_STROKE_ENDS)
        tell_refusal(member, "limit", "Painting is paused, because the server cannot save.", number);
    else if (is_overdrawn(member->person) && form->stroke != EVENT_STROKE_ENDS)
        tell_refusal(member, "limit", "That is more than the server can paint at once. Slow down a little.",
                     number);
    else if (!apply(room, easel, member->hand, event, &error))
        tell_refusal(member, "sheet", error.text, number);
    else if (easel == member->easel)
        follow(member, event);
    charge(member->person, clock_thread_us() - start_us);
}

static struct event *read_events(const struct easel *easel, json_t *list, struct error *error)
{
    struct event *events = memory_new(json_array_size(list), sizeof *events);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!event_from_json(easel->record.spec.kind->grammar, json_array_get(list, i), &events[i], error)) {
            free(events);
            return NULL;
        }
    }
    return events;
}

bool paint_events(struct member *member, const struct request *request, struct error *error)
{
    struct hand *hand = member->hand;
    uint32_t first = (uint32_t)request->first, last = first + json_array_size(request->events) - 1;
    struct easel *easel = room_find_easel(member->room, (uint32_t)request->sheet);
    if (easel) {
        struct event *events = read_events(easel, request->events, error);
        if (!events)
            return false;
        for (uint32_t number = first; number <= last; number++)
            if (number > hand->record.applied)
                offer(member, easel, &events[number - first], number);
        free(events);
    } else {
        tell_refusal(member, "missing", "That sheet has been removed.", last);
    }

    if (last > hand->record.applied) {
        hand->record.applied = last;
        hand->unsaved = true;
        member->easel->frame_us = 0;
        keep_soon(member->room);
    }
    return true;
}

bool paint_offers_demo(const struct easel *easel)
{
    return easel->fresh && !easel->demo && demo_suits(&easel->record.spec);
}

void paint_start_demo(struct room *room, struct easel *easel)
{
    char key[HAND_KEY_SIZE];
    snprintf(key, sizeof key, "demo on sheet %u", easel->record.id);
    easel->demo_hand = room_take_hand(room, DEMO_PERSON, key);
    easel_wake(easel, clock_now_us());
    easel->demo = demo_create(&easel->record.spec, easel->sheet->tick);
    easel->status_changed = true;
}

void paint_play_demo(struct room *room, struct easel *easel)
{
    if (!easel->demo)
        return;
    struct error error;
    for (struct event event; demo_next(easel->demo, easel->sheet->tick, &event);)
        apply(room, easel, easel->demo_hand, &event, &error); // on a crowded sheet it may lose a stroke
    if (demo_is_over(easel->demo))
        paint_stop_demo(room, easel);
}

void paint_stop_demo(struct room *room, struct easel *easel)
{
    if (!easel->demo)
        return;
    paint_lift(room, easel->demo_hand);
    demo_destroy(easel->demo);
    easel->demo = NULL;
    easel->status_changed = true;
}
