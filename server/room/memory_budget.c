#include "room/memory_budget.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/sentence.h"
#include "base/system_memory.h"
#include "compute/compute.h"
#include "sheet/spec.h"

enum { MACHINE_PERCENT = 80, CGROUP_PERCENT = 90 }; // a machine also runs a desktop and a browser
static const int64_t MB = 1000000;
static const int64_t BASE_BYTES = 64 * MB; // the program, its connections and its queues
// Threads' stacks and the heap take addresses ahead of their use, and the server aborts if they find none.
static const int64_t SPARE_ADDRESS_BYTES = 128 * MB;
static const int64_t LOG_GAP_US = 10 * US_PER_S;

void memory_budget_init(struct memory_budget *budget, int64_t limit)
{
    const char *source = "as --memory says";
    if (limit == 0) {
        int64_t machine = system_memory_of_machine() / 100 * MACHINE_PERCENT;
        int64_t cgroup = system_memory_of_cgroup("") / 100 * CGROUP_PERCENT;
        limit = MIN(machine, cgroup);
        source = cgroup < machine ? "from the cgroup's limit" : "from the machine's memory";
    }
    budget->limit = limit;
    log_info("memory.budget", "%lld MB, %s", (long long)(limit / MB), source);
}

void memory_budget_add_room(struct memory_budget *budget, struct room *room)
{
    room->next = budget->rooms;
    budget->rooms = room;
}

void memory_budget_remove_room(struct memory_budget *budget, const struct room *room)
{
    struct room **link = &budget->rooms;
    while (*link != room)
        link = &(*link)->next;
    *link = room->next;
}

// ---- Estimates

// A sheet and the snapshot that it is loaded from, or saved to.
static int64_t memory_for_loading(const struct sheet_spec *spec)
{
    return sheet_spec_memory(spec) * 7 / 4;
}

// The snapshot is followed by a new live sheet, which is loaded beside the old one.
int64_t memory_for_job(const struct sheet_spec *spec)
{
    return 2 * sheet_spec_memory(spec);
}

int64_t memory_for_replay(const struct sheet_spec *spec)
{
    return memory_for_loading(spec);
}

static bool is_in_use(const struct room *room, const struct live_sheet *live)
{
    return live->clock.awake || live->residency.reload ||
           (live->loading && live->load_outcome != LOAD_FAILED) || room_is_watching(room, live);
}

// The pupils of `moving`, which may be NULL, are about to leave their own sheets and their groups.
static struct memory_forecast make_forecast(const struct memory_budget *budget, const struct room *moving)
{
    struct memory_forecast forecast = {budget->limit, .growing = budget->reserved};
    for (const struct room *room = budget->rooms; room; room = room->next) {
        forecast.copied = compute_deduplicated_bytes(room->server->compute);
        for (const struct live_sheet *live = room->live_sheets; live; live = live->next) {
            if (live->unloaded && !live->residency.reload)
                continue;
            int64_t bytes = sheet_spec_memory(&live->record.spec);
            bool left = room == moving && (live->record.owner || live->record.group) && !live->loading;
            if (left || !is_in_use(room, live)) {
                forecast.resting += bytes;
            } else {
                forecast.growing += bytes;
                forecast.largest = MAX(forecast.largest, bytes);
            }
        }
    }
    return forecast;
}

struct memory_forecast memory_budget_forecast(const struct memory_budget *budget)
{
    return make_forecast(budget, NULL);
}

// The resting sheets hold no more than the process does. The server copies one keyframe at a time, and sheets
// of one size share their paper and scratch fields, so those are counted once, for the largest sheet.
static bool fits(const struct memory_forecast *forecast, int64_t bytes)
{
    int64_t resident = system_memory_resident() + forecast->copied, shared = forecast->largest * 3 / 2;
    int64_t expected = BASE_BYTES + shared + forecast->growing + MIN(resident, forecast->resting);
    return MAX(resident, expected) + bytes <= forecast->limit &&
           system_memory_can_map(bytes + shared + SPARE_ADDRESS_BYTES);
}

static bool sheets_fit(struct memory_forecast forecast, const struct sheet_spec *spec, int count)
{
    int64_t bytes = sheet_spec_memory(spec);
    forecast.largest = MAX(forecast.largest, bytes);
    return fits(&forecast, count * bytes);
}

// ---- Requests

bool memory_record_refusal(struct room *room)
{
    struct memory_budget *budget = &room->server->memory;
    budget->refusals++;
    budget->refused_us = clock_now_us();
    if (budget->refused_us >= budget->next_log_us) {
        budget->next_log_us = budget->refused_us + LOG_GAP_US;
        log_warning("memory.refused",
                    "no memory for a request to %s: the budget is %lld MB, and %lld MB are resident",
                    room->record.id, (long long)(budget->limit / MB),
                    (long long)(system_memory_resident() / MB));
    }
    return false;
}

bool memory_allows_sheet(struct room *room, const struct sheet_spec *spec, struct error *error)
{
    if (sheets_fit(memory_budget_forecast(&room->server->memory), spec, 1))
        return true;
    error_set_code(error, NO_MEMORY_FOR_SHEET, spec->width, spec->height);
    return memory_record_refusal(room);
}

bool memory_allows_hand_out(struct room *room, const struct sheet_spec *spec, int count, struct error *error)
{
    struct memory_forecast forecast = make_forecast(&room->server->memory, room);
    int fit = count;
    while (fit > 0 && !sheets_fit(forecast, spec, fit))
        fit--;
    if (fit == count) {
        room->allowed_sheets = count;
        return true;
    }
    if (fit > 0)
        error_set_code(error, NO_MEMORY_FOR_SHEETS, count, spec->width, spec->height, fit);
    else
        error_set_code(error, NO_MEMORY_FOR_SHEET, spec->width, spec->height);
    return memory_record_refusal(room);
}

// A hand-out is made a sheet at a time, and must not stop halfway because the forecast has moved meanwhile.
bool memory_allows_handed_sheet(struct room *room, const struct sheet_spec *spec, struct error *error)
{
    if (room->allowed_sheets == 0)
        return memory_allows_sheet(room, spec, error);
    room->allowed_sheets--;
    return true;
}

static bool allows(struct room *room, struct memory_forecast forecast, int64_t bytes, struct error *error)
{
    if (fits(&forecast, bytes))
        return true;
    error_set_code(error, NO_MEMORY);
    return memory_record_refusal(room);
}

bool memory_allows_work(struct room *room, int64_t bytes, struct error *error)
{
    return allows(room, memory_budget_forecast(&room->server->memory), bytes, error);
}

bool memory_allows_export(struct room *room, struct error *error)
{
    int64_t largest = 0;
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next)
        largest = MAX(largest, sheet_spec_memory(&live->record.spec));
    return allows(room, (struct memory_forecast){.limit = room->server->memory.limit}, largest / 2, error);
}

bool memory_allows_loading(const struct memory_forecast *forecast, const struct sheet_spec *spec,
                           struct error *error)
{
    return fits(forecast, spec ? memory_for_loading(spec) : 0) || error_set_code(error, NO_MEMORY);
}
