#include "room/waves/staging.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "room/class/seating.h"
#include "room/class/sheets.h"
#include "room/keep.h"
#include "room/tell.h"

// ---- Choosing a sheet

static bool can_take(const struct easel *easel, const struct sheet_spec *spec)
{
    const struct sheet_spec *own = &easel->record.spec;
    return !easel->replay && own->kind == spec->kind && own->width == spec->width &&
           own->height == spec->height;
}

static bool is_named_after_its_scene(const struct easel *easel)
{
    char title[NAME_SIZE];
    text_shorten(scene_file_title_on(easel->sheet), NAME_MAX_CHARACTERS, title);
    return strcmp(title, easel->record.name) == 0;
}

static bool shows_demonstration(const struct easel *easel)
{
    return easel && !easel->replay && scene_file_suits(easel->record.spec.kind) &&
           scene_file_is_preset_on(easel->sheet);
}

// Whether it could take the scene, and is no pupil's or group's.
static bool is_at_hand(const struct room *room, const struct easel *easel, const struct scene_file *scene)
{
    return can_take(easel, &scene->spec) && !easel->held && !easel->record.owner && !easel->record.group &&
           !seating_is_pattern(room, easel);
}

// A demonstration that was left behind for one of another kind.
static bool is_left_over(const struct room *room, const struct easel *easel)
{
    return !room_watches(room, easel) && !seating_is_gathered_on(room, easel) &&
           is_named_after_its_scene(easel) && shows_demonstration(easel);
}

// A sheet on which the scene replaces nobody's work, or NULL. `shown` may be NULL.
static struct easel *find_spare(const struct room *room, struct easel *shown, const struct scene_file *scene)
{
    bool fits = shown && can_take(shown, &scene->spec);
    if (fits && (scene_file_is_blank(shown->sheet) || scene_file_is_on(scene, shown->sheet)))
        return shown;
    bool browsing = shows_demonstration(shown);
    if (fits && browsing && !is_at_hand(room, shown, scene))
        return shown; // the host is setting a pupil or a group another demonstration
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        if (is_at_hand(room, easel, scene) && scene_file_is_on(scene, easel->sheet))
            return easel;
    if (fits && browsing)
        return shown;
    for (struct easel *easel = room->easels; easel && browsing; easel = easel->next)
        if (is_at_hand(room, easel, scene) && is_left_over(room, easel))
            return easel;
    return NULL;
}

// ---- Loading

// When a demonstration gets a new sheet, its edited copies give up the name.
static void mark_edited(struct room *room, const struct easel *added, const struct scene_file *scene)
{
    static const char ENDING[] = " (edited)";
    char start[NAME_SIZE], name[NAME_SIZE + sizeof ENDING];
    text_shorten(added->record.name, NAME_MAX_CHARACTERS - (int)strlen(ENDING), start);
    snprintf(name, sizeof name, "%s%s", start, ENDING);
    for (struct easel *easel = room->easels; easel; easel = easel->next)
        if (easel != added && is_at_hand(room, easel, scene) && is_named_after_its_scene(easel) &&
            strcmp(easel->record.name, added->record.name) == 0)
            sheets_rename(room, easel, name);
}

static bool may_load(struct room *room, const struct easel *easel, const struct scene_file *scene,
                     struct error *error)
{
    if (easel && easel->held)
        return error_set(error, "%s", easel->held);
    if (!easel && !sheets_are_welcome(room, error))
        return false;
    if (write_queue_is_full(room->write_queue))
        return error_set(error, "The scene was not loaded, because the server cannot save.");
    if (write_queue_space(room->write_queue) == SPACE_FULL)
        return error_set(error, "The scene was not loaded, because this room is full.");
    struct sheet *trial = scene_file_open(scene, room->services->compute, error);
    bool playable = trial != NULL;
    sheet_destroy(trial);
    return playable;
}

struct easel *staging_load(struct room *room, struct staging staging, const struct scene_file *scene,
                           struct error *error)
{
    struct easel *shown = room_find_easel(room, staging.sheet);
    struct easel *easel = shown && can_take(shown, &scene->spec) ? shown : NULL;
    if (staging.keep)
        easel = find_spare(room, shown, scene);
    if (!may_load(room, easel, scene, error))
        return NULL;
    char name[NAME_SIZE];
    text_shorten(scene->title, NAME_MAX_CHARACTERS, name);
    bool adds = !easel;
    if (adds) {
        easel = room_add_sheet(room, scene->spec, name[0] ? name : NULL, error);
        if (!easel)
            return NULL;
    } else if (name[0] && is_named_after_its_scene(easel)) { // a name that a person gave it stays
        sheets_rename(room, easel, name);
    }
    for (size_t i = 0; i < scene->count; i++) {
        struct event event = scene->events[i].event;
        easel_apply(easel, &event, clock_now_us(), error); // as in the trial, unless 128 hands are down
    }
    if (staging.keep && adds && shows_demonstration(easel))
        mark_edited(room, easel, scene);
    keep_soon(room);
    tell_sheets(room, NULL);
    if (staging.leads && shown && shown != easel && seating_is_gathered_on(room, shown))
        seating_gather(room, easel);
    return easel;
}
