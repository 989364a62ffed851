#include "room/history/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/class/sheets.h"
#include "room/history/player.h"
#include "room/history/screen.h"
#include "room/history/state.h"
#include "room/member.h"
#include "room/tell.h"

enum { FIRST_ID = 1 << 30 }; // far past any sheet's
enum { MAX_REPLAYS = 16, MAX_PIXELS = 12 * 1920 * 1080, MAX_FOR_A_PERSON = 3 };
enum { MAX_ORDERS = 4096 }; // a burst of messages. Past it, orders are dropped
static const int64_t TELL_GAP_US = 250 * US_PER_MS;

struct replay {
    struct chore chore;
    struct player_link link;
    struct easel *easel;  // NULL once it has ended. It is freed when its player has too
    struct member *owner; // likewise
    uint32_t person;
    int64_t pixels;
    uint32_t steered;
    bool stopped; // the player has returned

    struct player_status status;
    bool untold;
    uint32_t told_tick;
    int64_t told_us;
    uint64_t told_viewers; // the sum of their connections
    struct replay *next;
};

const struct chore *replay_chore(const struct replay *replay)
{
    return &replay->chore;
}

struct easel *replay_source_named(const struct member *member, const struct request *request)
{
    struct easel *easel = sheets_named(member, request);
    return easel && easel->replay ? room_find_easel(member->room, easel->replay->chore.sheet.id) : easel;
}

static struct replay *find_own(const struct member *member)
{
    struct replay *replay = member->room->history->replays;
    while (replay && replay->owner != member)
        replay = replay->next;
    return replay;
}

// ---- While it plays

static void tell_viewers(const struct room *room, struct replay *replay)
{
    const struct player_status *status = &replay->status;
    const struct chore *chore = &replay->chore;
    tell(room, (struct audience){.easel = replay->easel},
         json_pack(
             "{ss si si si sI sI sI sI sf sb sb ss* ss*}", "type", "replay", "sheet",
             replay->easel->record.id, "source", chore->sheet.id, "who", replay->owner->hand->record.who,
             "steered", (json_int_t)status->steered, "tick", (json_int_t)status->tick, "pictured",
             (json_int_t)status->pictured, "end", (json_int_t)chore->tick, "speed", status->speed, "playing",
             status->playing && !replay->stopped, "exact", status->exact, "hash",
             status->hash[0] ? status->hash : NULL, "error", replay->stopped ? chore->error.text : NULL));
    replay->untold = false;
    replay->told_tick = status->tick;
    replay->told_us = clock_now_us();
}

static void show_report(struct replay *replay, const struct player_report *report)
{
    const struct player_status *now = &report->status, *before = &replay->status;
    replay->untold |= now->steered != before->steered || now->playing != before->playing ||
                      now->exact != before->exact || strcmp(now->hash, before->hash) != 0;
    replay->status = *now;
    if (report->settings)
        replay->easel->status_changed |= screen_describe(replay->easel->sheet, json_incref(report->settings));
    if (report->frame)
        screen_show(replay->easel->sheet, report->frame);
    replay->easel->frame_us = 0;
}

static void take_report(struct replay *replay)
{
    struct player_report report;
    if (!queue_pop(replay->link.reports, &report, 0))
        return;
    if (replay->easel)
        show_report(replay, &report);
    if (report.frame)
        frame_destroy(report.frame);
    json_decref(report.settings);
}

static void tell_if_due(const struct room *room, struct replay *replay)
{
    uint64_t viewers = 0;
    for (const struct member *member = room->members; member; member = member->next)
        viewers += member->easel == replay->easel ? member->connection : 0;
    bool moved = replay->status.tick != replay->told_tick && clock_now_us() >= replay->told_us + TELL_GAP_US;
    if (replay->untold || moved || viewers != replay->told_viewers)
        tell_viewers(room, replay);
    replay->told_viewers = viewers;
}

void replays_run(struct room *room)
{
    for (struct replay **link = &room->history->replays, *replay; (replay = *link);) {
        take_report(replay);
        if (replay->easel)
            tell_if_due(room, replay);
        if (replay->easel || !replay->stopped) {
            link = &replay->next;
            continue;
        }
        *link = replay->next;
        room->services->history.replays--;
        room->services->history.replay_pixels -= replay->pixels;
        queue_destroy(replay->link.orders);
        queue_destroy(replay->link.reports);
        free(replay);
    }
}

static double number_or_none(const struct request *request, const char *key)
{
    return verb_gives(request, key) ? verb_number(request, key) : -1;
}

static void send_order(struct replay *replay, const struct request *request)
{
    struct player_order order = {replay->steered, (int64_t)number_or_none(request, "tick"),
                                 number_or_none(request, "speed"), (int)number_or_none(request, "playing"),
                                 (int)number_or_none(request, "verify")};
    queue_push(replay->link.orders, &order);
}

