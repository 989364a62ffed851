#include "history/player.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "history/rebuild.h"
#include "history/track_reader.h"

static const int64_t FRAME_US = US_PER_S / 30, IDLE_US = 100 * US_PER_MS;
static const int64_t SETTLE_US = 300 * US_PER_MS; // after a seek, in case the user is still dragging
enum { MAX_LAG_TICKS = 6 };                       // past this, the clock waits for the simulation
enum { RELOAD_TICKS = 2 * TICKS_PER_S }; // a keyframe further ahead than this is quicker than stepping

// Each simulating player takes shares of a server-wide budget: half of it for a full-HD sheet, and a third at
// least.
enum { ALL_SHARES = 6, PRIORITY_SHARES = 9, MIN_SHARES = 2, SHARE_CELLS = 1920 * 1080 / 3 };

struct player {
    const struct player_channel *channel;
    const struct history_source *source;
    struct track_reader *track;
    int tile_count;

    struct player_status status, reported;
    double position; // in ticks
    int64_t clock_us, settled_us, frame_us;
    bool verify;

    int shares; // held
    struct compute *compute;
    struct rebuild *rebuild;
    uint32_t keyframe_tick; // that it was last started from
};

static void stop_simulating(struct player *player)
{
    rebuild_close(player->rebuild);
    player->rebuild = NULL;
    *player->channel->simulating -= player->shares;
    player->shares = 0;
    player->status.exact = false;
}

static void apply_command(struct player *player, struct player_command command, int64_t now_us)
{
    struct player_status *status = &player->status;
    uint32_t end = player->source->end;
    status->steered = command.number;
    status->speed = command.speed >= 0 ? command.speed : status->speed;
    status->playing = command.playing >= 0 ? command.playing : status->playing;
    player->verify = command.verify >= 0 ? command.verify : player->verify;
    if (command.playing > 0 && command.tick < 0 && player->position >= end)
        command.tick = 0;
    if (command.tick >= 0) {
        player->position = command.tick < end ? (double)command.tick : end;
        player->settled_us = now_us + SETTLE_US;
        status->exact = status->exact && player->rebuild->sheet->tick == player->position;
    }
}

static void move_clock(struct player *player, int64_t now_us)
{
    struct player_status *status = &player->status;
    double furthest = player->source->end;
    if (status->exact)
        furthest = fmin(furthest, (double)player->rebuild->sheet->tick + MAX_LAG_TICKS);
    if (status->playing) {
        double passed = (double)(now_us - player->clock_us) / US_PER_S * TICKS_PER_S;
        player->position = fmin(player->position + passed * status->speed, furthest);
    }
    player->clock_us = now_us;
}

// ---- The exact state

static bool take_shares(struct player *player)
{
    const struct sheet_spec *spec = &player->source->sheet->spec;
    int shares =
        (int)fmin(fmax(ceil((double)spec->width * spec->height / SHARE_CELLS), MIN_SHARES), ALL_SHARES);
    int64_t taken = atomic_fetch_add(player->channel->simulating, shares) + shares;
    if (taken <= (player->channel->has_priority ? PRIORITY_SHARES : ALL_SHARES))
        player->shares = shares;
    else
        *player->channel->simulating -= shares;
    return player->shares > 0;
}

// The tick that the simulation has reached, or is being loaded for.
static uint32_t reached(const struct player *player)
{
    return player->rebuild->loaded ? player->rebuild->sheet->tick : player->keyframe_tick;
}

static bool has_work(const struct player *player, uint32_t target)
{
    return !player->rebuild->loaded || reached(player) < target;
}

// Starts again from a keyframe, unless stepping on is as quick.
static bool seek_keyframe(struct player *player, uint32_t target, struct error *error)
{
    struct keyframe_id keyframe;
    if (!branch_reader_find_keyframe(player->source->reader, target, &keyframe, error))
        return false;
    if (player->rebuild && reached(player) <= target &&
        (keyframe.tick <= (int64_t)reached(player) + RELOAD_TICKS || keyframe.tick == player->keyframe_tick))
        return true;
    rebuild_close(player->rebuild);
    player->keyframe_tick = keyframe.tick;
    player->rebuild =
        rebuild_begin(player->source->reader, &player->source->sheet->spec, keyframe.tick, player->compute);
    return true;
}

