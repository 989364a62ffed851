#include "room/sheet_list.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "base/sentence.h"
#include "room/autosave.h"
#include "room/send.h"
#include "room/session_lifecycle.h"
#include "room/sheet_reload.h"
#include "room/sheet_work.h"

struct live_sheet *room_find_requested_sheet(const struct session *session,
                                             const struct client_message *message)
{
    struct live_sheet *live = room_find_sheet(session->room, message_integer(message, "sheet"));
    if (!live)
        send_refusal(session, "missing", SENTENCE(NO_SUCH_SHEET), 0);
    return live;
}

bool room_can_run_another_sheet(const struct room *room, struct error *error)
{
    return !load_monitor_is_overloaded(&room->load) || room->server->metrics.awake_sheets < 2 ||
           error_set_code(error, TOO_BUSY_FOR_SHEET);
}

struct sheet_record room_new_sheet_record(uint32_t id, struct sheet_spec spec, const char *name)
{
    struct sheet_record record = {.id = id, .spec = spec};
    uint32_t shared_seed = spec.kind->traits.shared_seed;
    record.spec.seed = shared_seed ? shared_seed : randombytes_random();
    if (name)
        snprintf(record.name, sizeof record.name, "%s", name);
    else
        snprintf(record.name, sizeof record.name, "Sheet %u", id);
    return record;
}

struct free_space {
    int64_t sheets, cells;
};

static struct free_space free_space_of(const struct room *room)
{
    struct free_space space = {ROOM_MAX_SHEETS, ROOM_MAX_CELLS};
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!live->unloaded || live->residency.reload) {
            space.sheets--;
            space.cells -= live->record.spec.width * live->record.spec.height;
        }
    }
    return space;
}

// A room that new sheets have filled must still be able to show its old ones, so loading may go further.
bool room_can_load(const struct room *room, struct sheet_spec spec)
{
    struct free_space space = free_space_of(room);
    return space.sheets + ROOM_MAX_SHEETS / 4 >= 1 &&
           space.cells + ROOM_MAX_CELLS / 4 >= spec.width * spec.height;
}

bool room_has_space(const struct room *room, struct sheet_spec spec, int count, struct error *error)
{
    enum { FULL_HD_SHEETS = ROOM_MAX_CELLS / (1920 * 1080) };
    if (room_sheet_count(room) + count > ROOM_MAX_STORED_SHEETS)
        return error_set_code(error, TOO_MANY_STORED_SHEETS, ROOM_MAX_STORED_SHEETS);
    struct free_space space = free_space_of(room);
    int64_t free_sheets = space.sheets, free_cells = space.cells;
    int64_t cells = spec.width * spec.height;
    if (count <= free_sheets && count * cells <= free_cells)
        return true;
    int64_t fit = cells > 0 ? free_cells / cells : 0;
    return fit > 0 && fit < free_sheets
               ? error_set_code(error, SHEETS_DO_NOT_FIT, count, spec.width, spec.height, fit)
               : error_set_code(error, TOO_MANY_SHEETS, ROOM_MAX_SHEETS, FULL_HD_SHEETS);
}

static void index_sheet(struct room *room, struct live_sheet *live)
{
    buffer_append(&room->sheet_index, (const void *)&live, sizeof(struct live_sheet *));
}

void room_append_live_sheet(struct room *room, struct live_sheet *live)
{
    struct live_sheet **end = &room->live_sheets;
    while (*end)
        end = &(*end)->next;
    *end = live;
    index_sheet(room, live);
    sheet_work_check(room, live);
}

struct live_sheet *room_append_sheet(struct room *room, const struct sheet_record *record,
                                     struct error *error)
{
    struct live_sheet *live = live_sheet_create(room->server, record, error);
    if (live)
        room_append_live_sheet(room, live);
    return live;
}

struct live_sheet *room_add_sheet(struct room *room, struct sheet_spec spec, const char *name,
                                  struct error *error)
{
    if (!room_has_space(room, spec, 1, error))
        return NULL;
    struct sheet_record record = room_new_sheet_record(room->last_sheet_id + 1, spec, name);
    struct live_sheet *live = room_append_sheet(room, &record, error);
    if (live) {
        room->last_sheet_id++;
        autosave_change(room, (struct change){SAVE_SHEET, .sheet = record});
    }
    return live;
}

void room_remove_sheet(struct room *room, struct live_sheet *live)
{
    autosave_change(room, (struct change){REMOVE_SHEET, .sheet = live->record});
    struct live_sheet **link = &room->live_sheets;
    while (*link != live)
        link = &(*link)->next;
    *link = live->next;
    room->sheet_index.size = 0;
    for (struct live_sheet *kept = room->live_sheets; kept; kept = kept->next)
        index_sheet(room, kept);
    for (struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            session_send_home(session);
    sheet_reload_cancel(live);
    live->next = room->removed_sheets;
    room->removed_sheets = live;
}

bool room_free_removed_sheet(struct room *room)
{
    struct live_sheet *live = room->removed_sheets;
    if (!live)
        return false;
    room->removed_sheets = live->next;
    live_sheet_destroy(live, room->server);
    return true;
}

void room_destroy_first_sheet(struct room *room)
{
    assert(!room->replay_sheets); // each ended when its owner left
    if (room_free_removed_sheet(room))
        return;
    struct live_sheet *live = room->live_sheets;
    struct buffer *index = &room->sheet_index;
    room->live_sheets = live->next;
    index->size -= sizeof(struct live_sheet *);
    memmove(index->bytes, index->bytes + sizeof(struct live_sheet *), index->size);
    if (index->size == 0)
        buffer_free(index);
    sheet_reload_cancel(live);
    live_sheet_destroy(live, room->server);
}

void room_destroy_sheets(struct room *room)
{
    while (room->live_sheets)
        room_destroy_first_sheet(room);
}
