#include "features/history/catch_up.h"

#include <math.h>

#include "base/clock.h"
#include "features/demo/demo.h"
#include "room/autosave.h"
#include "room/input.h"
#include "room/sheet_clock.h"

enum { LAST_ROUND_TICKS = TICKS_PER_S / 2 };
static const int64_t SHORT_ROUND_US = US_PER_S / 2; // little can have been painted during one so short
static const int64_t UNANNOUNCED_US = 5 * US_PER_S;
static const int64_t FIRST_SPEED_US = 2 * US_PER_S; // a shorter sample is not reported

void catch_up_start(struct catch_up *catch_up, struct room *room, struct live_sheet *live, uint32_t person,
                    struct growing_log *log)
{
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.person == person && hand->record.stroke_sheet == live->record.id)
            input_end_stroke(room, hand);
    live->removal.person = person;
    log->end = autosave_catch_up(room, live);
    *catch_up = (struct catch_up){.seconds_left = -1, .log = log, .round_us = clock_now_us()};
}

static void begin_round(struct catch_up *catch_up, struct room *room, struct live_sheet *live)
{
    uint32_t end = autosave_catch_up(room, live);
    catch_up->log->queue_position = write_queue_position(room->write_queue);
    catch_up->log->end = end;
    catch_up->round_us = clock_now_us();
}

static void hold(struct catch_up *catch_up, struct room *room, struct live_sheet *live, bool brief)
{
    demo_stop(room, live);
    for (const struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == live->record.id)
            buffer_append(&catch_up->open_hands, &hand->record.who, sizeof hand->record.who);
    live->unavailable_reason = SENTENCE_HELD_REMOVE_MARKS;
    live->removal.catching_up = true;
    live->removal.unannounced = brief;
    begin_round(catch_up, room, live);
    catch_up->log->complete = true;
    catch_up->held_us = clock_now_us();
}

static bool is_gaining(const struct catch_up *catch_up)
{
    return catch_up->speed >= CATCH_UP_LEAST_LEAD * catch_up->load;
}

// True if a whole sample has just shown that the job is not gaining on the painters.
static bool measure_speed(struct catch_up *catch_up, const struct live_sheet *live, uint32_t reached,
                          uint32_t end)
{
    int64_t now_us = clock_now_us(), passed_us = now_us - catch_up->sample.us;
    bool begun = catch_up->first.us, whole = begun && passed_us >= CATCH_UP_SAMPLE_S * US_PER_S;
    if (begun && passed_us >= FIRST_SPEED_US) {
        double seconds = (double)passed_us / US_PER_S;
        catch_up->speed = work_record_seconds(&live->work, catch_up->sample.reached, reached) / seconds;
        catch_up->load = work_record_seconds(&live->work, catch_up->sample.live_tick, end) / seconds;
    }
    if (whole || !begun) {
        catch_up->sample.us = now_us;
        catch_up->sample.reached = reached;
        catch_up->sample.live_tick = end;
    }
    if (!begun)
        catch_up->first = catch_up->sample;
    return whole && !is_gaining(catch_up);
}

void catch_up_run(struct catch_up *catch_up, struct room *room, struct live_sheet *live)
{
    const struct growing_log *log = catch_up->log;
    uint32_t reached = log->reached, end = log->complete ? log->end : live->sheet->tick;
    if (reached == 0)
        return;
    bool losing = measure_speed(catch_up, live, reached, end);
    double done = work_record_seconds(&live->work, catch_up->first.reached, reached),
           left = work_record_seconds(&live->work, reached, end);
    double gain = catch_up->speed - (log->complete ? 0 : catch_up->load);
    catch_up->progress = fmax(catch_up->progress, done + left > 0 ? done / (done + left) : 0);
    catch_up->seconds_left = gain > 0 && (log->complete || is_gaining(catch_up)) ? left / gain : -1;

    int64_t now_us = clock_now_us();
    if (log->complete)
        live->removal.unannounced &= now_us < catch_up->held_us + UNANNOUNCED_US;
    else if (reached == log->end &&
             (end - reached <= LAST_ROUND_TICKS || now_us < catch_up->round_us + SHORT_ROUND_US))
        hold(catch_up, room, live, true);
    else if (losing)
        hold(catch_up, room, live, left * US_PER_S < catch_up->speed * (double)UNANNOUNCED_US);
    else if (reached == log->end)
        begin_round(catch_up, room, live);
}

void catch_up_list_ended_strokes(const struct catch_up *catch_up, const struct room *room,
                                 const struct live_sheet *live, struct buffer *hands)
{
    for (size_t i = 0; i < catch_up->open_hands.size / sizeof(uint32_t); i++) {
        uint32_t who = ((const uint32_t *)catch_up->open_hands.bytes)[i];
        const struct hand *hand = room->hands;
        while (hand && hand->record.who != who)
            hand = hand->next;
        if (!hand || hand->record.stroke_sheet != live->record.id)
            buffer_append(hands, &who, sizeof who);
    }
}

void catch_up_end(struct catch_up *catch_up, struct live_sheet *live)
{
    if (live && live->removal.catching_up && !live->loading && !sheet_at_rest(live->sheet))
        sheet_clock_wake(live, clock_now_us());
    if (live)
        live->removal = (struct removal_hold){0};
    buffer_free(&catch_up->open_hands);
}