// Simulates for one frame's time at most.
static bool simulate(struct player *player, struct error *error)
{
    uint32_t target = (uint32_t)player->position;
    if (!player->status.exact && !seek_keyframe(player, target, error))
        return false;
    struct rebuild *rebuild = player->rebuild;
    for (int64_t enough_us = clock_now_us() + FRAME_US;
         has_work(player, target) && clock_now_us() < enough_us;)
        if (!(rebuild->loaded ? rebuild_step(rebuild, target, error) : rebuild_load(rebuild, error)))
            return false;
    player->status.exact |= !has_work(player, target);
    return !compute_failed(player->compute, error);
}

// After a seek, the track's picture is reported before simulation starts.
static bool may_simulate(const struct player *player, int64_t now_us)
{
    return player->status.exact ||
           (player->reported.steered == player->status.steered && now_us >= player->settled_us);
}

static bool follow_clock(struct player *player, int64_t now_us, struct error *error)
{
    struct player_status *status = &player->status;
    if (status->playing && status->speed > 1)
        stop_simulating(player);
    else if (may_simulate(player, now_us) && (player->shares > 0 || take_shares(player)) &&
             !simulate(player, error))
        return false;

    uint32_t tick = status->exact ? player->rebuild->sheet->tick : (uint32_t)player->position;
    status->playing &= tick < player->source->end;
    bool hashed = player->verify && status->exact && !status->playing && tick == (uint32_t)player->position;
    if (!hashed || tick != status->tick)
        status->hash[0] = '\0';
    if (hashed && !status->hash[0])
        sheet_hash(player->rebuild->sheet, status->hash);
    status->tick = tick;
    return true;
}

// ---- Reporting

static bool status_changed(const struct player *player)
{
    const struct player_status *now = &player->status, *before = &player->reported;
    return now->steered != before->steered || now->tick != before->tick || now->playing != before->playing ||
           now->exact != before->exact || strcmp(now->hash, before->hash) != 0;
}

static bool report(struct player *player, struct error *error)
{
    struct player_report report = {player->status, frame_create(player->tile_count, player->status.tick),
                                   NULL};
    memset(report.frame->shaded, player->status.exact != player->reported.exact, player->tile_count);
    if (player->status.exact) {
        sheet_take_damage(player->rebuild->sheet, report.frame->shaded);
        report.frame = frame_shade(report.frame, player->rebuild->sheet);
        report.settings = sheet_describe(player->rebuild->sheet);
        report.status.pictured = player->status.tick;
    } else if (track_reader_seek(player->track, player->status.tick, report.frame->shaded, error)) {
        frame_copy_pixels(report.frame, track_reader_picture(player->track));
        report.status.pictured = track_reader_pictured_tick(player->track);
    } else {
        frame_destroy(report.frame);
        return false;
    }
    player->reported = player->status;
    return queue_push(player->channel->reports, &report);
}

static int64_t next_run_us(const struct player *player, int64_t now_us)
{
    if (player->rebuild && has_work(player, (uint32_t)player->position) && may_simulate(player, now_us))
        return 0;
    if (player->status.playing || status_changed(player))
        return player->frame_us > now_us ? player->frame_us : now_us + FRAME_US / 4;
    return now_us + IDLE_US;
}

static bool run_once(struct player *player, struct error *error)
{
    struct player_command command;
    bool received = queue_pop(player->channel->commands, &command, next_run_us(player, clock_now_us()));
    int64_t now_us = clock_now_us();
    move_clock(player, now_us);
    for (; received; received = queue_pop(player->channel->commands, &command, 0))
        apply_command(player, command, now_us);
    if (player->source->progress->cancelled || !follow_clock(player, now_us, error))
        return player->source->progress->cancelled;
    if (!status_changed(player) || now_us < player->frame_us || queue_length(player->channel->reports) > 0)
        return true;
    player->frame_us = now_us + FRAME_US;
    return report(player, error);
}

// Simulates on one thread, so that it cannot crowd out the live sheets.
bool player_run(const struct player_channel *channel, const struct history_source *source,
                struct error *error)
{
    struct player player = {channel, source, track_reader_open(source->reader, &source->sheet->spec),
                            .status.speed = 1, .reported.steered = UINT32_MAX};
    struct picture picture = track_reader_picture(player.track);
    player.tile_count = picture_tiles_along(picture.width) * picture_tiles_along(picture.height);
    player.compute = compute_create(&(struct compute_options){COMPUTE_CPU, .threads = 1}, error);
    bool ok = player.compute != NULL;
    while (ok && !source->progress->cancelled)
        ok = run_once(&player, error);
    stop_simulating(&player);
    compute_destroy(player.compute);
    track_reader_close(player.track);
    return ok;
}
