#include "hub/room_loader.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "features/class/hosts.h"
#include "features/history/history.h"
#include "room/autosave.h"
#include "room/input.h"
#include "room/memory_budget.h"
#include "room/residency.h"
#include "room/sheet_clock.h"
#include "room/sheet_list.h"

struct room_loader {
    struct room *room;
    struct room_contents contents;
    size_t sheets_loaded;
    struct stored_sheet prepared; // the next sheet
    bool stays_unloaded;          // then `prepared` has no snapshot
    struct live_sheet *live;      // while that is being loaded into it
    struct progress progress;
    struct memory_forecast forecast; // as it stood before `read`
    bool failed, done;
    struct error error;
};

bool room_create_file(const struct data_dir *data_dir, const struct listing *listing, struct error *error)
{
    const struct sheet_kind *ink = SHEET_KINDS[0];
    struct sheet_spec spec = {ink, ink->default_width, ink->default_height, .model = ink->model};
    struct sheet_record sheet = room_new_sheet_record(1, spec, NULL);
    struct room_record room = {.created = listing->created};
    memcpy(room.id, listing->id, sizeof room.id);
    memcpy(room.code, listing->code, sizeof room.code);
    memcpy(room.name, listing->name, sizeof room.name);
    room.rules[RULE_HOST_KEY_CHECK] = hosts_digest_key(data_dir, &room);
    char path[PATH_MAX];
    data_dir_room_path(data_dir, room.id, path);
    return room_file_create(path, &room, &sheet, error);
}

struct room_loader *room_loader_begin(struct server *server, const char *id, struct room **room)
{
    struct room_loader *loader = memory_new(1, sizeof *loader);
    loader->room = *room = memory_new(1, sizeof **room);
    snprintf(loader->room->record.id, ROOM_ID_SIZE, "%s", id);
    loader->room->server = server;
    loader->room->flush_us = loader->room->roster_us = CLOCK_NEVER;
    loader->forecast = memory_budget_forecast(&server->memory);
    return loader;
}

static const struct sheet_record *next_sheet(const struct room_loader *loader)
{
    const struct buffer *sheets = &loader->contents.sheets;
    const struct sheet_record *records = (const void *)sheets->bytes;
    return loader->sheets_loaded < sheets->size / sizeof *records ? &records[loader->sheets_loaded] : NULL;
}

static bool read_contents(struct room_loader *loader)
{
    struct room *room = loader->room;
    if (!memory_allows_loading(&loader->forecast, NULL, &loader->error))
        return false;
    char path[PATH_MAX];
    data_dir_room_path(room->server->data_dir, room->record.id, path);
    struct room_file *file = room_file_open(path, &loader->error);
    if (!file)
        return false;
    room->write_queue = write_queue_create(file, room->server->options.room_bytes, room->server->storage);
    return room_file_read_contents(file, &loader->contents, &loader->error);
}

static bool may_stay_unloaded(const struct room_loader *loader, const struct sheet_record *sheet)
{
    const struct room_contents *contents = &loader->contents;
    const struct hand_record *hands = (const void *)contents->hands.bytes;
    for (size_t i = 0; i < contents->hands.size / sizeof *hands; i++)
        if (hands[i].stroke_sheet == sheet->id)
            return false;
    // The oldest is the class's sheet unless the rules name another.
    return loader->sheets_loaded > 0 && residency_may_unload(&contents->room, sheet);
}

// A lack of memory is no fault of the sheet's, and keeps its code. Always false.
static bool blame_sheet(const struct sheet_record *record, struct error *error)
{
    if (!sentence_is(error, SENTENCE_NO_MEMORY))
        error_set(error, "sheet %u: %s", record->id, error->text);
    return false;
}

