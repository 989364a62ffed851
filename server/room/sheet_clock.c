#include "room/sheet_clock.h"

#include "base/clock.h"
#include "room/autosave.h"
#include "room/render.h"

enum { MAX_JUMP_TICKS = 600 };
static const int64_t TICK_US = US_PER_S / TICKS_PER_S;
static const int64_t MAX_LAG_US = 100 * US_PER_MS; // a delay this short is caught up

void sheet_clock_reset(struct live_sheet *live)
{
    live->clock.awake = live->clock.mid_tick = false;
    live->clock.tick_us = clock_now_us();
}

void sheet_clock_wake(struct live_sheet *live, int64_t now_us)
{
    if (live->clock.awake)
        return;
    int64_t passed = (now_us - live->clock.tick_us) / TICK_US;
    if (passed > 0 && !live->fresh && sheet_at_rest(live->sheet))
        sheet_advance(live->sheet, live->sheet->tick + (passed < MAX_JUMP_TICKS ? passed : MAX_JUMP_TICKS));
    live->clock.awake = true;
    if (live->clock.tick_us < now_us)
        live->clock.tick_us = now_us;
}

// A fresh sheet's only work is to make its paper. A step would take it off tick 0, which is all that the file
// has of it, and it could then never be unloaded.
void sheet_clock_wake_if_moving(struct live_sheet *live)
{
    bool makes_paper = live->fresh && sheet_work_left(live->sheet) != SHEET_WORK_DONE;
    if (!makes_paper && !sheet_at_rest(live->sheet))
        sheet_clock_wake(live, clock_now_us());
}

void sheet_clock_begin_tick(struct live_sheet *live)
{
    live->clock.mid_tick = true;
}

bool sheet_clock_step(struct live_sheet *live, struct server *server, int64_t now_us, int64_t until_us)
{
    int64_t start_us = clock_now_us();
    live->clock.mid_tick = !sheet_step_until(live->sheet, until_us);
    int64_t work_us = clock_now_us() - start_us;
    server->metrics.step_us += work_us;
    autosave_count_work(live, work_us);
    work_record_add(&live->work, live->sheet->tick, work_us);
    if (live->clock.mid_tick)
        return false;
    server->metrics.ticks++;
    render_request(live);
    live->clock.tick_us += TICK_US;
    if (live->clock.tick_us < now_us - MAX_LAG_US) {
        live->clock.tick_us = now_us - MAX_LAG_US;
        server->metrics.late_ticks++;
    }
    return true;
}

void sheet_clock_finish_tick(struct live_sheet *live, struct server *server, int64_t now_us)
{
    if (live->clock.mid_tick)
        sheet_clock_step(live, server, now_us, CLOCK_NEVER);
}

void sheet_clock_settle(struct live_sheet *live, bool paused)
{
    live->clock.changing_tiles = render_take_damage(live);
    live->clock.awake = live->event_source || !(paused || sheet_at_rest(live->sheet));
}
