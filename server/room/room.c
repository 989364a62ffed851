#include "room/room.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/identity.h"
#include "room/keep.h"
#include "room/member.h"
#include "room/paint.h"
#include "room/show.h"
#include "room/tell.h"

static const int64_t CURSORS_GAP_US = 50 * US_PER_MS;

static struct sheet_record new_sheet_record(uint32_t id, struct sheet_spec spec, const char *name)
{
    struct sheet_record record = {.id = id, .spec = spec};
    record.spec.seed = randombytes_random();
    if (name)
        snprintf(record.name, sizeof record.name, "%s", name);
    else
        snprintf(record.name, sizeof record.name, "Sheet %u", id);
    return record;
}

bool room_create_file(const struct folder *folder, char path[PATH_MAX], struct error *error)
{
    const struct sheet_kind *ink = SHEET_KINDS[0];
    struct sheet_spec spec = {ink, ink->default_width, ink->default_height, .model = ink->model};
    struct sheet_record sheet = new_sheet_record(1, spec, NULL);
    struct room_record room = identity_new_room();
    folder_room_path(folder, room.id, path);
    return room_file_create(path, &room, &sheet, error);
}

static struct easel *append_easel(struct room *room, const struct sheet_record *record, struct error *error)
{
    struct easel **end = &room->easels;
    while (*end)
        end = &(*end)->next;
    return *end = easel_create(room->services, record, error);
}

static bool restore(struct room *room, const struct room_contents *contents, struct error *error)
{
    room->record = contents->room;
    room->last_sheet_id = contents->last_sheet_id;
    const struct person_record *people = (const void *)contents->people.bytes;
    for (size_t i = 0; i < contents->people.size / sizeof *people; i++)
        room->people = memory_copy(&(struct person){people[i], .next = room->people}, sizeof *room->people);
    const struct hand_record *hands = (const void *)contents->hands.bytes;
    for (size_t i = 0; i < contents->hands.size / sizeof *hands; i++)
        room->hands = memory_copy(&(struct hand){hands[i], .next = room->hands}, sizeof *room->hands);

    const struct sheet_record *sheets = (const void *)contents->sheets.bytes;
    for (size_t i = 0; i < contents->sheets.size / sizeof *sheets; i++) {
        struct easel *easel = append_easel(room, &sheets[i], error);
        if (!easel || !easel_restore(easel, room->services, journal_file(room->journal), error))
            return error_set(error, "sheet %u: %s", sheets[i].id, error->text);
        if (!sheet_at_rest(easel->sheet))
            easel_wake(easel, clock_now_us());
    }
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        paint_lift(room, hand); // strokes that a crash left open
    return true;
}

static void destroy_easels(struct room *room)
{
    for (struct easel *easel; (easel = room->easels);) {
        room->easels = easel->next;
        easel_destroy(easel, room->services);
    }
}

struct room *room_open(struct services *services, const char *path, struct error *error)
{
    struct room_file *file = room_file_open(path, error);
    if (!file)
        return NULL;
    struct room *room = memory_new(1, sizeof *room);
    room->services = services;
    room->journal = journal_create(file, services->storage);
    room->flush_us = room->roster_us = CLOCK_NEVER;

    struct room_contents contents;
    bool opened = room_file_read_contents(file, &contents, error) && restore(room, &contents, error);
    room_contents_free(&contents);
    if (opened)
        return room;
    destroy_easels(room);
    room_destroy(room);
    return NULL;
}

void room_close(struct room *room)
{
    while (room->members)
        member_expel(room->members, CLOSE_STOPPING, "the server is stopping");
    for (struct easel *easel = room->easels; easel; easel = easel->next) {
        paint_stop_demo(room, easel);
        keep_checkpoint(room, easel);
    }
    keep_flush(room);
    destroy_easels(room);
}

bool room_destroy(struct room *room)
{
    bool saved = journal_destroy(room->journal);
    for (struct person *person; (person = room->people); free(person))
        room->people = person->next;
    for (struct hand *hand; (hand = room->hands); free(hand))
        room->hands = hand->next;
    free(room);
    return saved;
}