// The CPU back end fails only if it cannot have memory or threads.
static bool prepare_sheet(struct room_loader *loader)
{
    struct error *error = &loader->error;
    loader->stays_unloaded = may_stay_unloaded(loader, next_sheet(loader)) &&
                             stored_sheet_locate(write_queue_file(loader->room->write_queue),
                                                 next_sheet(loader)->id, &loader->prepared, error) &&
                             loader->prepared.is_complete;
    if (loader->stays_unloaded)
        return true;
    if (!memory_allows_loading(&loader->forecast, &next_sheet(loader)->spec, error))
        return false;
    struct compute_options options = {COMPUTE_CPU, .threads = loader->room->server->options.threads};
    struct compute *compute = compute_create(&options, error);
    bool prepared =
        compute && stored_sheet_read(write_queue_file(loader->room->write_queue), next_sheet(loader), compute,
                                     &loader->progress, &loader->prepared, error);
    if (!compute || compute_failed(compute, error))
        prepared = error_set_code(error, NO_MEMORY);
    compute_destroy(compute);
    return prepared || blame_sheet(next_sheet(loader), error);
}

void room_loader_read(struct room_loader *loader)
{
    snapshot_free(&loader->prepared.snapshot);
    loader->failed = !(loader->room->write_queue || read_contents(loader)) || !prepare_sheet(loader);
}

void room_loader_cancel(struct room_loader *loader)
{
    loader->progress.cancelled = true;
}

static bool load_part(struct room_loader *loader, bool *whole, struct error *error)
{
    const struct sheet_record *record = next_sheet(loader);
    if (loader->stays_unloaded) {
        room_append_live_sheet(loader->room,
                               live_sheet_create_unloaded(loader->room->server, record, &loader->prepared));
        return *whole = true;
    }
    if (!loader->live)
        loader->live = room_append_sheet(loader->room, record, error);
    return (loader->live && live_sheet_resume(loader->live, &loader->prepared, whole, error)) ||
           blame_sheet(record, error);
}

static void load_contents(struct room *room, struct room_contents *contents)
{
    room->record = contents->room;
    room->photo = buffer_take(&contents->photo);
    room->last_sheet_id = contents->last_sheet_id;
    const struct person_record *people = (const void *)contents->people.bytes;
    for (size_t i = 0; i < contents->people.size / sizeof *people; i++)
        room->people = memory_copy(&(struct person){people[i], .next = room->people}, sizeof *room->people);
    const struct hand_record *hands = (const void *)contents->hands.bytes;
    for (size_t i = 0; i < contents->hands.size / sizeof *hands; i++)
        room->hands = memory_copy(&(struct hand){hands[i], .next = room->hands}, sizeof *room->hands);

    struct listing listing; // its code differs if the file's was another room's
    if (directory_find(room->server->directory, room->record.id, &listing) &&
        strcmp(listing.code, room->record.code) != 0) {
        memcpy(room->record.code, listing.code, sizeof listing.code);
        autosave_change(room, (struct change){SAVE_ROOM, .room = room->record});
    }
}

static void start(struct room *room)
{
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        sheet_clock_wake_if_moving(live);
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        input_end_stroke(room, hand); // strokes that a crash left open
    hosts_check_key(room);
    history_open(room);
}

enum loader_step room_loader_load(struct room_loader *loader, struct error *error)
{
    if (loader->failed)
        *error = loader->error;
    bool whole = false;
    if (loader->failed || !load_part(loader, &whole, error))
        return LOADER_FAILED;
    if (!whole)
        return LOADER_LOAD;
    loader->live = NULL;
    loader->sheets_loaded++;
    loader->forecast = memory_budget_forecast(&loader->room->server->memory);
    if (next_sheet(loader))
        return LOADER_READ;
    load_contents(loader->room, &loader->contents);
    start(loader->room);
    loader->done = true;
    return LOADER_DONE;
}

void room_loader_end(struct room_loader *loader)
{
    if (!loader->done)
        room_destroy_sheets(loader->room);
    snapshot_free(&loader->prepared.snapshot);
    room_contents_free(&loader->contents);
    free(loader);
}
