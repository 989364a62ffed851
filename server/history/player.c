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
static const int64_t SETTLE_US = 300 * US_PER_MS; // after a seek, in case it is one of many in a scrub
enum { MAX_LAG_TICKS = 6 };                       // past this, the clock waits for the simulation
enum { RELOAD_TICKS = 2 * TICKS_PER_S }; // a keyframe further ahead than this is quicker than stepping

// Simulating takes a share of the server's rate limiter: half for a full-HD sheet, and a third at least.
enum { ALL_SHARES = 6, FAVOURED_SHARES = 9, LEAST_SHARES = 2, SHARE_CELLS = 1920 * 1080 / 3 };

struct player {
    const struct player_link *link;
    const struct history_source *source;
    struct track *track;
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
    *player->link->simulating -= player->shares;
    player->shares = 0;
    player->status.exact = false;
}

static void obey(struct player *player, struct player_order order, int64_t now_us)
{
    struct player_status *status = &player->status;
    uint32_t end = player->source->end;
    status->steered = order.number;
    status->speed = order.speed >= 0 ? order.speed : status->speed;
    status->playing = order.playing >= 0 ? order.playing : status->playing;
    player->verify = order.verify >= 0 ? order.verify : player->verify;
    if (order.playing > 0 && order.tick < 0 && player->position >= end)
        order.tick = 0;
    if (order.tick >= 0) {
        player->position = order.tick < end ? (double)order.tick : end;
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
        (int)fmin(fmax(ceil((double)spec->width * spec->height / SHARE_CELLS), LEAST_SHARES), ALL_SHARES);
    int64_t taken = atomic_fetch_add(player->link->simulating, shares) + shares;
    if (taken <= (player->link->favoured ? FAVOURED_SHARES : ALL_SHARES))
        player->shares = shares;
    else
        *player->link->simulating -= shares;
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
static bool approach(struct player *player, uint32_t target, struct error *error)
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

// For one frame's time at most.
static bool simulate(struct player *player, struct error *error)
{
    uint32_t target = (uint32_t)player->position;
    if (!player->status.exact && !approach(player, target, error))
        return false;
    struct rebuild *rebuild = player->rebuild;
    for (int64_t enough_us = clock_now_us() + FRAME_US;
         has_work(player, target) && clock_now_us() < enough_us;)
        if (!(rebuild->loaded ? rebuild_step(rebuild, target, error) : rebuild_load(rebuild, error)))
            return false;
    player->status.exact |= !has_work(player, target);
    return !compute_failed(player->compute, error);
}

// After a seek the track answers first.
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

static bool has_news(const struct player *player)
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
    } else if (track_seek(player->track, player->status.tick, report.frame->shaded, error)) {
        frame_copy_pixels(report.frame, track_picture(player->track));
        report.status.pictured = track_pictured_tick(player->track);
    } else {
        frame_destroy(report.frame);
        return false;
    }
    player->reported = player->status;
    return queue_push(player->link->reports, &report);
}

static int64_t next_turn_us(const struct player *player, int64_t now_us)
{
    if (player->rebuild && has_work(player, (uint32_t)player->position) && may_simulate(player, now_us))
        return 0;
    if (player->status.playing || has_news(player))
        return player->frame_us > now_us ? player->frame_us : now_us + FRAME_US / 4;
    return now_us + IDLE_US;
}

static bool take_turn(struct player *player, struct error *error)
{
    struct player_order order;
    bool ordered = queue_pop(player->link->orders, &order, next_turn_us(player, clock_now_us()));
    int64_t now_us = clock_now_us();
    move_clock(player, now_us);
    for (; ordered; ordered = queue_pop(player->link->orders, &order, 0))
        obey(player, order, now_us);
    if (player->source->progress->cancelled || !follow_clock(player, now_us, error))
        return player->source->progress->cancelled;
    if (!has_news(player) || now_us < player->frame_us || queue_length(player->link->reports) > 0)
        return true;
    player->frame_us = now_us + FRAME_US;
    return report(player, error);
}

// One thread, so that it cannot crowd out the live sheets.
bool player_run(const struct player_link *link, const struct history_source *source, struct error *error)
{
    struct player player = {link, source, track_open(source->reader, &source->sheet->spec), .status.speed = 1,
                            .reported.steered = UINT32_MAX};
    struct picture picture = track_picture(player.track);
    player.tile_count = picture_tiles_along(picture.width) * picture_tiles_along(picture.height);
    player.compute = compute_create(&(struct compute_options){COMPUTE_CPU, .threads = 1}, error);
    bool sound = player.compute != NULL;
    while (sound && !source->progress->cancelled)
        sound = take_turn(&player, error);
    stop_simulating(&player);
    compute_destroy(player.compute);
    track_close(player.track);
    return sound;
}
