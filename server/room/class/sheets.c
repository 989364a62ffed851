#include "room/class/sheets.h"

#include <stdio.h>

#include "room/class/seating.h"
#include "room/history/history.h"
#include "room/keep.h"
#include "room/member.h"
#include "room/tell.h"
#include "sheet/spec.h"

static const char A_REPLAY[] = "That cannot be done with a replay.";

struct easel *sheets_named(const struct member *member, const struct request *request)
{
    struct easel *easel = room_find_easel(member->room, verb_integer(request, "sheet"));
    if (!easel)
        tell_refusal(member, "missing", "There is no such sheet.", 0);
    return easel;
}

static struct easel *find_real_sheet(const struct member *member, const struct request *request)
{
    struct easel *easel = sheets_named(member, request);
    if (!easel || !easel->replay)
        return easel;
    tell_refusal(member, "sheet", A_REPLAY, 0);
    return NULL;
}

// Releases the header.
static bool read_spec(json_t *header, struct sheet_spec *spec, struct error *error)
{
    bool valid = sheet_spec_from_json(header, spec, error);
    json_decref(header);
    return valid;
}

static bool spec_of(struct pattern pattern, struct sheet_spec *spec, struct error *error)
{
    *spec = pattern.easel->record.spec;
    if (pattern.easel->replay)
        return error_set(error, A_REPLAY);
    return pattern.width == 0 || read_spec(json_pack("{ss si si}", "kind", spec->kind->name, "width",
                                                     pattern.width, "height", pattern.height),
                                           spec, error);
}

bool sheets_can_make(const struct room *room, struct pattern pattern, int count, struct error *error)
{
    struct sheet_spec spec;
    return spec_of(pattern, &spec, error) && room_has_space(room, spec, count, error);
}

struct easel *sheets_make_from(struct room *room, struct pattern pattern, const char *name,
                               struct error *error)
{
    struct sheet_spec spec;
    if (!spec_of(pattern, &spec, error))
        return NULL;
    return pattern.width ? room_add_sheet(room, spec, name, error)
                         : history_copy_sheet(room, pattern.easel, name, error);
}

void sheets_announce(struct room *room, const struct easel *easel)
{
    keep_change(room, (struct change){SAVE_SHEET, .sheet = easel->record});
    tell_sheets(room, NULL);
}

void sheets_rename(struct room *room, struct easel *easel, const char *name)
{
    snprintf(easel->record.name, sizeof easel->record.name, "%s", name);
    sheets_announce(room, easel);
}

bool sheets_remove(struct room *room, struct easel *easel)
{
    const struct easel *other = room->easels;
    while (other && (other == easel || other->replay))
        other = other->next;
    if (!other)
        return false;
    seating_vacate(room, easel);
    room_remove_sheet(room, easel);
    tell_sheets(room, NULL);
    return true;
}

bool sheets_are_welcome(const struct room *room, struct error *error)
{
    return !load_is_strained(&room->load) || room->services->metrics.awake_sheets < 2 ||
           error_set(error, "The server is too busy for another sheet just now. Let some paint dry first.");
}

static void go_to_new_sheet(struct member *host, struct easel *easel, const struct error *error)
{
    if (!easel) {
        tell_refusal(host, "limit", error->text, 0);
        return;
    }
    tell_sheets(host->room, NULL);
    member_watch(host, easel);
}

static void add_sheet(struct member *host, const struct request *request)
{
    json_t *asked = request->message;
    json_t *header = json_pack("{sO* sO* sO*}", "kind", json_object_get(asked, "kind"), "width",
                               json_object_get(asked, "width"), "height", json_object_get(asked, "height"));
    struct sheet_spec spec;
    struct error error;
    bool possible = read_spec(header, &spec, &error) && sheets_are_welcome(host->room, &error);
    go_to_new_sheet(host, possible ? room_add_sheet(host->room, spec, request->name, &error) : NULL, &error);
}

static void duplicate_sheet(struct member *host, const struct request *request)
{
    struct pattern pattern = {.easel = find_real_sheet(host, request)};
    struct error error;
    if (pattern.easel)
        go_to_new_sheet(host,
                        sheets_are_welcome(host->room, &error)
                            ? sheets_make_from(host->room, pattern, request->name, &error)
                            : NULL,
                        &error);
}

static void rename_sheet(struct member *host, const struct request *request)
{
    struct easel *easel = find_real_sheet(host, request);
    if (easel)
        sheets_rename(host->room, easel, request->name);
}

static void remove_sheet(struct member *host, const struct request *request)
{
    struct easel *easel = find_real_sheet(host, request);
    if (easel && !sheets_remove(host->room, easel))
        tell_refusal(host, "limit", "A room keeps at least one sheet.", 0);
}

const struct verb SHEET_VERBS[] = {
    {"add_sheet", ROLE_HOST, add_sheet, .name = VERB_OPTIONAL},
    {"duplicate_sheet", ROLE_HOST, duplicate_sheet, {VERB_ID("sheet")}, VERB_OPTIONAL},
    {"rename_sheet", ROLE_HOST, rename_sheet, {VERB_ID("sheet")}, VERB_REQUIRED},
    {"remove_sheet", ROLE_HOST, remove_sheet, .keys = {VERB_ID("sheet")}},
    {0},
};
