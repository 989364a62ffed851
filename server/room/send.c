#include "room/send.h"

#include <math.h>

#include "event/json.h"
#include "features/demo/demo.h"
#include "room/inbox.h"
#include "room/person.h"
#include "room/rights.h"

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

void send_welcome(const struct session *session, const char *token)
{
    const struct room_record *room = &session->room->record;
    send_to_session(session,
                    json_pack("{ss si s{ss ss} ss si si ss sI so}", "type", "welcome", "version",
                              WIRE_VERSION, "room", "id", room->id, "code", room->code, "token", token,
                              "person", session->person->record.id, "who", session->hand->record.who, "role",
                              ROLE_NAMES[session->person->record.role], "applied",
                              (json_int_t)inbox_last_event(session->room, session->hand), "colors",
                              person_colors_to_json()));
}

void send_sheets(const struct room *room, const struct session *session)
{
    json_t *sheets = json_array(), *kinds = json_array();
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next) {
        const struct sheet_record *sheet = &live->record;
        if (live->replay)
            continue;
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

static const char *demo_state(const struct live_sheet *live)
{
    return live->demo ? "playing" : demo_is_offered(live) ? "offered" : "none";
}

void send_sheet(const struct session *session)
{
    const struct sheet *sheet = session->live->sheet;
    send_to_session(session,
                    json_pack("{ss si ss si si si si so so ss so*}", "type", "sheet", "id",
                              session->live->record.id, "kind", sheet->spec.kind->name, "width",
                              sheet->spec.width, "height", sheet->spec.height, "picture_width",
                              sheet->picture_width, "picture_height", sheet->picture_height, "ops",
                              rights_list_ops(session), "settings", sheet_describe(sheet), "demo",
                              demo_state(session->live), "painter", authorship_describe(session->live)));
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

void send_status(const struct room *room, struct live_sheet *live)
{
    live->status_changed = false;
    send_to(room, (struct audience){.live = live},
            json_pack("{ss si so ss so*}", "type", "status", "sheet", live->record.id, "settings",
                      sheet_describe(live->sheet), "demo", demo_state(live), "painter",
                      authorship_describe(live)));
}

void send_cursors(const struct room *room, struct live_sheet *live)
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
