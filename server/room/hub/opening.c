#include "room/hub/opening.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "room/class/hosts.h"
#include "room/demo.h"
#include "room/history/history.h"
#include "room/keep.h"
#include "room/paint.h"

struct opening {
    struct room *room;
    struct room_contents contents;
    size_t sheets_taken;
    struct easel_prepared prepared; // the next sheet
    struct easel *easel;            // while it is taking that in
    struct progress progress;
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

struct opening *opening_begin(struct services *services, const char *id, struct room **room)
{
    struct opening *opening = memory_new(1, sizeof *opening);
    opening->room = *room = memory_new(1, sizeof **room);
    snprintf(opening->room->record.id, ROOM_ID_SIZE, "%s", id);
    opening->room->services = services;
    opening->room->flush_us = opening->room->roster_us = CLOCK_NEVER;
    return opening;
}

static const struct sheet_record *next_sheet(const struct opening *opening)
{
    const struct buffer *sheets = &opening->contents.sheets;
    const struct sheet_record *records = (const void *)sheets->bytes;
    return opening->sheets_taken < sheets->size / sizeof *records ? &records[opening->sheets_taken] : NULL;
}

static bool read_contents(struct opening *opening)
{
    struct room *room = opening->room;
    char path[PATH_MAX];
    data_dir_room_path(room->services->data_dir, room->record.id, path);
    struct room_file *file = room_file_open(path, &opening->error);
    if (!file)
        return false;
    room->write_queue = write_queue_create(file, room->services->policy.room_bytes, room->services->storage);
    return room_file_read_contents(file, &opening->contents, &opening->error);
}

static bool prepare_sheet(struct opening *opening)
{
    struct error *error = &opening->error;
    struct compute_options options = {COMPUTE_CPU, .threads = opening->room->services->policy.threads};
    struct compute *compute = compute_create(&options, error);
    bool prepared =
        compute && easel_prepare(write_queue_file(opening->room->write_queue), next_sheet(opening), compute,
                                 &opening->progress, &opening->prepared, error);
    compute_destroy(compute);
    return prepared || error_set(error, "sheet %u: %s", next_sheet(opening)->id, error->text);
}

void opening_read(struct opening *opening)
{
    snapshot_free(&opening->prepared.snapshot);
    opening->failed = !(opening->room->write_queue || read_contents(opening)) || !prepare_sheet(opening);
}

void opening_cancel(struct opening *opening)
{
    opening->progress.cancelled = true;
}

static bool take_some(struct opening *opening, bool *whole, struct error *error)
{
    const struct sheet_record *record = next_sheet(opening);
    if (!opening->easel)
        opening->easel = room_append_easel(opening->room, record, error);
    return (opening->easel && easel_resume(opening->easel, &opening->prepared, whole, error)) ||
           error_set(error, "sheet %u: %s", record->id, error->text);
}

static void take_contents(struct room *room, struct room_contents *contents)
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
    if (directory_find(room->services->directory, room->record.id, &listing) &&
        strcmp(listing.code, room->record.code) != 0) {
        memcpy(room->record.code, listing.code, sizeof listing.code);
        keep_change(room, (struct change){SAVE_ROOM, .room = room->record});
    }
}

static void start(struct room *room)
{
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        if (!sheet_at_rest(easel->sheet))
            easel_wake(easel, clock_now_us());
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        paint_lift(room, hand); // strokes that a crash left open
    hosts_check_key(room);
    history_open(room);
}

enum opening_progress opening_take(struct opening *opening, struct error *error)
{
    if (opening->failed)
        *error = opening->error;
    bool whole = false;
    if (opening->failed || !take_some(opening, &whole, error))
        return OPENING_FAILED;
    if (!whole)
        return OPENING_TAKE;
    opening->easel = NULL;
    opening->sheets_taken++;
    if (next_sheet(opening))
        return OPENING_READ;
    take_contents(opening->room, &opening->contents);
    start(opening->room);
    opening->done = true;
    return OPENING_DONE;
}

static void destroy_easels(struct room *room)
{
    for (struct easel *easel; (easel = room->easels);) {
        room->easels = easel->next;
        easel_destroy(easel, room->services);
    }
}

void opening_end(struct opening *opening)
{
    if (!opening->done)
        destroy_easels(opening->room);
    snapshot_free(&opening->prepared.snapshot);
    room_contents_free(&opening->contents);
    free(opening);
}

bool room_is_busy(struct room *room)
{
    return write_queue_is_behind(room->write_queue) || history_is_busy(room);
}

void room_close(struct room *room, bool with_checkpoints)
{
    history_close(room);
    for (struct easel *easel = room->easels; easel; easel = easel->next) {
        demo_stop(room, easel);
        if (with_checkpoints)
            keep_checkpoint(room, easel);
    }
    keep_flush(room);
    destroy_easels(room);
}

bool room_destroy(struct room *room)
{
    bool saved = !room->write_queue || write_queue_destroy(room->write_queue);
    for (struct person *person; (person = room->people); free(person))
        room->people = person->next;
    for (struct hand *hand; (hand = room->hands); free(hand))
        room->hands = hand->next;
    buffer_free(&room->photo);
    free(room);
    return saved;
}
