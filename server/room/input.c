#include "room/input.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "room/autosave.h"
#include "room/brush_report.h"
#include "room/render.h"
#include "room/rights.h"
#include "room/roster.h"
#include "room/send.h"
#include "room/sheet_work.h"
#include "room/state_load.h"

static const int64_t REPORT_GAP_US = 100 * US_PER_MS;

static enum event_stroke_part part_of(const struct live_sheet *live, const struct event *event)
{
    return live->record.spec.kind->grammar->forms[event->op].stroke;
}

static bool apply_with_follow_ups(struct live_sheet *live, struct event *event, struct error *error)
{
    const struct sheet *sheet = live->sheet;
    int64_t now_us = clock_now_us();
    struct event upgrade;
    if (sheet->spec.kind->upgrade && sheet->spec.kind->upgrade(sheet->state, event, &upgrade))
        live_sheet_apply(live, &upgrade, now_us, error);
    struct buffer follow_ups = {0};
    if (sheet->spec.kind->list_follow_ups)
        sheet->spec.kind->list_follow_ups(sheet->state, event, &follow_ups);
    bool applied = live_sheet_apply(live, event, now_us, error);
    for (size_t i = 0; applied && i < follow_ups.size / sizeof *event; i++)
        live_sheet_apply(live, (struct event *)follow_ups.bytes + i, now_us, error);
    buffer_free(&follow_ups);
    return applied;
}

// A hand paints on one sheet at a time, and what is not part of a stroke under way is not logged.
bool input_apply(struct room *room, struct live_sheet *live, struct hand *hand, struct event *event,
                 struct error *error)
{
    enum event_stroke_part part = part_of(live, event);
    bool painting_here = hand->record.stroke_sheet == live->record.id;
    if (!painting_here && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        return true;
    event->who = hand->record.who;
    if (!apply_with_follow_ups(live, event, error))
        return false;

    if (part == EVENT_STROKE_BEGINS || part == EVENT_STROKE_ENDS) {
        hand->record.stroke_sheet = part == EVENT_STROKE_BEGINS ? live->record.id : 0;
        hand->unsaved = live->cursors_moved = true;
    }
    sheet_work_check(room, live);
    authorship_note(live, hand, event);
    room->server->metrics.events++;
    autosave_schedule(room);
    return true;
}

void input_end_stroke(struct room *room, struct hand *hand)
{
    struct live_sheet *live = room_find_sheet(room, hand->record.stroke_sheet);
    struct event up;
    struct error error;
    if (live && state_load_end_stroke(room, live, hand->record.who)) {
        hand->record.stroke_sheet = 0;
        hand->unsaved = live->cursors_moved = true;
    } else if (live && event_init(live->record.spec.kind->grammar, "up", &up)) {
        input_apply(room, live, hand, &up, &error);
    }
}

void input_end_strokes_on(struct room *room, const struct live_sheet *live)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == live->record.id)
            input_end_stroke(room, hand);
}

void input_move_cursor(struct session *session, double x, double y)
{
    session->hand->has_cursor = !isnan(x) && !isnan(y);
    session->hand->x = x;
    session->hand->y = y;
    session->live->cursors_moved = true;
}

static void extend_stroke_box(struct session *session, double x, double y)
{
    struct box *box = &session->stroke_box;
    *box = (struct box){fmin(box->left, x), fmin(box->top, y), fmax(box->right, x), fmax(box->bottom, y)};
}

