#include "room/tell.h"

#include <math.h>

#include "event/json.h"
#include "room/class/identity.h"
#include "room/class/rights.h"
#include "room/demo.h"
#include "room/inbox.h"

static void deliver(const struct member *member, struct audience audience, const struct buffer *text)
{
    struct out_message outgoing = {
        .type = audience.type, .connection = member->connection, .code = audience.topic};
    buffer_append(&outgoing.body, text->bytes, text->size);
    sender_deliver(member->room->services->sender, outgoing);
}

void tell(const struct room *room, struct audience audience, json_t *message)
{
    struct buffer text = {0};
    json_print(message, &text);
    json_decref(message);
    const struct member *first = audience.member ? audience.member : room->members;
    for (const struct member *member = first; member; member = audience.member ? NULL : member->next)
        if ((!audience.easel || member->easel == audience.easel) &&
            (!audience.hosts || member->person->record.role == ROLE_HOST))
            deliver(member, audience, &text);
    buffer_free(&text);
}

void tell_member(const struct member *member, json_t *message)
{
    tell(member->room, (struct audience){.member = member}, message);
}

void tell_welcome(const struct member *member, const char *token)
{
    const struct room_record *room = &member->room->record;
    tell_member(member, json_pack("{ss si s{ss ss} ss si si ss sI so}", "type", "welcome", "version",
                                  WIRE_VERSION, "room", "id", room->id, "code", room->code, "token", token,
                                  "person", member->person->record.id, "who", member->hand->record.who,
                                  "role", ROLE_NAMES[member->person->record.role], "applied",
                                  (json_int_t)inbox_last_event(member->room, member->hand), "colors",
                                  identity_list_colors()));
}

void tell_sheets(const struct room *room, const struct member *member)
{
    json_t *sheets = json_array(), *kinds = json_array();
    for (const struct easel *easel = room->easels; easel; easel = easel->next) {
        const struct sheet_record *sheet = &easel->record;
        if (easel->replay)
            continue;
        json_array_append_new(sheets, json_pack("{si ss ss si si so* so*}", "id", sheet->id, "name",
                                                sheet->name, "kind", sheet->spec.kind->name, "width",
                                                sheet->spec.width, "height", sheet->spec.height, "owner",
                                                sheet->owner ? json_integer(sheet->owner) : NULL, "group",
                                                sheet->group ? json_true() : NULL));
    }
    for (int i = 0; SHEET_KINDS[i]; i++)
        json_array_append_new(kinds, json_string(SHEET_KINDS[i]->name));
    tell(room, (struct audience){.member = member},
         json_pack("{ss so so}", "type", "sheets", "sheets", sheets, "kinds", kinds));
}

static const char *demo_state(const struct easel *easel)
{
    return easel->demo ? "playing" : demo_is_offered(easel) ? "offered" : "none";
}

void tell_sheet(const struct member *member)
{
    const struct sheet *sheet = member->easel->sheet;
    tell_member(member, json_pack("{ss si ss si si si si so so ss so*}", "type", "sheet", "id",
                                  member->easel->record.id, "kind", sheet->spec.kind->name, "width",
                                  sheet->spec.width, "height", sheet->spec.height, "picture_width",
                                  sheet->picture_width, "picture_height", sheet->picture_height, "ops",
                                  rights_list_ops(member), "settings", sheet_describe(sheet), "demo",
                                  demo_state(member->easel), "painter", authorship_describe(member->easel)));
}

void tell_refusal(const struct member *member, const char *reason, const char *text, uint32_t event)
{
    tell_member(member, json_pack("{ss ss ss so*}", "type", "refused", "reason", reason, "text", text,
                                  "event", event ? json_integer(event) : NULL));
}

void tell_close(const struct services *services, uint64_t connection, enum close_code code,
                const char *reason)
{
    struct out_message outgoing = {.type = OUT_CLOSE, .connection = connection, .code = code};
    buffer_append_text(&outgoing.body, reason);
    sender_deliver(services->sender, outgoing);
}

void tell_storage(const struct room *room)
{
    static const char *const SPACE_TEXTS[] = {
        [SPACE_ENOUGH] = "The server is saving again.",
        [SPACE_LOW] = "This room is nearly full. To make space, save the sheets that you want to keep, and "
                      "remove old ones.",
        [SPACE_FULL] = "This room is full, and nothing is lost. To paint again, save the sheets that you "
                       "want to keep, and remove old ones along with their copies.",
    };
    bool ok = !room->told_failing && room->told_space == SPACE_ENOUGH;
    const char *text = room->told_failing
                           ? "The server cannot save just now. Check that its disk is not full."
                           : SPACE_TEXTS[room->told_space];
    tell(room, (struct audience){.hosts = true},
         json_pack("{ss sb ss}", "type", "storage", "ok", ok, "text", text));
}

void tell_status(const struct room *room, struct easel *easel)
{
    easel->status_changed = false;
    tell(room, (struct audience){.easel = easel},
         json_pack("{ss si so ss so*}", "type", "status", "sheet", easel->record.id, "settings",
                   sheet_describe(easel->sheet), "demo", demo_state(easel), "painter",
                   authorship_describe(easel)));
}

void tell_cursors(const struct room *room, struct easel *easel)
{
    easel->cursors_moved = false;
    json_t *cursors = json_array();
    for (const struct member *member = room->members; member; member = member->next) {
        const struct hand *hand = member->hand;
        if (member->easel == easel && hand->points)
            json_array_append_new(cursors, json_pack("[iiii]", hand->record.who, (int)lround(hand->x),
                                                     (int)lround(hand->y),
                                                     hand->record.stroke_sheet == easel->record.id));
    }
    tell(room, (struct audience){.easel = easel, .type = OUT_NEWEST_TEXT, .topic = TOPIC_CURSORS},
         json_pack("{ss si so}", "type", "cursors", "sheet", easel->record.id, "cursors", cursors));
}
