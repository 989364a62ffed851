#include "room/room.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/class/identity.h"
#include "room/class/people.h"
#include "room/class/rights.h"
#include "room/class/seating.h"
#include "room/history/history.h"
#include "room/keep.h"
#include "room/member.h"
#include "room/paint.h"
#include "room/show.h"
#include "room/supply.h"
#include "room/tell.h"
#include "room/ticks.h"
#include "room/waves/waves.h"

enum { PAPER_SEED = 1 }; // ink sheets of one seed and size share their paper, which is slow to make
static const int64_t NEWS_GAP_US = 50 * US_PER_MS, CROWD_NEWS_GAP_US = 200 * US_PER_MS,
                     LOAD_GAP_US = US_PER_S;

struct sheet_record room_new_sheet_record(uint32_t id, struct sheet_spec spec, const char *name)
{
    struct sheet_record record = {.id = id, .spec = spec};
    record.spec.seed = spec.kind->moves_everywhere ? randombytes_random() : PAPER_SEED;
    if (name)
        snprintf(record.name, sizeof record.name, "%s", name);
    else
        snprintf(record.name, sizeof record.name, "Sheet %u", id);
    return record;
}

struct easel *room_append_easel(struct room *room, const struct sheet_record *record, struct error *error)
{
    struct easel **end = &room->easels;
    while (*end)
        end = &(*end)->next;
    return *end = easel_create(room->services, record, error);
}

// A dragged slider or a crowd of cursors would otherwise make a message for each event.
static int64_t tell_news(const struct room *room, struct easel *easel, int64_t now_us)
{
    if (!easel->status_changed && !easel->cursors_moved)
        return CLOCK_NEVER;
    int64_t due_us = easel->cursors_us + (room->member_count > ROOM_CROWD ? CROWD_NEWS_GAP_US : NEWS_GAP_US);
    if (now_us < due_us)
        return due_us;
    easel->cursors_us = now_us;
    if (easel->status_changed)
        tell_status(room, easel);
    if (easel->cursors_moved)
        tell_cursors(room, easel);
    return CLOCK_NEVER;
}

static int64_t run_easel(struct room *room, struct easel *easel)
{
    int64_t now_us = clock_now_us();
    if (now_us >= easel->frame_us) {
        show_viewers(room, easel);
        show_track(room, easel);
    }
    int64_t due_us = clock_earlier(easel->frame_us, tell_news(room, easel, now_us));
    due_us = clock_earlier(due_us, keep_checkpoint_when_due(room, easel, now_us));
    due_us = clock_earlier(due_us, waves_run(room, easel, now_us));
    if (easel->awake)
        due_us = clock_earlier(due_us, easel->tick_us);
    return due_us;
}

static int64_t watch_load(struct room *room, int64_t now_us)
{
    const struct metrics *metrics = &room->services->metrics;
    if (room->members && now_us >= room->load.last.wall_us + LOAD_GAP_US) {
        load_take_sample(&room->load, (struct load_sample){now_us, clock_thread_us(), metrics->ticks,
                                                           metrics->step_us + metrics->shade_us,
                                                           metrics->awake_sheets, metrics->backlog});
        tell(room, (struct audience){.hosts = true}, load_describe(&room->load));
    }
    return room->members ? room->load.last.wall_us + LOAD_GAP_US : CLOCK_NEVER;
}

int64_t room_run(struct room *room)
{
    int64_t due_us = history_run(room);
    due_us = clock_earlier(due_us, seating_run(room));
    keep_review(room);
    rights_review(room);
    supply_review(room);
    ticks_run(room);
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        due_us = clock_earlier(due_us, run_easel(room, easel));
    int64_t now_us = clock_now_us();
    if (now_us >= room->flush_us)
        keep_flush(room);
    due_us = clock_earlier(due_us, clock_earlier(people_run(room, now_us), watch_load(room, now_us)));
    due_us = clock_earlier(due_us, paint_report(room, now_us));
    return clock_earlier(due_us, room->flush_us);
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

bool room_has_space(const struct room *room, struct sheet_spec spec, int count, struct error *error)
{
    int64_t cells = (int64_t)count * spec.width * spec.height;
    for (const struct easel *easel = room->easels; easel; easel = easel->next) {
        count += !easel->replay;
        cells += easel->replay ? 0 : easel->record.spec.width * easel->record.spec.height;
    }
    return (count <= ROOM_MAX_SHEETS && cells <= ROOM_MAX_CELLS) ||
           error_set(
               error,
               "A room holds up to %d sheets, with the area of %d full-HD ones in all. Remove some first.",
               ROOM_MAX_SHEETS, ROOM_MAX_CELLS / (1920 * 1080));
}

struct easel *room_add_sheet(struct room *room, struct sheet_spec spec, const char *name, struct error *error)
{
    if (!room_has_space(room, spec, 1, error))
        return NULL;
    struct sheet_record record = room_new_sheet_record(room->last_sheet_id + 1, spec, name);
    struct easel *easel = room_append_easel(room, &record, error);
    if (easel) {
        room->last_sheet_id++;
        keep_change(room, (struct change){SAVE_SHEET, .sheet = record});
    }
    return easel;
}

void room_remove_sheet(struct room *room, struct easel *easel)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == easel->record.id)
            paint_lift(room, hand);
    history_forget_easel(room, easel);
    keep_change(room, (struct change){REMOVE_SHEET, .sheet = easel->record});
    struct easel **link = &room->easels;
    while (*link != easel)
        link = &(*link)->next;
    *link = easel->next;
    for (struct member *member = room->members; member; member = member->next)
        if (member->easel == easel)
            member_send_home(member);
    easel_destroy(easel, room->services);
}
