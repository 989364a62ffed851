#include "features/history/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "features/history/state.h"
#include "history/player.h"
#include "history/replay_sheet.h"
#include "room/memory_budget.h"
#include "room/render.h"
#include "room/send.h"
#include "room/session_lifecycle.h"
#include "room/sheet_list.h"

enum { FIRST_ID = 1 << 30 }; // far past any sheet's
enum { MAX_REPLAYS = 16, MAX_PIXELS = 12 * 1920 * 1080, MAX_FOR_A_PERSON = 3 };
enum { MAX_COMMANDS = 4096 }; // a burst of messages. Past it, commands are dropped
static const int64_t SEND_GAP_US = 250 * US_PER_MS;

struct replay {
    struct background_task task;
    struct player_channel channel;
    struct live_sheet *live; // NULL once it has ended. It is freed when its player has too
    struct session *owner;   // likewise
    uint32_t person;
    int64_t pixels, reserved_bytes;
    uint32_t steered;
    bool stopped; // the player has returned

    struct player_status status;
    bool status_unsent;
    uint32_t sent_tick;
    int64_t sent_us;
    uint64_t sent_viewers; // the sum of their connections
    struct replay *next;
};

struct live_sheet *replay_source_named(const struct session *session, const struct client_message *message)
{
    struct live_sheet *live = room_find_requested_sheet(session, message);
    return live && live->is_replay ? room_find_sheet(session->room, live->source.sheet.id) : live;
}

static struct replay *find_own(const struct session *session)
{
    struct replay *replay = session->room->history->replays;
    while (replay && replay->owner != session)
        replay = replay->next;
    return replay;
}

// ---- While it plays

static void send_viewers(const struct room *room, struct replay *replay)
{
    const struct player_status *status = &replay->status;
    const struct background_task *task = &replay->task;
    json_t *message =
        json_pack("{ss si si si sI sI sI sI sf sb sb ss*}", "type", "replay", "sheet",
                  replay->live->record.id, "source", task->sheet.id, "who", replay->owner->hand->record.who,
                  "steered", (json_int_t)status->steered, "tick", (json_int_t)status->tick, "pictured",
                  (json_int_t)status->pictured, "end", (json_int_t)task->tick, "speed", status->speed,
                  "playing", status->playing && !replay->stopped, "exact", status->exact, "hash",
                  status->hash[0] ? status->hash : NULL);
    if (replay->stopped) {
        sentence_attach(message, &task->error);
        json_object_set(message, "error", json_object_get(message, "text"));
    }
    send_to(room, (struct audience){.live = replay->live}, message);
    replay->status_unsent = false;
    replay->sent_tick = status->tick;
    replay->sent_us = clock_now_us();
}

static void show_report(struct replay *replay, const struct player_report *report)
{
    const struct player_status *now = &report->status, *before = &replay->status;
    replay->status_unsent |= now->steered != before->steered || now->playing != before->playing ||
                             now->exact != before->exact || strcmp(now->hash, before->hash) != 0;
    replay->status = *now;
    if (report->settings)
        replay->live->status_changed |=
            replay_sheet_set_settings(replay->live->sheet, json_incref(report->settings));
    if (report->frame)
        replay_sheet_show(replay->live->sheet, report->frame);
    render_request(replay->live);
}

static void take_report(struct replay *replay)
{
    struct player_report report;
    if (!queue_pop(replay->channel.reports, &report, 0))
        return;
    if (replay->live)
        show_report(replay, &report);
    if (report.frame)
        frame_destroy(report.frame);
    json_decref(report.settings);
}

static void send_if_due(const struct room *room, struct replay *replay)
{
    uint64_t viewers = 0;
    for (const struct session *session = room->sessions; session; session = session->next)
        viewers += session->live == replay->live ? session->connection : 0;
    bool moved = replay->status.tick != replay->sent_tick && clock_now_us() >= replay->sent_us + SEND_GAP_US;
    if (replay->status_unsent || moved || viewers != replay->sent_viewers)
        send_viewers(room, replay);
    replay->sent_viewers = viewers;
}

void replays_run(struct room *room)
{
    for (struct replay **link = &room->history->replays, *replay; (replay = *link);) {
        take_report(replay);
        if (replay->live)
            send_if_due(room, replay);
        if (replay->live || !replay->stopped) {
            link = &replay->next;
            continue;
        }
        *link = replay->next;
        room->server->history.replays--;
        room->server->history.replay_pixels -= replay->pixels;
        room->server->memory.reserved -= replay->reserved_bytes;
        queue_destroy(replay->channel.commands);
        queue_destroy(replay->channel.reports);
        free(replay);
    }
}

static double number_or_negative(const struct client_message *message, const char *key)
{
    return message_has(message, key) ? message_number(message, key) : -1;
}

static void send_command(struct replay *replay, const struct client_message *message)
{
    struct player_command command = {
        replay->steered, (int64_t)number_or_negative(message, "tick"), number_or_negative(message, "speed"),
        (int)number_or_negative(message, "playing"), (int)number_or_negative(message, "verify")};
    queue_push(replay->channel.commands, &command);
}

