#include "features/class/invitation.h"

#include <qrencode.h>
#include <stdlib.h>
#include <string.h>

#include "base/sentence.h"
#include "base/text.h"
#include "event/json.h"
#include "features/class/rules.h"
#include "room/autosave.h"

bool room_name_read(struct http_request *request, char name[NAME_SIZE])
{
    char text[ROOM_NAME_BODY_BYTES];
    struct error error;
    json_t *body =
        json_parse_object(text, request->body ? fread(text, 1, sizeof text, request->body) : 0, &error);
    const char *given = json_string_value(json_object_get(body, "name"));
    bool valid = body && text_check("name", given, 1, NAME_MAX_CHARACTERS, &error);
    if (valid)
        snprintf(name, NAME_SIZE, "%s", given);
    else
        http_refuse(request, 400, SENTENCE(BAD_ROOM_NAME, &error));
    json_decref(body);
    return valid;
}

static void rename_room(struct room *room, struct http_request *request)
{
    if (!room_name_read(request, room->record.name))
        return;
    directory_rename(room->server->directory, room->record.id, room->record.name);
    rules_announce(room);
    autosave_flush(room);
    http_respond(request, (struct http_response){.status = 204});
}

// Level M still reads with a head in front of one corner, and keeps the modules large.
static json_t *draw_qr(const char *link)
{
    QRcode *qr = QRcode_encodeString8bit(link, 0, QR_ECLEVEL_M);
    if (!qr)
        abort(); // a link always fits, so memory has run out
    json_t *rows = json_array();
    for (int y = 0; y < qr->width; y++) {
        unsigned char *row = qr->data + y * qr->width;
        for (int x = 0; x < qr->width; x++)
            row[x] = '0' + (row[x] & 1);
        json_array_append_new(rows, json_stringn((const char *)row, qr->width));
    }
    QRcode_free(qr);
    return rows;
}

json_t *invitation_describe(const struct public_address *public_address, const char *seen, const char *code)
{
    char front[PUBLIC_URL_SIZE], link[PUBLIC_URL_SIZE + sizeof "r//" + ROOM_CODE_SIZE];
    enum reach reach = public_url_base(public_address, seen, front);
    snprintf(link, sizeof link, "%sr/%s/", front, code);
    return json_pack("{ss ss ss ss so}", "code", code, "link", link, "front", front, "reach",
                     REACH_NAMES[reach], "qr", draw_qr(link));
}

bool invitation_may_open_lan(const struct room *room, const struct http_request *request,
                             struct error *why_not)
{
    const struct person *caller = room_find_person(room, request->person);
    if (!room->server->options.open_lan)
        return error_set_code(why_not, LAN_ADDRESS_FIXED);
    return (request->is_local && request->role == ROLE_HOST && !(caller && caller->record.appointed)) ||
           error_set_code(why_not, LAN_NEEDS_LOCAL_HOST);
}

static void invite(struct room *room, struct http_request *request)
{
    const struct public_address *public_address = &room->server->options.public_address;
    json_t *invitation =
        invitation_describe(public_address, http_request_query(request, "from"), room->record.code);
    bool can_open_lan =
        !public_address_is_any(public_address) && invitation_may_open_lan(room, request, &(struct error){0});
    json_object_set_new(invitation, "can_open_lan", json_boolean(can_open_lan));
    http_respond_json(request, invitation);
}

const struct route LISTING_ROUTES[] = {
    {METHOD_GET, "invitation", ROLE_PROJECTOR, .handle = invite},
    {METHOD_PUT, "name", ROLE_HOST, .handle = rename_room, ROOM_NAME_BODY_BYTES},
    {0},
};
