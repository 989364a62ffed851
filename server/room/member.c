#include "room/member.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/identity.h"
#include "room/keep.h"
#include "room/paint.h"
#include "room/show.h"
#include "room/tell.h"
#include "sheet/spec.h"

static void look_away(struct member *member)
{
    paint_lift(member->room, member->hand);
    if (member->easel && member->hand->points)
        member->easel->cursors_moved = true;
    member->hand->points = false;
    tell_people_soon(member->room);
}

static void watch(struct member *member, struct easel *easel)
{
    look_away(member);
    member->easel = easel;
    member->view = show_span(easel, (struct box){0, 0, easel->record.spec.width, easel->record.spec.height});
    member->touched = BOX_EMPTY;
    member->marked = 0;
    easel->frame_us = 0;
    easel->cursors_moved = true;
    if (!sheet_at_rest(easel->sheet))
        easel_wake(easel, clock_now_us());
    tell_sheet(member);
    streamer_watch(member->room->services->streamer, member->connection, easel->feed);
}

void member_leave(struct member *member)
{
    struct room *room = member->room;
    look_away(member);
    streamer_watch(room->services->streamer, member->connection, NULL);
    struct member **link = &room->members;
    while (*link != member)
        link = &(*link)->next;
    *link = member->next;
    room->services->metrics.people--;
    free(member);
}

void member_expel(struct member *member, enum close_code code, const char *reason)
{
    tell_close(member->room->services, member->connection, code, reason);
    member_leave(member);
}

static struct person *add_person(struct room *room, const char *name, char token[TOKEN_SIZE])
{
    struct person person = {
        {.id = room->people ? room->people->record.id + 1 : 1}, .unsaved = true, .next = room->people};
    identity_new_token(token);
    identity_hash_token(token, person.record.token_hash);
    if (name)
        snprintf(person.record.name, sizeof person.record.name, "%s", name);
    else
        identity_default_name(person.record.id, person.record.name);
    return room->people = memory_copy(&person, sizeof person);
}

static struct member *seat(struct room *room, uint64_t connection, struct person *person, struct hand *hand)
{
    for (struct member *other = room->members; other; other = other->next) {
        if (other->hand == hand) {
            member_expel(other, CLOSE_REPLACED, "this hand has connected again elsewhere");
            break;
        }
    }
    struct member **end = &room->members;
    while (*end)
        end = &(*end)->next;
    room->services->metrics.people++;
    return *end = memory_copy(&(struct member){connection, room, person, hand, .easel = NULL}, sizeof **end);
}

void member_join(struct room *room, const struct request *hello)
{
    if (hello->key && !identity_is_host_key(room->services->folder, room->record.id, hello->key)) {
        tell_close(room->services, hello->connection, CLOSE_FORBIDDEN, "that is not this room's host key");
        return;
    }
    struct person *known = hello->token ? room_find_person(room, hello->token) : NULL;
    if (!known && !hello->key && strcasecmp(hello->room, room->record.code) != 0) {
        tell_close(room->services, hello->connection, CLOSE_FORBIDDEN, "joining needs the room's code");
        return;
    }
    bool host = hello->key || (known && known->record.role == ROLE_HOST);
    if (!host && room->hands && room->hands->record.who >= ROOM_MAX_HANDS) {
        tell_close(room->services, hello->connection, CLOSE_FORBIDDEN,
                   "this room has had as many visitors as it holds");
        return;
    }
    char new_token[TOKEN_SIZE];
    struct person *person = known ? known : add_person(room, hello->name, new_token);
    struct hand *hand = room_take_hand(room, person->record.id, hello->hand);
    if (hello->key && person->record.role != ROLE_HOST) {
        person->record.role = ROLE_HOST;
        person->unsaved = true;
    }
    if (person->unsaved)
        keep_flush(room); // a token that is handed out must outlive a crash

    struct member *member = seat(room, hello->connection, person, hand);
    struct easel *easel = room_find_easel(room, (uint32_t)hello->sheet);
    tell_welcome(member, known ? hello->token : new_token);
    tell_sheets(room, member);
    watch(member, easel ? easel : room->easels);
    if (room->told_failing && person->record.role == ROLE_HOST)
        tell_storage(room);
}