static void track_pointer(struct session *session, const struct event *event)
{
    struct hand *hand = session->hand;
    enum event_stroke_part part = part_of(session->live, event);
    double x, y;
    const struct sheet_spec *spec = &session->live->record.spec;
    if (part == EVENT_STROKE_BEGINS)
        session->stroke_radius = spec->kind->reach ? spec->kind->reach(spec, event) : 0;
    if (hand->has_cursor && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        extend_stroke_box(session, hand->x, hand->y);
    if (event_position(spec->kind->grammar, event, &x, &y)) {
        extend_stroke_box(session, x, y);
        input_move_cursor(session, x, y);
    }
}

uint32_t input_last_event(const struct client_message *message)
{
    if (message->type != MESSAGE_OTHER || message->def->run != input_next_event)
        return 0;
    return message_integer(message, "first") + json_array_size(json_object_get(message->json, "events")) - 1;
}

struct permissions input_permissions(const struct session *session, const struct client_message *message)
{
    const struct room *room = session->room;
    const struct live_sheet *live = room_find_sheet(room, message_integer(message, "sheet"));
    if (!live || rights_block_reason(room, session->person, live) != NOT_BLOCKED)
        return (struct permissions){0};
    const struct event_grammar *grammar = live->record.spec.kind->grammar;
    struct permissions permissions = {
        .shares = rights_has_authority(room, session->person, live, EVENT_FOR_SHARERS)};
    assert(grammar->form_count <= (int)sizeof permissions.ops * CHAR_BIT);
    for (int op = 0; op < grammar->form_count; op++)
        if (rights_has_authority(room, session->person, live, grammar->forms[op].authority))
            permissions.ops |= 1U << op;
    return permissions;
}

bool input_must_wait(const struct room *room, const struct person *person,
                     const struct client_message *message)
{
    const struct live_sheet *live =
        input_last_event(message) ? room_find_sheet(room, message_integer(message, "sheet")) : NULL;
    if (!live || live->load_outcome == LOAD_FAILED)
        return false;
    if (live_sheet_holds_person(live, person->record.id))
        return message->permissions.ops;
    return live->removal.catching_up || (message->permissions.ops && live->unavailable_reason);
}

// The reason for refusing the event, with the words in `error`; or NULL. It is enough that the event was
// allowed when it arrived, or that it is now.
static const char *check_event(struct session *session, struct live_sheet *live, struct event *event,
                               struct permissions permissions, struct error *error)
{
    const struct event_form *form = &live->record.spec.kind->grammar->forms[event->op];
    const struct room *room = session->room;
    if (form->stroke == EVENT_STROKE_ENDS)
        return NULL;
    bool permitted = permissions.ops & 1U << event->op;
    enum block_reason block_reason =
        permitted ? NOT_BLOCKED : rights_block_reason(room, session->person, live);
    if (block_reason != NOT_BLOCKED) {
        error_set_code_of(error, rights_explain(block_reason, live));
        return "barrier";
    }
    if (!permitted && !rights_has_authority(room, session->person, live, form->authority)) {
        if (form->authority == EVENT_FOR_SHEET_OWNERS)
            error_set_code(error, OWN_SHEET_ONLY);
        else
            error_set_code(error, ROLE_NEEDED, "host");
        return "role";
    }
    if (event_needs_host(form, event) &&
        !rights_has_authority(room, session->person, live, EVENT_FOR_HOSTS)) {
        error_set_code(error, ROLE_NEEDED, "host");
        return "role";
    }
    bool shares = permissions.shares || rights_has_authority(room, session->person, live, EVENT_FOR_SHARERS);
    const struct sheet_kind *kind = live->record.spec.kind;
    if (shares || !kind->admit || kind->admit(event, &session->person->drops, clock_now_us(), error))
        return NULL;
    return "limit";
}

static void check_and_apply(struct session *session, struct live_sheet *live, struct event *event,
                            struct permissions permissions, uint32_t number)
{
    struct room *room = session->room;
    struct hand *hand = session->hand;
    enum event_stroke_part part = part_of(live, event);
    bool painting_here = hand->record.stroke_sheet == live->record.id;
    if (!painting_here && (part == EVENT_STROKE_GOES_ON || part == EVENT_STROKE_ENDS))
        return; // the rest of a stroke that was refused or cut short
    if (!painting_here && part == EVENT_STROKE_BEGINS)
        input_end_stroke(room, hand);

    struct error error;
    const char *reason = check_event(session, live, event, permissions, &error);
    if (reason || !input_apply(room, live, hand, event, &error)) {
        send_refusal(session, reason ? reason : "sheet", &error, number);
        return;
    }
    if (part == EVENT_STROKE_BEGINS)
        brush_report_begin(session, live);
    if (live == session->live)
        track_pointer(session, event);
}

static void parse_and_apply(struct session *session, struct live_sheet *live,
                            const struct client_message *message, uint32_t number)
{
    json_t *list = json_object_get(message->json, "events");
    json_t *json = json_array_get(list, number - message_integer(message, "first"));
    struct event event;
    struct error error;
    if (event_from_json(live->record.spec.kind->grammar, json, &event, &error))
        check_and_apply(session, live, &event, message->permissions, number);
    else
        send_refusal(session, "sheet", &error, number);
}

void input_next_event(struct session *session, const struct client_message *message)
{
    struct hand *hand = session->hand;
    uint32_t last = input_last_event(message);
    if (last <= hand->record.applied)
        return;
    struct live_sheet *live = room_find_sheet(session->room, message_integer(message, "sheet"));
    uint32_t number = live ? MAX(message_integer(message, "first"), hand->record.applied + 1) : last;
    if (live)
        parse_and_apply(session, live, message, number);
    else
        send_refusal(session, "missing", SENTENCE(SHEET_REMOVED), number);

    if (hand->record.applied == 0 && session->room->session_count > ROOM_LARGE_SESSIONS)
        roster_send_soon(session->room); // a crowd is told only of those who paint
    hand->record.applied = number;
    hand->unsaved = true;
    if (session->live)
        render_request(session->live);
    autosave_schedule(session->room);
}

int64_t input_report(struct room *room, int64_t now_us)
{
    int64_t due_us = CLOCK_NEVER;
    for (struct session *session = room->sessions; session; session = session->next) {
        if (session->reported == session->hand->record.applied)
            continue;
        if (now_us < session->report_us) {
            due_us = clock_earlier(due_us, session->report_us);
            continue;
        }
        session->reported = session->hand->record.applied;
        session->report_us = now_us + REPORT_GAP_US;
        send_to(room, (struct audience){.session = session, .type = OUT_NEWEST_TEXT, .topic = TOPIC_APPLIED},
                json_pack("{ss sI}", "type", "applied", "event", (json_int_t)session->reported));
    }
    return due_us;
}