// A `steer` message may arrive just after its replay has ended, so having no replay is not an error.
void replay_steer(struct session *session, const struct client_message *message)
{
    struct replay *replay = find_own(session);
    if (!replay)
        return;
    replay->steered++;
    send_command(replay, message);
}

// ---- Its end

static void end(struct room *room, struct replay *replay)
{
    struct live_sheet *live = replay->live, **link = &room->replay_sheets;
    while (*link != live)
        link = &(*link)->next;
    *link = live->next;
    for (struct session *session = room->sessions; session; session = session->next) {
        if (session->live == live && session->person->record.role == ROLE_PROJECTOR)
            session_send_home(session);
        else if (session->live == live)
            session_watch(session, room_find_sheet(room, replay->task.sheet.id));
    }
    live_sheet_destroy(live, room->server);
    replay->live = NULL;
    replay->owner = NULL;
    replay->task.progress.cancelled = true;
    queue_close(replay->channel.commands);
}

void replay_end(struct session *session)
{
    struct replay *replay = find_own(session);
    if (replay)
        end(session->room, replay);
}

void replays_end_for_source(struct room *room, const struct live_sheet *source)
{
    for (struct replay *replay = room->history->replays; replay; replay = replay->next)
        if (replay->live && replay->task.sheet.id == source->record.id)
            end(room, replay);
}

// ---- Its start

static bool play(struct background_task *task, const struct branch_reader *branch_reader, struct error *error)
{
    struct history_source source = task_source(task, branch_reader);
    return player_run(&((struct replay *)task)->channel, &source, error);
}

static void note_player_stopped(struct room *room, struct background_task *task)
{
    (void)room;
    struct replay *replay = (struct replay *)task;
    replay->stopped = replay->status_unsent = true;
}

// Those that have ended count until their players have stopped, since they hold their memory until then.
static bool is_within_limits(const struct session *session, int64_t pixels)
{
    int own = 0, quarters = session->person->record.role == ROLE_HOST ? 5 : 4;
    for (const struct replay *replay = session->room->history->replays; replay; replay = replay->next)
        own += replay->person == session->person->record.id;
    const struct history_load *load = &session->room->server->history;
    return own < MAX_FOR_A_PERSON && load->replays < MAX_REPLAYS * quarters / 4 &&
           load->replay_pixels + pixels <= (int64_t)MAX_PIXELS * quarters / 4;
}

static void add_live_sheet(struct room *room, struct replay *replay, const struct live_sheet *source)
{
    struct sheet_record record = {FIRST_ID + ++room->history->last_replay % FIRST_ID,
                                  .spec = source->record.spec};
    memcpy(record.name, source->record.name, sizeof record.name);
    struct live_sheet **last = &room->replay_sheets;
    while (*last)
        last = &(*last)->next;
    *last = replay->live = live_sheet_wrap(replay_sheet_create(source->sheet), &record);
    replay->live->is_replay = true;
    render_forget_damage(replay->live); // there is nothing to show until a report
}

static struct replay *create(struct session *session, struct live_sheet *source,
                             const struct client_message *message, int64_t pixels)
{
    struct room *room = session->room;
    struct history_load *load = &room->server->history;
    struct replay *replay = memory_new(1, sizeof *replay);
    *replay = (struct replay){{play, note_player_stopped, .long_running = true, .allows_unsaved = true},
                              {queue_create(sizeof(struct player_command), MAX_COMMANDS),
                               queue_create(sizeof(struct player_report), 1), &load->simulating,
                               session->person->record.role == ROLE_HOST},
                              .owner = session,
                              .person = session->person->record.id,
                              .pixels = pixels,
                              .reserved_bytes = memory_for_replay(&source->record.spec),
                              .next = room->history->replays};
    room->history->replays = replay;
    load->replays++;
    load->replay_pixels += pixels;
    room->server->memory.reserved += replay->reserved_bytes;
    add_live_sheet(room, replay, source);
    send_command(replay, message);
    task_start(room, source, &replay->task);
    replay->live->source = (struct stored_source){source->record, replay->task.branch, replay->task.tick};
    uint32_t tick = message_integer(message, "tick");
    tick = tick < replay->task.tick ? tick : replay->task.tick;
    replay->status = (struct player_status){.tick = tick,
                                            .pictured = tick,
                                            .speed = message_number(message, "speed"),
                                            .playing = message_integer(message, "playing")};
    return replay;
}

void replay_open(struct session *session, const struct client_message *message)
{
    struct live_sheet *source = replay_source_named(session, message);
    if (!source)
        return;
    int64_t pixels = (int64_t)source->sheet->picture_width * source->sheet->picture_height;
    struct error error;
    if (source->loading) {
        send_refusal(session, "sheet", SENTENCE_OF(source->unavailable_reason), 0);
    } else if (!is_within_limits(session, pixels)) {
        send_refusal(session, "limit", SENTENCE(TOO_MANY_REPLAYS), 0);
    } else if (!memory_allows_work(session->room, memory_for_replay(&source->record.spec), &error)) {
        send_refusal(session, "limit", &error, 0);
    } else {
        struct replay *former = find_own(session), *replay = create(session, source, message, pixels);
        session_watch(session, replay->live);
        send_if_due(session->room, replay);
        if (former)
            end(session->room, former);
    }
}
