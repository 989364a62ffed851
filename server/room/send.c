#include "room/send.h"

#include <math.h>

#include "base/clock.h"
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
        json_array_append_new(sheets, json_pack("{si ss ss si si so* so*}", "id", sheet->id, "name",
                                                sheet->name, "kind", sheet->spec.kind->name, "width",
                                                sheet->spec.width, "height", sheet->spec.height, "owner",
                                                sheet->owner ? json_integer(sheet->owner) : NULL, "group",
                                                sheet->group ? json_true() : NULL));
    }
    for (int i = 0; SHEET_KINDS[i]; i++)
        json_array_append_new(kinds, json_string(SHEET_KINDS[i]->name));
    send_to(room, (struct audience){.session = session},
            json_pack("{ss so so}", "type", "sheets", "sheets", sheets, "kinds", kinds));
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

void send_refusal(const struct session *session, const char *reason, const char *text, uint32_t event)
{
    send_to_session(session, json_pack("{ss ss ss so*}", "type", "refused", "reason", reason, "text", text,
                                       "event", event ? json_integer(event) : NULL));
}

void send_close(const struct server *server, uint64_t connection, enum close_code code, const char *reason)
{
    struct out_message outgoing = {.type = OUT_CLOSE, .connection = connection, .code = code};
    buffer_append_text(&outgoing.body, reason);
    sender_deliver(server->sender, outgoing);
}

void send_storage(const struct room *room)
{
    static const char *const SPACE_TEXTS[] = {
        [SPACE_ENOUGH] = "The server is saving again.",
        [SPACE_LOW] = "This room is nearly full. To make space, save the sheets that you want to keep, and "
                      "remove old ones.",
        [SPACE_FULL] = "This room is full, and nothing is lost. To paint again, save the sheets that you "
                       "want to keep, and remove old ones along with their copies.",
    };
    bool ok = !room->reported_failing && room->reported_space == SPACE_ENOUGH;
    const char *text = room->reported_failing
                           ? "The server cannot save just now. Check that its disk is not full."
                           : SPACE_TEXTS[room->reported_space];
    send_to(room, (struct audience){.hosts = true},
            json_pack("{ss sb ss}", "type", "storage", "ok", ok, "text", text));
}

void send_load_warning(const struct room *room, const struct live_sheet *live, const struct session *host)
{
    static const struct {
        const char *code, *text;
    } WARNINGS[] = {
        [LOAD_REBUILT] =
            {"sheet_rebuilt",
             "had a damaged saved state. It has been rebuilt from its history, and nothing is lost."},
        [LOAD_RESIMULATED] =
            {"sheet_resimulated",
             "was not fully saved by an earlier inkpond, so it may now look a little different."},
        [LOAD_FAILED] = {"sheet_unloadable", "could not be loaded. What was saved of it has not been "
                                             "changed, and the server's log says why."},
    };
    if (live->load_outcome == LOAD_NORMAL)
        return;
    json_t *text = json_sprintf("The sheet \"%s\" %s", live->record.name, WARNINGS[live->load_outcome].text);
    send_to(room, (struct audience){.session = host, .hosts = true},
            json_pack("{ss si so ss s{ss}}", "type", "warning", "sheet", live->record.id, "text", text,
                      "code", WARNINGS[live->load_outcome].code, "args", "name", live->record.name));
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
