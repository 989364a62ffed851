#include "room/waves/staging.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "room/class/sheets.h"
#include "room/keep.h"
#include "room/tell.h"

static bool can_take(const struct easel *easel, const struct sheet_spec *spec)
{
    const struct sheet_spec *own = &easel->record.spec;
    return !easel->replay && own->kind == spec->kind && own->width == spec->width &&
           own->height == spec->height;
}

// A sheet that was named after its scene is named after the next, and a name that a person gave it stays.
static void follow_title(struct room *room, struct easel *easel, const char *name)
{
    char old[NAME_SIZE];
    json_t *settings = sheet_describe(easel->sheet);
    text_shorten(json_string_value(json_object_get(settings, "title")), NAME_MAX_CHARACTERS, old);
    json_decref(settings);
    if (name[0] && strcmp(old, easel->record.name) == 0)
        sheets_rename(room, easel, name);
}

static bool may_load(struct room *room, const struct easel *easel, const struct scene_file *scene,
                     struct error *error)
{
    if (easel && easel->held)
        return error_set(error, "%s", easel->held);
    if (!easel && !sheets_are_welcome(room, error))
        return false;
    if (journal_is_full(room->journal))
        return error_set(error, "The scene was not loaded, because the server cannot save.");
    if (journal_space(room->journal) == SPACE_SPENT)
        return error_set(error, "The scene was not loaded, because this room is full.");
    struct sheet *trial = scene_file_open(scene, room->services->compute, error);
    bool playable = trial != NULL;
    sheet_destroy(trial);
    return playable;
}

struct easel *staging_load(struct room *room, uint32_t sheet, const struct scene_file *scene,
                           struct error *error)
{
    struct easel *easel = room_find_easel(room, sheet);
    if (easel && !can_take(easel, &scene->spec))
        easel = NULL;
    if (!may_load(room, easel, scene, error))
        return NULL;
    char name[NAME_SIZE];
    text_shorten(scene->title, NAME_MAX_CHARACTERS, name);
    if (easel)
        follow_title(room, easel, name);
    else
        easel = room_add_sheet(room, scene->spec, name[0] ? name : NULL, error);
    if (!easel)
        return NULL;
    for (size_t i = 0; i < scene->count; i++) {
        struct event event = scene->events[i].event;
        easel_apply(easel, &event, clock_now_us(), error); // as in the trial, unless 128 hands are down
    }
    keep_soon(room);
    tell_sheets(room, NULL);
    return easel;
}
