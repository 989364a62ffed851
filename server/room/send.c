#include "room/send.h"

#include <math.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "event/json.h"
#include "room/person.h"

static const int64_t CHANGES_GAP_US = 50 * US_PER_MS, LARGE_ROOM_CHANGES_GAP_US = 200 * US_PER_MS;

static void deliver(const struct session *session, struct audience audience, const struct buffer *text)
{
    struct out_message outgoing = {
        .type = audience.type, .connection = session->connection, .code = audience.topic};
    buffer_append(&outgoing.body, text->bytes, text->size);
    sender_deliver(session->room->server->sender, outgoing);
}

void send_to(const struct room *room, struct audience audience, json_t *message)
{
    struct buffer text = {0};
    json_print(message, &text);
    json_decref(message);
    const struct session *first = audience.session ? audience.session : room->sessions;
    for (const struct session *session = first; session; session = audience.session ? NULL : session->next)
        if ((!audience.live || session->live == audience.live) &&
            (!audience.hosts || session->person->record.role == ROLE_HOST))
            deliver(session, audience, &text);
    buffer_free(&text);
}

void send_to_session(const struct session *session, json_t *message)
{
    send_to(session->room, (struct audience){.session = session}, message);
}

void send_sheets(const struct room *room, const struct session *session)
{
    json_t *sheets = json_array(), *kinds = json_array();
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next) {
        const struct sheet_record *sheet = &live->record;
        json_array_append_new(
            sheets, json_pack("{si ss ss si si so* so* so* so*}", "id", sheet->id, "name", sheet->name,
                              "kind", sheet->spec.kind->name, "width", sheet->spec.width, "height",
                              sheet->spec.height, "owner", sheet->owner ? json_integer(sheet->owner) : NULL,
                              "group", sheet->group ? json_true() : NULL, "handout",
                              sheet->handout ? json_integer(sheet->handout) : NULL, "handed_out",
                              sheet->handed_out ? json_integer(sheet->handed_out) : NULL));
    }
    for (int i = 0; SHEET_KINDS[i]; i++)
        json_array_append_new(kinds, json_string(SHEET_KINDS[i]->name));
    // A hand-out sends the list once for each pupil, and a term's list is long enough to fill a connection's
    // queue.
    struct audience audience = {.session = session};
    if (room_sheet_count(room) > ROOM_MAX_SHEETS)
        audience = (struct audience){.session = session, .type = OUT_NEWEST_TEXT, .topic = TOPIC_SHEETS};
    send_to(room, audience, json_pack("{ss so so}", "type", "sheets", "sheets", sheets, "kinds", kinds));
}

static const char *demo_state(const struct room *room, const struct live_sheet *live)
{
    return live->event_source ? "playing" : room_offers_demo(room, live) ? "offered" : "none";
}

void send_sheet(const struct session *session, json_t *ops)
{
    const struct sheet *sheet = session->live->sheet;
    send_to_session(session, json_pack("{ss si ss si si si si so so ss so*}", "type", "sheet", "id",
                                       session->live->record.id, "kind", sheet->spec.kind->name, "width",
                                       sheet->spec.width, "height", sheet->spec.height, "picture_width",
                                       sheet->picture_width, "picture_height", sheet->picture_height, "ops",
                                       ops, "settings", sheet_describe(sheet), "demo",
                                       demo_state(session->room, session->live), "painter",
                                       authorship_describe(session->live)));
}

void send_refusal(const struct session *session, const char *reason, const struct error *why, uint32_t event)
{
    json_t *message = json_pack("{ss ss so*}", "type", "refused", "reason", reason, "event",
                                event ? json_integer(event) : NULL);
    send_to_session(session, sentence_attach(message, why));
}

void send_close(const struct server *server, uint64_t connection, enum close_code code, enum sentence reason)
{
    sender_deliver(server->sender,
                   (struct out_message){OUT_CLOSE, connection, .code = code, .reason = reason});
}

void send_storage(const struct room *room)
{
    static const enum sentence SPACE_SENTENCES[] = {
        [SPACE_ENOUGH] = SENTENCE_SAVING_AGAIN,
        [SPACE_LOW] = SENTENCE_ROOM_NEARLY_FULL,
        [SPACE_FULL] = SENTENCE_ROOM_FULL,
    };
    bool ok = !room->reported_failing && room->reported_space == SPACE_ENOUGH;
    enum sentence sentence =
        room->reported_failing ? SENTENCE_SAVING_FAILS : SPACE_SENTENCES[room->reported_space];
    send_to(room, (struct audience){.hosts = true},
            sentence_attach(json_pack("{ss sb}", "type", "storage", "ok", ok), SENTENCE_OF(sentence)));
}

void send_load_warning(const struct room *room, const struct live_sheet *live, const struct session *host)
{
    struct error warning;
    if (live->load_outcome == LOAD_REBUILT)
        error_set_code(&warning, SHEET_REBUILT, live->record.name);
    else if (live->load_outcome == LOAD_RESIMULATED)
        error_set_code(&warning, SHEET_RESIMULATED, live->record.name);
    else if (live->load_outcome == LOAD_FAILED)
        error_set_code(&warning, SHEET_UNLOADABLE, live->record.name);
    else
        return;
    send_to(room, (struct audience){.session = host, .hosts = true},
            sentence_attach(json_pack("{ss si}", "type", "warning", "sheet", live->record.id), &warning));
}

static void send_status(const struct room *room, struct live_sheet *live)
{
    live->status_changed = false;
    send_to(room, (struct audience){.live = live},
            json_pack("{ss si so ss so*}", "type", "status", "sheet", live->record.id, "settings",
                      sheet_describe(live->sheet), "demo", demo_state(room, live), "painter",
                      authorship_describe(live)));
}

static void send_cursors(const struct room *room, struct live_sheet *live)
{
    live->cursors_moved = false;
    json_t *cursors = json_array();
    for (const struct session *session = room->sessions; session; session = session->next) {
        const struct hand *hand = session->hand;
        if (session->live == live && hand->has_cursor)
            json_array_append_new(cursors, json_pack("[iiii]", hand->record.who, (int)lround(hand->x),
                                                     (int)lround(hand->y),
                                                     hand->record.stroke_sheet == live->record.id));
    }
    send_to(room, (struct audience){.live = live, .type = OUT_NEWEST_TEXT, .topic = TOPIC_CURSORS},
            json_pack("{ss si so}", "type", "cursors", "sheet", live->record.id, "cursors", cursors));
}

// A dragged slider or a crowd of cursors would otherwise make a message for each event.
int64_t send_changes(const struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (!live->status_changed && !live->cursors_moved)
        return CLOCK_NEVER;
    int64_t due_us = live->changes_sent_us +
                     (room->session_count > ROOM_LARGE_SESSIONS ? LARGE_ROOM_CHANGES_GAP_US : CHANGES_GAP_US);
    if (now_us < due_us)
        return due_us;
    live->changes_sent_us = now_us;
    if (live->status_changed)
        send_status(room, live);
    if (live->cursors_moved)
        send_cursors(room, live);
    return CLOCK_NEVER;
}