static void set_view(struct member *member, const struct request *request)
{
    struct easel *easel = member->easel;
    member->view = show_span(easel, (struct box){request->x, request->y, request->x + request->width,
                                                 request->y + request->height});
    easel->frame_us = 0;
    struct view view = {member->view, request->scale / sheet_spec_picture_scale(&easel->record.spec),
                        (int)request->kbit};
    streamer_set_view(member->room->services->streamer, member->connection, view);
}

static void set_name(struct member *member, const char *name)
{
    snprintf(member->person->record.name, sizeof member->person->record.name, "%s", name);
    member->person->unsaved = true;
    keep_soon(member->room);
    tell_people_soon(member->room);
}

static void play_demo(struct member *member, bool play)
{
    if (!play)
        paint_stop_demo(member->room, member->easel);
    else if (paint_offers_demo(member->easel))
        paint_start_demo(member->room, member->easel);
    else if (!member->easel->demo)
        tell_refusal(member, "sheet", "The sample painting needs a fresh sheet.", 0);
}

static void add_sheet(struct member *member, const struct request *request)
{
    json_t *asked = request->message;
    json_t *header = json_pack("{sO* sO* sO*}", "kind", json_object_get(asked, "kind"), "width",
                               json_object_get(asked, "width"), "height", json_object_get(asked, "height"));
    struct sheet_spec spec;
    struct error error;
    struct easel *easel = NULL;
    if (sheet_spec_from_json(header, &spec, &error))
        easel = room_add_sheet(member->room, spec, request->name, &error);
    json_decref(header);
    if (easel) {
        tell_sheets(member->room, NULL);
        watch(member, easel);
    } else {
        tell_refusal(member, "limit", error.text, 0);
    }
}

static void rename_sheet(struct room *room, struct easel *easel, const char *name)
{
    snprintf(easel->record.name, sizeof easel->record.name, "%s", name);
    keep_change(room, (struct change){SAVE_SHEET, .sheet = easel->record});
    tell_sheets(room, NULL);
}

static void remove_sheet(struct member *host, struct easel *easel)
{
    struct room *room = host->room;
    struct easel *refuge = room->easels == easel ? easel->next : room->easels;
    if (!refuge) {
        tell_refusal(host, "limit", "A room keeps at least one sheet.", 0);
        return;
    }
    for (struct member *member = room->members; member; member = member->next)
        if (member->easel == easel)
            watch(member, refuge);
    room_remove_sheet(room, easel);
    tell_sheets(room, NULL);
}

static void handle_sheet_request(struct member *member, const struct request *request)
{
    struct easel *easel = room_find_easel(member->room, (uint32_t)request->sheet);
    if (request->type != REQUEST_OPEN && member->person->record.role != ROLE_HOST)
        tell_refusal(member, "role", "Only a host can do that.", 0);
    else if (request->type == REQUEST_ADD_SHEET)
        add_sheet(member, request);
    else if (!easel)
        tell_refusal(member, "missing", "There is no such sheet.", 0);
    else if (request->type == REQUEST_OPEN)
        watch(member, easel);
    else if (request->type == REQUEST_RENAME_SHEET)
        rename_sheet(member->room, easel, request->name);
    else
        remove_sheet(member, easel);
}

void member_handle(struct member *member, const struct request *request)
{
    struct error error;
    switch (request->type) {
    case REQUEST_EVENTS:
        if (!paint_events(member, request, &error))
            member_expel(member, CLOSE_MALFORMED, error.text);
        break;
    case REQUEST_VIEW:
        set_view(member, request);
        break;
    case REQUEST_CURSOR:
        paint_point(member, request->x, request->y);
        break;
    case REQUEST_NAME:
        set_name(member, request->name);
        break;
    case REQUEST_DEMO:
        play_demo(member, request->play != 0);
        break;
    case REQUEST_GONE:
        member_leave(member);
        break;
    default:
        handle_sheet_request(member, request);
    }
}
