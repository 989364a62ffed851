// Decides whether the server has memory for a request. docs/server.md#memory describes the rule.
//
// A field takes memory only where it has been written, so what is resident says too little about what a sheet
// will need. A sheet that is in use therefore counts as if it were painted all over. Everything here is for
// the simulation's thread, except where it says otherwise.
#pragma once

#include "room/room.h"

// What the sheets in memory may come to need, in bytes.
struct memory_forecast {
    int64_t limit;
    int64_t growing; // the sheets in use and all that is reserved
    int64_t resting; // the other sheets, which keep what they have but take no more
    int64_t copied;  // the pages that copies share
    int64_t largest; // of the sheets in use
};

// With a limit of 0, it is taken from the machine or the cgroup. Logs the result.
void memory_budget_init(struct memory_budget *budget, int64_t limit);
void memory_budget_add_room(struct memory_budget *budget, struct room *room);
void memory_budget_remove_room(struct memory_budget *budget, const struct room *room);

// What a job or a replay on such a sheet must reserve.
int64_t memory_for_job(const struct sheet_spec *spec);
int64_t memory_for_replay(const struct sheet_spec *spec);

// Each of these is false, with a sentence, if the server has no memory for the request.

bool memory_allows_sheet(struct room *room, const struct sheet_spec *spec, struct error *error);
// So many sheets, for which the room's pupils leave those that they have.
bool memory_allows_hand_out(struct room *room, const struct sheet_spec *spec, int count, struct error *error);
// One sheet of the last hand-out that was allowed, or else one more.
bool memory_allows_handed_sheet(struct room *room, const struct sheet_spec *spec, struct error *error);
// Work that will reserve so many bytes.
bool memory_allows_work(struct room *room, int64_t bytes, struct error *error);
// A copy of any one of the room's pictures. It is brief, so it may borrow what sheets have yet to take.
bool memory_allows_export(struct room *room, struct error *error);

struct memory_forecast memory_budget_forecast(const struct memory_budget *budget);
// Whether a stored sheet may be loaded. With NULL, whether a room's file may be read. It is for any thread,
// so it leaves a refusal to be recorded by the caller.
bool memory_allows_loading(const struct memory_forecast *forecast, const struct sheet_spec *spec,
                           struct error *error);
// Counts a refusal, and now and then logs one. Always false.
bool memory_record_refusal(struct room *room);
