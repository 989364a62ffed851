#include "room/tell.h"

#include <math.h>

#include "base/clock.h"
#include "event/json.h"
#include "room/identity.h"
#include "room/paint.h"

static const int64_t ROSTER_DELAY_US = 50 * US_PER_MS;

// Who a message is for. What is left out does not narrow it.
struct audience {
    const struct member *member;
    const struct easel *easel;
    bool hosts;
    enum parcel_type type;
};

// Releases the message.
static void send(const struct room *room, struct audience audience, json_t *message)
{
    struct buffer text = {0};
    json_print(message, &text);
    json_decref(message);
    for (const struct member *member = room->members; member; member = member->next) {
        if ((audience.member && member != audience.member) ||
            (audience.easel && member->easel != audience.easel) ||
            (audience.hosts && member->person->record.role != ROLE_HOST))
            continue;
        struct parcel parcel = {.type = audience.type, .connection = member->connection};
        buffer_append(&parcel.body, text.bytes, text.size);
        outlet_deliver(room->services->outlet, parcel);
    }
    buffer_free(&text);
}

static void reply(const struct member *member, json_t *message)
{
    send(member->room, (struct audience){.member = member}, message);
}

void tell_welcome(const struct member *member, const char *token)
{
    const struct room_record *room = &member->room->record;
    reply(member,
          json_pack("{ss si s{ss ss} ss si si ss sI}", "type", "welcome", "version", WIRE_VERSION, "room",
                    "id", room->id, "code", room->code, "token", token, "person", member->person->record.id,
                    "who", member->hand->record.who, "role", role_name(member->person->record.role),
                    "applied", (json_int_t)member->hand->record.applied));
}

void tell_sheets(const struct room *room, const struct member *member)
{
    json_t *sheets = json_array(), *kinds = json_array();
    for (const struct easel *easel = room->easels; easel; easel = easel->next) {
        const struct sheet_record *sheet = &easel->record;
        json_array_append_new(sheets, json_pack("{si ss ss si si}", "id", sheet->id, "name", sheet->name,
                                                "kind", sheet->spec.kind->name, "width", sheet->spec.width,
                                                "height", sheet->spec.height));
    }
    for (int i = 0; SHEET_KINDS[i]; i++)
        json_array_append_new(kinds, json_string(SHEET_KINDS[i]->name));
    send(room, (struct audience){.member = member},
         json_pack("{ss so so}", "type", "sheets", "sheets", sheets, "kinds", kinds));
}

static const char *demo_state(const struct easel *easel)
{
    return easel->demo ? "playing" : paint_offers_demo(easel) ? "offered" : "none";
}

void tell_sheet(const struct member *member)
{
    const struct sheet *sheet = member->easel->sheet;
    const struct event_grammar *grammar = sheet->spec.kind->grammar;
    json_t *ops = json_array();
    for (const struct event_form *form = grammar->forms; form < grammar->forms + grammar->form_count; form++)
        if (form->authority != EVENT_FOR_HOSTS || member->person->record.role == ROLE_HOST)
            json_array_append_new(ops, json_string(form->op));
    reply(member,
          json_pack("{ss si ss si si si si so so ss}", "type", "sheet", "id", member->easel->record.id,
                    "kind", sheet->spec.kind->name, "width", sheet->spec.width, "height", sheet->spec.height,
                    "picture_width", sheet->picture_width, "picture_height", sheet->picture_height, "ops",
                    ops, "settings", sheet_describe(sheet), "demo", demo_state(member->easel)));
}

void tell_refusal(const struct member *member, const char *reason, const char *text, uint32_t event)
{
    reply(member, json_pack("{ss ss ss so*}", "type", "refused", "reason", reason, "text", text, "event",
                            event ? json_integer(event) : NULL));
}

void tell_close(const struct services *services, uint64_t connection, enum close_code code,
                const char *reason)
{
    struct parcel parcel = {.type = PARCEL_CLOSE, .connection = connection, .code = code};
    buffer_append_text(&parcel.body, reason);
    outlet_deliver(services->outlet, parcel);
}

void tell_storage(const struct room *room)
{
    const char *text = room->told_failing
                           ? "The server cannot save just now. Check that its disk is not full."
                           : "The server is saving again.";
    send(room, (struct audience){.hosts = true},
         json_pack("{ss sb ss}", "type", "storage", "ok", !room->told_failing, "text", text));
}

void tell_status(const struct room *room, struct easel *easel)
{
    easel->status_changed = false;
    send(room, (struct audience){.easel = easel},
         json_pack("{ss si so ss}", "type", "status", "sheet", easel->record.id, "settings",
                   sheet_describe(easel->sheet), "demo", demo_state(easel)));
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
    send(room, (struct audience){.easel = easel, .type = PARCEL_NEWEST_TEXT},
         json_pack("{ss si so}", "type", "cursors", "sheet", easel->record.id, "cursors", cursors));
}

void tell_people(struct room *room)
{
    room->roster_us = CLOCK_NEVER;
    json_t *people = json_array();
    for (const struct member *member = room->members; member; member = member->next) {
        const struct person_record *person = &member->person->record;
        json_array_append_new(people, json_pack("{si si ss ss ss si}", "person", person->id, "who",
                                                member->hand->record.who, "name", person->name, "color",
                                                identity_color(person->id), "role", role_name(person->role),
                                                "sheet", member->easel->record.id));
    }
    send(room, (struct audience){0}, json_pack("{ss so}", "type", "people", "people", people));
}

void tell_people_soon(struct room *room)
{
    room->roster_us = clock_earlier(room->roster_us, clock_now_us() + ROSTER_DELAY_US);
}
