#include "room/inbox.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/input.h"
#include "room/send.h"
#include "room/session_lifecycle.h"

enum { OVERLOADED_WEIGHT = 128 * BACKLOG_CAPACITY };

struct entry {
    struct incoming incoming;
    bool ends_stroke;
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

// Other rules may name what an earlier message makes, such as a new sheet. A Freeze names nothing. The events
// ahead of a `cancel_job` may be waiting for that very job.
static bool goes_first(const struct inbox *inbox, const struct client_message *message)
{
    const char *type = message->type == MESSAGE_OTHER ? message->def->type : "";
    bool is_rules = strcmp(type, "rules") == 0;
    if (!is_rules && strcmp(type, "cancel_job") != 0)
        return false;
    bool is_freeze = is_rules && message_has(message, "frozen") && !message_integer(message, "pen") &&
                     !message_integer(message, "projected");
    for (const struct entry *entry = inbox ? inbox->first : NULL; entry; entry = entry->next) {
        const struct message_def *earlier = entry->incoming.message.def;
        if (earlier == message->def || (!is_freeze && earlier && earlier->min_role == ROLE_HOST))
            return false;
    }
    return true;
}

// Time that a person left unused is not saved up.
static struct inbox *add_inbox(const struct session *session)
{
    struct room *room = session->room;
    session->person->served_us = MAX(session->person->served_us, room->served_us);
    struct inbox inbox = {session->person, session->hand, .next = room->inboxes};
    return room->inboxes = memory_copy(&inbox, sizeof inbox);
}

void inbox_add(struct session *session, struct incoming *incoming)
{
    struct inbox *inbox = find(session->room, session->hand);
    if (session->person->record.role == ROLE_HOST && goes_first(inbox, &incoming->message)) {
        session_handle(session, &incoming->message);
        incoming_free(incoming);
        return;
    }
    if (input_last_event(&incoming->message))
        incoming->message.permissions = input_permissions(session, &incoming->message);
    if (!inbox)
        inbox = add_inbox(session);
    struct entry *entry = memory_copy(&(struct entry){.incoming = *incoming}, sizeof *entry);
    *(inbox->first ? &inbox->last->next : &inbox->first) = entry;
    inbox->last = entry;
    inbox->weight += incoming->weight;
    session->room->server->metrics.backlog++;
}

// ---- Serving

// The inbox goes with its last entry.
static void remove_first(struct room *room, struct inbox *inbox)
{
    struct entry *entry = inbox->first;
    inbox->first = entry->next;
    inbox->weight -= entry->incoming.weight;
    room->server->metrics.backlog--;
    if (entry->ends_stroke)
        input_end_stroke(room, inbox->hand);
    incoming_free(&entry->incoming);
    free(entry);
    if (inbox->first)
        return;
    struct inbox **link = &room->inboxes;
    while (*link != inbox)
        link = &(*link)->next;
    *link = inbox->next;
    free(inbox);
}

static struct session *find_session(const struct room *room, const struct inbox *inbox)
{
    struct session *session = room->sessions;
    while (session && session->hand != inbox->hand)
        session = session->next;
    return session;
}

// The sheet that must be in memory for the inbox's first message, or NULL.
static struct live_sheet *find_needed_sheet(const struct room *room, const struct inbox *inbox)
{
    const struct client_message *message = &inbox->first->incoming.message;
    if (message->type != MESSAGE_OTHER || message->def->needs == NEEDS_NO_SHEET ||
        inbox->person->record.role < message->def->min_role)
        return NULL;
    if (message->def->needs == NEEDS_NAMED_SHEET)
        return message_defines(message, "sheet")
                   ? room_find_stored_sheet(room, message_integer(message, "sheet"))
                   : NULL;
    const struct session *session = find_session(room, inbox);
    return session ? session->live : NULL;
}

// Once a hand's session has ended, only its events are still handled, and not even those if its person was
// removed.
static void handle_message(struct room *room, const struct inbox *inbox, const struct client_message *message)
{
    struct session *session = find_session(room, inbox);
    const struct live_sheet *needed = find_needed_sheet(room, inbox);
    if (session && needed && needed->unloaded)
        send_refusal(session, "limit", SENTENCE_OF(needed->residency.refusal), 0);
    else if (session && (message->type != MESSAGE_DISCONNECT || message->connection == session->connection))
        session_handle(session, message);
    else if (input_last_event(message) && inbox->person->record.role >= message->def->min_role)
        input_next_event(&(struct session){.room = room, .person = inbox->person, .hand = inbox->hand},
                         message);
}

// One event, or one message of any other kind.
static void serve(struct room *room, struct inbox *inbox)
{
    const struct client_message *message = &inbox->first->incoming.message;
    const struct hand_record *hand = &inbox->hand->record;
    uint32_t applied_before = hand->applied;
    inbox->serving = true;
    handle_message(room, inbox, message);
    inbox->serving = false;
    if (hand->applied == applied_before || hand->applied >= input_last_event(message))
        remove_first(room, inbox);
}

static bool must_wait(const struct room *room, const struct inbox *inbox)
{
    const struct live_sheet *needed = find_needed_sheet(room, inbox);
    const struct client_message *message = &inbox->first->incoming.message;
    if (needed && needed->unloaded)
        return !needed->residency.refusal || input_last_event(message);
    return input_must_wait(room, inbox->person, message);
}

void inboxes_want_sheets(struct room *room)
{
    for (const struct inbox *inbox = room->inboxes; inbox; inbox = inbox->next) {
        struct live_sheet *needed = find_needed_sheet(room, inbox);
        if (needed)
            needed->residency.wanted = true;
    }
}

// The inbox of the person whose messages have had the least time. NULL if no inbox is ready.
static struct inbox *find_next(const struct room *room)
{
    struct inbox *next = NULL;
    for (struct inbox *inbox = room->inboxes; inbox; inbox = inbox->next)
        if ((!next || inbox->person->served_us <= next->person->served_us) && !must_wait(room, inbox))
            next = inbox;
    return next;
}

void inboxes_serve(struct room *room, int64_t until_us)
{
    for (struct inbox *inbox;
         clock_now_us() < until_us && !room->has_sheet_work && (inbox = find_next(room));) {
        if (streamer_is_overloaded(room->server->streamer)) // any message may give it more to do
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

bool inboxes_are_overloaded(const struct room *room)
{
    int weight = 0;
    for (const struct inbox *inbox = room->inboxes; inbox; inbox = inbox->next)
        weight += inbox->weight;
    return weight >= OVERLOADED_WEIGHT;
}

void inboxes_clear(struct room *room)
{
    while (room->inboxes)
        remove_first(room, room->inboxes);
}

// ---- One hand's inbox

uint32_t inbox_last_event(const struct room *room, const struct hand *hand)
{
    const struct inbox *inbox = find(room, hand);
    uint32_t last = hand->record.applied;
    for (const struct entry *entry = inbox ? inbox->first : NULL; entry; entry = entry->next)
        last = MAX(last, input_last_event(&entry->incoming.message));
    return last;
}

// Normally the stroke ends after the hand's last queued message. If one of the hand's own messages is being
// handled, that message caused this call and the rest of the queue is newer, so the stroke ends at once.
void inbox_end_stroke(struct room *room, struct hand *hand)
{
    struct inbox *inbox = find(room, hand);
    if (inbox && !inbox->serving)
        inbox->last->ends_stroke = true;
    else
        input_end_stroke(room, hand);
}