// A steer may cross with the end of its replay, so having none is no fault.
void replay_steer(struct member *member, const struct request *request)
{
    struct replay *replay = find_own(member);
    if (!replay)
        return;
    replay->steered++;
    send_order(replay, request);
}

// ---- Its end

static void end(struct room *room, struct replay *replay)
{
    struct easel *easel = replay->easel, **link = &room->easels;
    while (*link != easel)
        link = &(*link)->next;
    *link = easel->next;
    for (struct member *member = room->members; member; member = member->next) {
        if (member->easel == easel && member->person->record.role == ROLE_PROJECTOR)
            member_send_home(member);
        else if (member->easel == easel)
            member_watch(member, room_find_easel(room, replay->chore.sheet.id));
    }
    easel_destroy(easel, room->services);
    replay->easel = NULL;
    replay->owner = NULL;
    replay->chore.progress.cancelled = true;
    queue_close(replay->link.orders);
}

void replay_end(struct member *member)
{
    struct replay *replay = find_own(member);
    if (replay)
        end(member->room, replay);
}

void replays_end_of(struct room *room, const struct easel *source)
{
    for (struct replay *replay = room->history->replays; replay; replay = replay->next)
        if (replay->easel && replay->chore.sheet.id == source->record.id)
            end(room, replay);
}

// ---- Its start

static bool play(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    return player_run(&((struct replay *)chore)->link, chore, branch_reader, error);
}

static void note_stop(struct room *room, struct chore *chore)
{
    (void)room;
    struct replay *replay = (struct replay *)chore;
    replay->stopped = replay->untold = true;
}

// Those that have ended count until their players have stopped, since they hold their memory until then.
static bool has_room_for(const struct member *member, int64_t pixels)
{
    int own = 0, quarters = member->person->record.role == ROLE_HOST ? 5 : 4;
    for (const struct replay *replay = member->room->history->replays; replay; replay = replay->next)
        own += replay->person == member->person->record.id;
    const struct history_load *load = &member->room->services->history;
    return own < MAX_FOR_A_PERSON && load->replays < MAX_REPLAYS * quarters / 4 &&
           load->replay_pixels + pixels <= (int64_t)MAX_PIXELS * quarters / 4;
}

static void add_easel(struct room *room, struct replay *replay, const struct easel *source)
{
    struct sheet_record record = {FIRST_ID + ++room->history->last_replay % FIRST_ID,
                                  .spec = source->record.spec};
    memcpy(record.name, source->record.name, sizeof record.name);
    struct easel **last = &room->easels;
    while (*last)
        last = &(*last)->next;
    *last = replay->easel = easel_hold(screen_create(source->sheet), &record);
    replay->easel->replay = replay;
    memset(replay->easel->stale, 0, source->sheet->tile_count); // there is nothing to show until a report
}

static struct replay *create(struct member *member, struct easel *source, const struct request *request,
                             int64_t pixels)
{
    struct room *room = member->room;
    struct history_load *load = &room->services->history;
    struct replay *replay = memory_new(1, sizeof *replay);
    *replay = (struct replay){{play, note_stop, .lasting = true, .lenient = true},
                              {queue_create(sizeof(struct player_order), MAX_ORDERS),
                               queue_create(sizeof(struct player_report), 1), &load->simulating,
                               member->person->record.role == ROLE_HOST},
                              .owner = member,
                              .person = member->person->record.id,
                              .pixels = pixels,
                              .next = room->history->replays};
    room->history->replays = replay;
    load->replays++;
    load->replay_pixels += pixels;
    add_easel(room, replay, source);
    send_order(replay, request);
    chore_send(room, source, &replay->chore);
    uint32_t tick = verb_integer(request, "tick");
    tick = tick < replay->chore.tick ? tick : replay->chore.tick;
    replay->status = (struct player_status){.tick = tick,
                                            .pictured = tick,
                                            .speed = verb_number(request, "speed"),
                                            .playing = verb_integer(request, "playing")};
    return replay;
}

void replay_open(struct member *member, const struct request *request)
{
    struct easel *source = replay_source_named(member, request);
    if (!source)
        return;
    int64_t pixels = (int64_t)source->sheet->picture_width * source->sheet->picture_height;
    if (source->arriving) {
        tell_refusal(member, "sheet", source->held, 0);
    } else if (!has_room_for(member, pixels)) {
        tell_refusal(member, "limit",
                     "Too many replays are open just now. Try again when one has been closed.", 0);
    } else {
        struct replay *former = find_own(member), *replay = create(member, source, request, pixels);
        member_watch(member, replay->easel);
        tell_if_due(member->room, replay);
        if (former)
            end(member->room, former);
    }
}
