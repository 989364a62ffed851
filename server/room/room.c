#include "room/room.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "features/class/people.h"
#include "features/class/seating.h"
#include "features/history/history.h"
#include "features/session/session_messages.h"
#include "features/waves/waves.h"
#include "room/autosave.h"
#include "room/bandwidth.h"
#include "room/input.h"
#include "room/person.h"
#include "room/render.h"
#include "room/rights.h"
#include "room/send.h"
#include "room/tick.h"

static const int64_t CHANGES_GAP_US = 50 * US_PER_MS, LARGE_ROOM_CHANGES_GAP_US = 200 * US_PER_MS,
                     LOAD_GAP_US = US_PER_S;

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

struct live_sheet *room_append_sheet(struct room *room, const struct sheet_record *record,
                                     struct error *error)
{
    struct live_sheet **end = &room->live_sheets;
    while (*end)
        end = &(*end)->next;
    return *end = live_sheet_create(room->server, record, error);
}

// A dragged slider or a crowd of cursors would otherwise make a message for each event.
static int64_t send_changes(const struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (!live->status_changed && !live->cursors_moved)
        return CLOCK_NEVER;
    int64_t due_us = live->changes_sent_us +
                     (room->session_count > ROOM_LARGE_SESSIONS ? LARGE_ROOM_CHANGES_GAP_US : CHANGES_GAP_US);
    if (now_us < due_us)
        return due_us;
    live->changes_sent_us = now_us;
    if (live->status_changed)
        send_status(room, live);
    if (live->cursors_moved)
        send_cursors(room, live);
    return CLOCK_NEVER;
}

static int64_t run_live_sheet(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    if (now_us >= live->frame_us) {
        render_viewers(room, live);
        render_track(room, live);
    }
    int64_t due_us = clock_earlier(live->frame_us, send_changes(room, live, now_us));
    due_us = clock_earlier(due_us, autosave_keyframe_when_due(room, live, now_us));
    due_us = clock_earlier(due_us, waves_run(room, live, now_us));
    if (live->awake)
        due_us = clock_earlier(due_us, live->tick_us);
    return due_us;
}

static int64_t monitor_load(struct room *room, int64_t now_us)
{
    const struct metrics *metrics = &room->server->metrics;
    if (room->sessions && now_us >= room->load.last.wall_us + LOAD_GAP_US) {
        load_monitor_add_sample(&room->load, (struct load_sample){now_us, clock_thread_us(), metrics->ticks,
                                                                  metrics->step_us + metrics->shade_us,
                                                                  metrics->awake_sheets, metrics->backlog});
        send_to(room, (struct audience){.hosts = true}, load_monitor_describe(&room->load));
    }
    return room->sessions ? room->load.last.wall_us + LOAD_GAP_US : CLOCK_NEVER;
}

int64_t room_run(struct room *room)
{
    int64_t due_us = history_run(room);
    due_us = clock_earlier(due_us, seating_run(room));
    autosave_report(room);
    rights_update(room);
    bandwidth_update(room);
    tick_room(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        due_us = clock_earlier(due_us, run_live_sheet(room, live));
    int64_t now_us = clock_now_us();
    if (now_us >= room->flush_us)
        autosave_flush(room);
    due_us = clock_earlier(due_us, clock_earlier(roster_run(room, now_us), monitor_load(room, now_us)));
    due_us = clock_earlier(due_us, input_report(room, now_us));
    return clock_earlier(due_us, room->flush_us);
}

struct live_sheet *room_find_sheet(const struct room *room, uint32_t id)
{
    struct live_sheet *live = room->live_sheets;
    while (live && live->record.id != id)
        live = live->next;
    return live;
}

struct person *room_find_person_by_token(const struct room *room, const char *token)
{
    char hash[TOKEN_HASH_SIZE];
    keys_hash_token(token, hash);
    struct person *person = room->people;
    while (person && strcmp(person->record.token_hash, hash) != 0)
        person = person->next;
    return person;
}

struct hand *room_find_or_add_hand(struct room *room, uint32_t person, const char *key)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.person == person && strcmp(hand->record.key, key) == 0)
            return hand;

    struct hand hand = {{.who = room->hands ? room->hands->record.who + 1 : 1, .person = person},
                        .unsaved = true,
                        .next = room->hands};
    snprintf(hand.record.key, sizeof hand.record.key, "%s", key);
    autosave_schedule(room);
    return room->hands = memory_copy(&hand, sizeof hand);
}

bool room_is_watching(const struct room *room, const struct live_sheet *live)
{
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            return true;
    return false;
}

bool room_has_space(const struct room *room, struct sheet_spec spec, int count, struct error *error)
{
    int64_t cells = (int64_t)count * spec.width * spec.height;
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next) {
        count += !live->replay;
        cells += live->replay ? 0 : live->record.spec.width * live->record.spec.height;
    }
    return (count <= ROOM_MAX_SHEETS && cells <= ROOM_MAX_CELLS) ||
           error_set(
               error,
               "A room holds up to %d sheets, with the area of %d full-HD ones in all. Remove some first.",
               ROOM_MAX_SHEETS, ROOM_MAX_CELLS / (1920 * 1080));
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
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == live->record.id)
            input_end_stroke(room, hand);
    history_forget_sheet(room, live);
    autosave_change(room, (struct change){REMOVE_SHEET, .sheet = live->record});
    struct live_sheet **link = &room->live_sheets;
    while (*link != live)
        link = &(*link)->next;
    *link = live->next;
    for (struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            session_send_home(session);
    live_sheet_destroy(live, room->server);
}
