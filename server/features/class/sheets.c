#include "features/class/sheets.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "features/class/seating.h"
#include "features/history/history.h"
#include "room/autosave.h"
#include "room/input.h"
#include "room/memory_budget.h"
#include "room/send.h"
#include "room/session_lifecycle.h"
#include "room/sheet_list.h"
#include "room/state_load.h"
#include "sheet/spec.h"

static struct live_sheet *find_stored_sheet(const struct session *session,
                                            const struct client_message *message)
{
    struct live_sheet *live = room_find_requested_sheet(session, message);
    if (!live || !live->is_replay)
        return live;
    send_refusal(session, "sheet", SENTENCE(NOT_WITH_REPLAY), 0);
    return NULL;
}

// Releases the header.
static bool read_spec(json_t *header, struct sheet_spec *spec, struct error *error)
{
    bool valid = sheet_spec_from_json(header, spec, error);
    json_decref(header);
    return valid;
}

static bool spec_of(struct sheet_template template, struct sheet_spec *spec, struct error *error)
{
    *spec = template.live->record.spec;
    if (template.live->is_replay)
        return error_set_code(error, NOT_WITH_REPLAY);
    return template.width == 0 || read_spec(json_pack("{ss si si}", "kind", spec->kind->name, "width",
                                                      template.width, "height", template.height),
                                            spec, error);
}

bool sheets_can_make(struct room *room, struct sheet_template template, int count, struct error *error)
{
    struct sheet_spec spec;
    return spec_of(template, &spec, error) && room_has_space(room, spec, count, error) &&
           memory_allows_hand_out(room, &spec, count, error);
}

struct live_sheet *sheets_make_from(struct room *room, struct sheet_template template, const char *name,
                                    struct error *error)
{
    struct sheet_spec spec;
    if (!spec_of(template, &spec, error) || !room_has_space(room, spec, 1, error) ||
        !memory_allows_handed_sheet(room, &spec, error))
        return NULL;
    return template.width ? room_add_sheet(room, spec, name, error)
                          : state_load_copy_sheet(room, template.live, name, error);
}

void sheets_announce(struct room *room, const struct live_sheet *live)
{
    autosave_change(room, (struct change){SAVE_SHEET, .sheet = live->record});
    send_sheets(room, NULL);
}

void sheets_rename(struct room *room, struct live_sheet *live, const char *name)
{
    snprintf(live->record.name, sizeof live->record.name, "%s", name);
    sheets_announce(room, live);
}

void sheets_remove_unannounced(struct room *room, struct live_sheet *live)
{
    seating_vacate(room, live);
    input_end_strokes_on(room, live);
    history_forget_sheet(room, live);
    room_remove_sheet(room, live);
}

bool sheets_remove(struct room *room, struct live_sheet *live)
{
    if (!room->live_sheets->next)
        return false;
    sheets_remove_unannounced(room, live);
    send_sheets(room, NULL);
    return true;
}

static void go_to_new_sheet(struct session *host, struct live_sheet *live, const struct error *error)
{
    if (!live) {
        send_refusal(host, "limit", error, 0);
        return;
    }
    send_sheets(host->room, NULL);
    session_watch(host, live);
}

static bool may_add(struct room *room, struct sheet_spec spec, struct error *error)
{
    return room_can_run_another_sheet(room, error) && room_has_space(room, spec, 1, error) &&
           memory_allows_sheet(room, &spec, error);
}

static void add_sheet(struct session *host, const struct client_message *message)
{
    json_t *asked = message->json;
    json_t *header = json_pack("{sO* sO* sO*}", "kind", json_object_get(asked, "kind"), "width",
                               json_object_get(asked, "width"), "height", json_object_get(asked, "height"));
    struct sheet_spec spec;
    struct error error;
    bool possible = read_spec(header, &spec, &error) && may_add(host->room, spec, &error);
    struct live_sheet *live = possible ? room_add_sheet(host->room, spec, message->name, &error) : NULL;
    if (live && spec.kind->choose_real_units && message_integer(message, "real_units")) {
        struct event event;
        spec.kind->choose_real_units(&event);
        live_sheet_apply(live, &event, clock_now_us(), &error);
        autosave_schedule(host->room);
    }
    go_to_new_sheet(host, live, &error);
}

static void duplicate_sheet(struct session *host, const struct client_message *message)
{
    struct live_sheet *source = find_stored_sheet(host, message);
    if (!source)
        return;
    struct error error;
    bool possible = may_add(host->room, source->record.spec, &error);
    go_to_new_sheet(host, possible ? state_load_copy_sheet(host->room, source, message->name, &error) : NULL,
                    &error);
}

static void rename_sheet(struct session *host, const struct client_message *message)
{
    struct live_sheet *live = find_stored_sheet(host, message);
    if (live)
        sheets_rename(host->room, live, message->name);
}

static void remove_sheet(struct session *host, const struct client_message *message)
{
    struct live_sheet *live = find_stored_sheet(host, message);
    if (live && !sheets_remove(host->room, live))
        send_refusal(host, "limit", SENTENCE(LAST_SHEET), 0);
}

const struct message_def SHEET_MESSAGES[] = {
    {"add_sheet", ROLE_HOST, add_sheet, {{"real_units", .type = EVENT_FLAG}}, .name = TEXT_OPTIONAL},
    {"duplicate_sheet", ROLE_HOST, duplicate_sheet, {MESSAGE_ID_KEY("sheet")}, .name = TEXT_OPTIONAL},
    {"rename_sheet", ROLE_HOST, rename_sheet, {MESSAGE_ID_KEY("sheet")}, TEXT_REQUIRED, NEEDS_NO_SHEET},
    {"remove_sheet", ROLE_HOST, remove_sheet, .keys = {MESSAGE_ID_KEY("sheet")}, .needs = NEEDS_NO_SHEET},
    {0},
};
