#include "features/waves/scene_load.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "base/text.h"
#include "features/class/seating.h"
#include "features/class/sheets.h"
#include "room/autosave.h"
#include "room/class_layout.h"
#include "room/memory_budget.h"
#include "room/send.h"
#include "room/sheet_list.h"
#include "sheet/spec.h"

// ---- Choosing a sheet

static bool can_take(const struct live_sheet *live, const struct sheet_spec *spec)
{
    const struct sheet_spec *own = &live->record.spec;
    return own->kind == spec->kind && own->width == spec->width && own->height == spec->height;
}

static bool is_named_after_its_scene(const struct live_sheet *live)
{
    char title[NAME_SIZE];
    text_shorten(scene_file_sheet_title(live->sheet), NAME_MAX_CHARACTERS, title);
    return strcmp(title, live->record.name) == 0;
}

static bool shows_demonstration(const struct live_sheet *live)
{
    return live && scene_file_supports(live->record.spec.kind) && scene_file_matches_a_preset(live->sheet);
}

// Whether it could take the scene, and is no pupil's or group's.
static bool is_available(const struct room *room, const struct live_sheet *live,
                         const struct scene_file *scene)
{
    return can_take(live, &scene->spec) && !live->unavailable_reason && !live->record.owner &&
           !live->record.group && !layout_is_template(room, live);
}

// A demonstration that was left behind for one of another kind.
static bool is_left_over(const struct room *room, const struct live_sheet *live)
{
    return !room_is_watching(room, live) && !layout_is_gathered_on(room, live) &&
           is_named_after_its_scene(live) && shows_demonstration(live);
}

// A sheet on which the scene replaces nobody's work, or NULL. `shown` may be NULL.
static struct live_sheet *find_spare(const struct room *room, struct live_sheet *shown,
                                     const struct scene_file *scene)
{
    bool fits = shown && can_take(shown, &scene->spec);
    if (fits && (scene_file_sheet_is_blank(shown->sheet) || scene_file_matches(scene, shown->sheet)))
        return shown;
    bool browsing = shows_demonstration(shown);
    if (fits && browsing && !is_available(room, shown, scene))
        return shown; // the host is setting a pupil or a group another demonstration
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        if (is_available(room, live, scene) && scene_file_matches(scene, live->sheet))
            return live;
    if (fits && browsing)
        return shown;
    for (struct live_sheet *live = room->live_sheets; live && browsing; live = live->next)
        if (is_available(room, live, scene) && is_left_over(room, live))
            return live;
    return NULL;
}

// ---- Loading

// When a demonstration gets a new sheet, its edited copies give up the name.
static void mark_edited(struct room *room, const struct live_sheet *added, const struct scene_file *scene)
{
    static const char ENDING[] = " (edited)";
    char start[NAME_SIZE], name[NAME_SIZE + sizeof ENDING];
    text_shorten(added->record.name, NAME_MAX_CHARACTERS - (int)strlen(ENDING), start);
    snprintf(name, sizeof name, "%s%s", start, ENDING);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        if (live != added && is_available(room, live, scene) && is_named_after_its_scene(live) &&
            strcmp(live->record.name, added->record.name) == 0)
            sheets_rename(room, live, name);
}

static bool may_load(struct room *room, const struct live_sheet *live, const struct scene_file *scene,
                     struct error *error)
{
    if (live && live->unavailable_reason)
        return error_set_code_of(error, live->unavailable_reason);
    if (!live && !room_can_run_another_sheet(room, error))
        return false;
    if (write_queue_is_full(room->write_queue))
        return error_set_code(error, SCENE_CANNOT_SAVE);
    if (write_queue_space(room->write_queue) == SPACE_FULL)
        return error_set_code(error, SCENE_NO_SPACE);
    if (!(live ? memory_allows_work(room, sheet_spec_memory(&scene->spec), error) // for the trial
               : memory_allows_sheet(room, &scene->spec, error)))
        return false;
    struct sheet *trial = scene_file_open(scene, room->server->compute, error);
    bool playable = trial != NULL;
    sheet_destroy(trial);
    return playable;
}

// Answers that the host has hidden stay hidden when the next scene needs another sheet.
static void keep_concealing(const struct live_sheet *from, struct live_sheet *to)
{
    json_t *settings = sheet_describe(from->sheet), *set = json_pack("{ss sb}", "op", "set", "conceal", true);
    struct event event = {0};
    struct error error;
    if (json_is_true(json_object_get(settings, "conceal")) &&
        event_from_json(to->record.spec.kind->grammar, set, &event, &error))
        live_sheet_apply(to, &event, clock_now_us(), &error);
    json_decref(set);
    json_decref(settings);
}

struct live_sheet *scene_load(struct room *room, struct scene_target target, const struct scene_file *scene,
                              struct error *error)
{
    struct live_sheet *shown = room_find_stored_sheet(room, target.sheet);
    struct live_sheet *live = shown && can_take(shown, &scene->spec) ? shown : NULL;
    if (target.keep)
        live = find_spare(room, shown, scene);
    if (!may_load(room, live, scene, error))
        return NULL;
    char name[NAME_SIZE];
    text_shorten(scene->title, NAME_MAX_CHARACTERS, name);
    bool adds = !live;
    if (adds) {
        live = room_add_sheet(room, scene->spec, name[0] ? name : NULL, error);
        if (!live)
            return NULL;
    } else if (name[0] && is_named_after_its_scene(live)) { // a name that a person gave it stays
        sheets_rename(room, live, name);
    }
    for (size_t i = 0; i < scene->count; i++) {
        struct event event = scene->events[i].event;
        live_sheet_apply(live, &event, clock_now_us(), error); // as in the trial, unless 128 hands are down
    }
    struct event bookmark;
    event_init(scene->spec.kind->grammar, "bookmark", &bookmark);
    live_sheet_apply(live, &bookmark, clock_now_us(), error);
    if (shown && shown != live)
        keep_concealing(shown, live);
    if (target.keep && adds && shows_demonstration(live))
        mark_edited(room, live, scene);
    autosave_schedule(room);
    send_sheets(room, NULL);
    const struct live_sheet *former = room_find_sheet(room, target.sheet); // which may be a replay
    if (target.moves_class && former && former != live && layout_is_gathered_on(room, former))
        seating_gather(room, live);
    return live;
}
