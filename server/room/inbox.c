#include "room/inbox.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/member.h"
#include "room/paint.h"

enum { CROWDED_WEIGHT = 128 * BACKLOG_CAPACITY };

struct entry {
    struct errand errand;
    bool then_lift;
    struct entry *next;
};

// Exists only while it has entries.
struct inbox {
    struct person *person;
    struct hand *hand;
    struct entry *first, *last;
    int weight;
    bool serving; // its first entry is being carried out
    struct inbox *next;
};

static struct inbox *find(const struct room *room, const struct hand *hand)
{
    struct inbox *inbox = room->inboxes;
    while (inbox && inbox->hand != hand)
        inbox = inbox->next;
    return inbox;
}

// ---- Arriving

// Other rules may name what an earlier request makes, such as a new sheet. A Freeze names nothing.
static bool goes_first(const struct inbox *inbox, const struct request *request)
{
    if (request->type != REQUEST_VERB || strcmp(request->verb->type, "rules") != 0)
        return false;
    bool is_freeze =
        verb_gives(request, "frozen") && !verb_integer(request, "pen") && !verb_integer(request, "projected");
    for (const struct entry *entry = inbox ? inbox->first : NULL; entry; entry = entry->next) {
        const struct verb *earlier = entry->errand.request.verb;
        if (earlier == request->verb || (!is_freeze && earlier && earlier->least == ROLE_HOST))
            return false;
    }
    return true;
}

// Time that a person left unused is not saved up.
static struct inbox *add_inbox(const struct member *member)
{
    struct room *room = member->room;
    member->person->served_us = MAX(member->person->served_us, room->served_us);
    struct inbox inbox = {member->person, member->hand, .next = room->inboxes};
    return room->inboxes = memory_copy(&inbox, sizeof inbox);
}

void inbox_add(struct member *member, struct errand *errand)
{
    struct inbox *inbox = find(member->room, member->hand);
    if (member->person->record.role == ROLE_HOST && goes_first(inbox, &errand->request)) {
        member_handle(member, &errand->request);
        errand_end(errand);
        return;
    }
    if (paint_last_event(&errand->request))
        errand->request.permit = paint_permit(member, &errand->request);
    if (!inbox)
        inbox = add_inbox(member);
    struct entry *entry = memory_copy(&(struct entry){.errand = *errand}, sizeof *entry);
    *(inbox->first ? &inbox->last->next : &inbox->first) = entry;
    inbox->last = entry;
    inbox->weight += errand->weight;
    member->room->services->metrics.backlog++;
}

// ---- Serving

// The inbox goes with its last entry.
static void remove_first(struct room *room, struct inbox *inbox)
{
    struct entry *entry = inbox->first;
    inbox->first = entry->next;
    inbox->weight -= entry->errand.weight;
    room->services->metrics.backlog--;
    if (entry->then_lift)
        paint_lift(room, inbox->hand);
    errand_end(&entry->errand);
    free(entry);
    if (inbox->first)
        return;
    struct inbox **link = &room->inboxes;
    while (*link != inbox)
        link = &(*link)->next;
    *link = inbox->next;
    free(inbox);
}

// Of a hand that has been sent away only the events count, and not even those if it was removed.
static void carry_out(struct room *room, const struct inbox *inbox, const struct request *request)
{
    struct member *member = room->members;
    while (member && member->hand != inbox->hand)
        member = member->next;
    if (member && (request->type != REQUEST_GONE || request->connection == member->connection))
        member_handle(member, request);
    else if (paint_last_event(request) && inbox->person->record.role >= request->verb->least)
        paint_next_event(&(struct member){.room = room, .person = inbox->person, .hand = inbox->hand},
                         request);
}

// One event, or one request of any other kind.
static void serve(struct room *room, struct inbox *inbox)
{
    const struct request *request = &inbox->first->errand.request;
    const struct hand_record *hand = &inbox->hand->record;
    uint32_t applied_before = hand->applied;
    inbox->serving = true;
    carry_out(room, inbox, request);
    inbox->serving = false;
    if (hand->applied == applied_before || hand->applied >= paint_last_event(request))
        remove_first(room, inbox);
}

// Of the person who has had the least time. NULL if none is ready.
static struct inbox *find_next(const struct room *room)
{
    struct inbox *next = NULL;
    for (struct inbox *inbox = room->inboxes; inbox; inbox = inbox->next)
        if ((!next || inbox->person->served_us <= next->person->served_us) &&
            !paint_must_wait(room, &inbox->first->errand.request))
            next = inbox;
    return next;
}

void inboxes_serve(struct room *room, int64_t until_us)
{
    for (struct inbox *inbox; clock_now_us() < until_us && (inbox = find_next(room));) {
        if (streamer_is_crowded(room->services->streamer)) // any request may give it more to do
            return;
        struct person *person = inbox->person;
        room->served_us = MAX(room->served_us, person->served_us);
        int64_t start_us = clock_thread_us(); // nobody is charged for other load on the machine
        serve(room, inbox);
        person->served_us += clock_thread_us() - start_us;
    }
}

bool inboxes_are_ready(const struct room *room)
{
    return find_next(room);
}

bool inboxes_are_crowded(const struct room *room)
{
    int weight = 0;
    for (const struct inbox *inbox = room->inboxes; inbox; inbox = inbox->next)
        weight += inbox->weight;
    return weight >= CROWDED_WEIGHT;
}

void inboxes_clear(struct room *room)
{
    while (room->inboxes)
        remove_first(room, room->inboxes);
}

// ---- One hand's

uint32_t inbox_last_event(const struct room *room, const struct hand *hand)
{
    const struct inbox *inbox = find(room, hand);
    uint32_t last = hand->record.applied;
    for (const struct entry *entry = inbox ? inbox->first : NULL; entry; entry = entry->next)
        last = MAX(last, paint_last_event(&entry->errand.request));
    return last;
}

// When the hand's own request is the cause, all that still waits came after it.
void inbox_lift(struct room *room, struct hand *hand)
{
    struct inbox *inbox = find(room, hand);
    if (inbox && !inbox->serving)
        inbox->last->then_lift = true;
    else
        paint_lift(room, hand);
}
