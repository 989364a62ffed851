#include "room/state_load.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "room/autosave.h"
#include "room/render.h"
#include "room/send.h"
#include "room/sheet_clock.h"
#include "room/sheet_list.h"

struct state_load {
    struct live_sheet *live;
    struct shared_snapshot *state;
    struct sheet *sheet; // being loaded, once its turn has come
    bool loaded;
    int shared_parts;
    struct state_load *next;
};

void state_load_start(struct room *room, struct live_sheet *live, struct branch_record branch,
                      struct shared_snapshot *state)
{
    render_finish(room, live);
    autosave_finish_keyframe(room, live);
    uint32_t reached = live->autosave.branch ? autosave_catch_up(room, live) : 0;
    if (!branch.left_at)
        branch.left_at = reached;
    autosave_switch_branch(room, live, branch);
    live->loading = true;
    live->fresh = false;
    live->unavailable_reason = SENTENCE_HELD_LOADING;

    struct state_load **end = &room->state_loads;
    while (*end)
        end = &(*end)->next;
    *end = memory_copy(&(struct state_load){live, .state = shared_snapshot_retain(state)}, sizeof **end);
}

struct live_sheet *state_load_add_sheet(struct room *room, const struct sheet_spec *spec, const char *name,
                                        struct branch_record branch, struct shared_snapshot *state,
                                        struct error *error)
{
    if (!room_has_space(room, *spec, 1, error))
        return NULL;
    struct sheet_record record = room_new_sheet_record(room->last_sheet_id + 1, *spec, name);
    record.spec = *spec;
    struct live_sheet *live = room_append_sheet(room, &record, error);
    if (live) {
        room->last_sheet_id++;
        autosave_change(room, (struct change){SAVE_SHEET, .sheet = record});
        state_load_start(room, live, branch, state);
    }
    return live;
}

// Copies that are made in a row share one snapshot until the sheet has another event. Wet paint would
// otherwise give each pupil's copy a snapshot of its own, and no memory in common with the others.
static struct shared_snapshot *current_snapshot(struct room *room, struct live_sheet *live)
{
    uint32_t tick = autosave_catch_up(room, live);
    for (struct state_load *load = room->state_loads; load; load = load->next) {
        uint32_t taken = load->state->snapshot.tick;
        if (load->state->branch == live->autosave.branch &&
            (taken == tick || taken > live->autosave.batch.last_tick))
            return shared_snapshot_retain(load->state);
    }
    struct shared_snapshot *state = shared_snapshot_create();
    state->branch = live->autosave.branch;
    sheet_save(live->sheet, &state->snapshot);
    for (const struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == live->record.id)
            buffer_append(&state->open_hands, &hand->record.who, sizeof hand->record.who);
    return state;
}

struct live_sheet *state_load_copy_sheet(struct room *room, struct live_sheet *source, const char *name,
                                         struct error *error)
{
    if (source->load_outcome == LOAD_FAILED) {
        error_set_code_of(error, source->unavailable_reason);
        return NULL;
    }
    if (source->is_replay || source->loading || source->unloaded) {
        error_set_code_of(error, source->is_replay ? SENTENCE_CANNOT_COPY_REPLAY : SENTENCE_SHEET_NOT_READY);
        return NULL;
    }
    struct shared_snapshot *state = current_snapshot(room, source);
    struct branch_record branch = {
        .parent = source->autosave.branch, .fork = state->snapshot.tick, .cause = "copy"};
    struct live_sheet *copy = state_load_add_sheet(room, &source->record.spec, name, branch, state, error);
    shared_snapshot_release(state);
    return copy;
}

// Applies an event with no keys, if the sheet's kind has that op.
static void apply_op(struct room *room, struct live_sheet *live, uint32_t who, const char *op)
{
    struct event event;
    if (!event_init(live->record.spec.kind->grammar, op, &event))
        return;
    event.who = who;
    live_sheet_apply(live, &event, clock_now_us(), &(struct error){0});
    autosave_schedule(room);
}

static void finish_load(struct room *room, struct state_load *load)
{
    struct live_sheet *live = load->live;
    render_finish(room, live);
    live_sheet_replace_sheet(live, room->server, load->sheet);
    load->sheet = NULL;
    live->loading = false;
    live->unavailable_reason = SENTENCE_NONE;

    const struct buffer *open = &load->state->open_hands;
    for (size_t i = 0; i < open->size / sizeof(uint32_t); i++)
        apply_op(room, live, ((const uint32_t *)open->bytes)[i], "up");
    if (load->state->has_foreign_hands)
        apply_op(room, live, 0, "seal");
    sheet_clock_wake_if_moving(live);
}

static void remove_state_load(struct state_load **link)
{
    struct state_load *load = *link;
    *link = load->next;
    sheet_destroy(load->sheet);
    shared_snapshot_release(load->state);
    free(load);
}

// The sheet that is on that branch, if it is in memory.
static struct sheet *find_original(const struct room *room, uint32_t branch)
{
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next)
        if (live->autosave.branch == branch && !live->unloaded && !live->loading)
            return live->sheet;
    return NULL;
}

static bool load_part(struct room *room, struct state_load *load, bool *done, struct error *error)
{
    uint32_t copied_branch = load->state->branch;
    if (!load->sheet)
        return (load->sheet = sheet_create(room->server->compute, &load->live->record.spec, error));
    if (!load->loaded)
        return sheet_load_part(load->sheet, &load->state->snapshot, &load->loaded, error);
    *done = !copied_branch ||
            sheet_share_part(load->sheet, find_original(room, copied_branch), load->shared_parts++);
    return true;
}

bool state_loads_run(struct room *room)
{
    struct state_load *load = room->state_loads;
    if (!load)
        return false;
    struct error error;
    bool done = false, ok = load_part(room, load, &done, &error);
    if (!ok) { // the file has all that the next opening needs
        live_sheet_fail(load->live, load->state->snapshot.tick, &error);
        send_load_warning(room, load->live, NULL);
    } else if (done) {
        finish_load(room, load);
    }
    if (done || !ok)
        remove_state_load(&room->state_loads);
    return true;
}

bool state_load_is_pending(const struct room *room, const struct live_sheet *live)
{
    const struct state_load *load = room->state_loads;
    while (load && load->live != live)
        load = load->next;
    return load != NULL;
}

bool state_load_end_stroke(struct room *room, const struct live_sheet *live, uint32_t who)
{
    struct state_load *load = room->state_loads;
    while (load && load->live != live)
        load = load->next;
    if (load)
        buffer_append(&load->state->open_hands, &who, sizeof who);
    return load != NULL;
}

void state_loads_forget(struct room *room, const struct live_sheet *live)
{
    for (struct state_load **link = &room->state_loads; *link; link = &(*link)->next) {
        if ((*link)->live == live) {
            remove_state_load(link);
            return;
        }
    }
}
