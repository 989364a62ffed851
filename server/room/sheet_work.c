#include "room/sheet_work.h"

#include "base/clock.h"

static const int64_t GPU_POLL_US = US_PER_MS;

bool sheet_work_check(struct room *room, const struct live_sheet *live)
{
    bool has_work = sheet_work_left(live->sheet) != SHEET_WORK_DONE;
    room->has_sheet_work |= has_work;
    return has_work;
}

static struct live_sheet *first_with_work(struct live_sheet *live)
{
    while (live && sheet_work_left(live->sheet) == SHEET_WORK_DONE)
        live = live->next;
    return live;
}

int64_t sheet_work_run(struct room *room)
{
    struct live_sheet *live = first_with_work(room->live_sheets);
    if (live) {
        sheet_continue_work(live->sheet);
        live->status_changed = true;
    }
    room->has_sheet_work = first_with_work(live) != NULL;
    bool awaits_gpu = live && sheet_work_left(live->sheet) == SHEET_WORK_AWAITS_GPU;
    return clock_now_us() + (awaits_gpu ? GPU_POLL_US : 0);
}