static void run_clock(struct room *room, struct easel *easel, int64_t now_us)
{
    if (!easel->awake || now_us < easel->tick_us)
        return;
    paint_play_demo(room, easel);
    easel_step(easel, room->services, now_us);
    bool unwatched = easel->record.spec.kind->moves_everywhere && !room_watches(room, easel);
    easel->awake = easel->demo || !(unwatched || sheet_at_rest(easel->sheet));
}

static int64_t run_easel(struct room *room, struct easel *easel)
{
    int64_t now_us = clock_now_us();
    run_clock(room, easel, now_us);
    if (now_us >= easel->frame_us)
        show_easel(room, easel);
    if (easel->status_changed)
        tell_status(room, easel);
    if (easel->cursors_moved && now_us >= easel->cursors_us + CURSORS_GAP_US) {
        tell_cursors(room, easel);
        easel->cursors_us = now_us;
    }
    int64_t due_us = clock_earlier(easel->frame_us, keep_checkpoint_when_due(room, easel, now_us));
    if (easel->awake)
        due_us = clock_earlier(due_us, easel->tick_us);
    return easel->cursors_moved ? clock_earlier(due_us, easel->cursors_us + CURSORS_GAP_US) : due_us;
}

int64_t room_run(struct room *room)
{
    int64_t due_us = CLOCK_NEVER;
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        due_us = clock_earlier(due_us, run_easel(room, easel));
    if (clock_now_us() >= room->roster_us)
        tell_people(room);
    if (clock_now_us() >= room->flush_us)
        keep_flush(room);
    return clock_earlier(due_us, clock_earlier(room->flush_us, room->roster_us));
}

struct easel *room_find_easel(const struct room *room, uint32_t id)
{
    struct easel *easel = room->easels;
    while (easel && easel->record.id != id)
        easel = easel->next;
    return easel;
}

struct person *room_find_person(const struct room *room, const char *token)
{
    char hash[TOKEN_HASH_SIZE];
    identity_hash_token(token, hash);
    struct person *person = room->people;
    while (person && strcmp(person->record.token_hash, hash) != 0)
        person = person->next;
    return person;
}

struct hand *room_take_hand(struct room *room, uint32_t person, const char *key)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.person == person && strcmp(hand->record.key, key) == 0)
            return hand;

    struct hand hand = {{.who = room->hands ? room->hands->record.who + 1 : 1, .person = person},
                        .unsaved = true,
                        .next = room->hands};
    snprintf(hand.record.key, sizeof hand.record.key, "%s", key);
    keep_soon(room);
    return room->hands = memory_copy(&hand, sizeof hand);
}

bool room_watches(const struct room *room, const struct easel *easel)
{
    for (const struct member *member = room->members; member; member = member->next)
        if (member->easel == easel)
            return true;
    return false;
}

struct easel *room_add_sheet(struct room *room, struct sheet_spec spec, const char *name, struct error *error)
{
    int count = 1, cells = spec.width * spec.height;
    for (const struct easel *easel = room->easels; easel; easel = easel->next, count++)
        cells += easel->record.spec.width * easel->record.spec.height;
    if (count > ROOM_MAX_SHEETS || cells > ROOM_MAX_CELLS) {
        error_set(error, "A room holds up to %d sheets, with the area of %d full-HD ones in all.",
                  ROOM_MAX_SHEETS, ROOM_MAX_CELLS / (1920 * 1080));
        return NULL;
    }
    struct sheet_record record = new_sheet_record(room->last_sheet_id + 1, spec, name);
    struct easel *easel = append_easel(room, &record, error);
    if (easel) {
        room->last_sheet_id++;
        keep_change(room, (struct change){SAVE_SHEET, .sheet = record});
    }
    return easel;
}

void room_remove_sheet(struct room *room, struct easel *easel)
{
    keep_change(room, (struct change){REMOVE_SHEET, .sheet = easel->record});
    struct easel **link = &room->easels;
    while (*link != easel)
        link = &(*link)->next;
    *link = easel->next;
    easel_destroy(easel, room->services);
}
