#include "room/waves/waves.h"

#include "base/clock.h"
#include "room/member.h"
#include "room/tell.h"
#include "room/waves/staging.h"
#include "sheet/presets/preset.h"
#include "sheet/wave/outdate.h"

static const int64_t READINGS_GAP_US = US_PER_S / 15;

// A pupil's touches, over all of their pages. Each hand is also held to its own pace by the sheet.
static const struct rate TOUCHES = {16, US_PER_S /
                                            8}; // a burst, so that touches which Wi-Fi has bunched still land

// ---- Readings

// Takes the readings, which may be NULL.
static void tell_readings(const struct room *room, const struct easel *easel, struct audience audience,
                          json_t *readings)
{
    if (!readings)
        return;
    json_t *message = json_pack("{ss sI}", "type", "readings", "sheet", (json_int_t)easel->record.id);
    json_object_update_new(message, readings);
    tell(room, audience, message);
}

static void answer_newcomers(struct room *room, const struct easel *easel)
{
    json_t *whole = NULL;
    for (struct member *member = room->members; member; member = member->next) {
        if (member->easel != easel || !member->wants_readings)
            continue;
        whole = whole ? whole : easel->sheet->spec.kind->read_instruments(easel->sheet->state, true);
        member->wants_readings = !whole;
        tell_readings(room, easel, (struct audience){.member = member}, json_incref(whole));
    }
    json_decref(whole);
}

int64_t waves_run(struct room *room, struct easel *easel, int64_t now_us)
{
    const struct sheet *sheet = easel->sheet;
    if (easel->replay || !sheet->spec.kind->read_instruments || !room_watches(room, easel))
        return CLOCK_NEVER;
    if (now_us < easel->readings_us)
        return easel->readings_us;
    struct audience watchers = {.easel = easel, .type = OUT_NEWEST_TEXT, .topic = TOPIC_READINGS};
    json_t *news = sheet->spec.kind->read_instruments(sheet->state, false);
    if (json_object_get(news, "packet")) // a throw is the one stroke that changes the settings
        easel->status_changed = true;
    tell_readings(room, easel, watchers, news);
    answer_newcomers(room, easel);
    bool on_time = now_us < easel->readings_us + READINGS_GAP_US;
    easel->readings_us = (on_time ? easel->readings_us : now_us) + READINGS_GAP_US;
    return easel->readings_us;
}

// ---- Events

bool waves_apply(struct easel *easel, struct event *event, int64_t now_us, struct error *error)
{
    const struct sheet_kind *kind = easel->record.spec.kind;
    if (!scene_file_suits(kind) || kind->grammar->forms[event->op].stroke != EVENT_NO_STROKE)
        return easel_apply(easel, event, now_us, error);
    struct outdated outdated = outdate_foresee(easel->sheet->state, event);
    if (!easel_apply(easel, event, now_us, error))
        return false;
    for (int i = 0; i < outdated.count; i++) {
        struct event outdate;
        event_init(kind->grammar, "outdate", &outdate);
        outdate.who = event->who;
        outdate.values[KEY_ID] = outdated.ids[i];
        outdate.given = outdated.ids[i] ? 1U << KEY_ID : 0;
        easel_apply(easel, &outdate, now_us, error); // never refused: the instrument is still there
    }
    return true;
}

// ---- Pupils

bool waves_admit(struct member *member, struct easel *easel, struct event *event, struct error *error)
{
    if (!scene_file_suits(easel->record.spec.kind) || event->op != OP_DOWN)
        return true;
    if (event->values[KEY_TOOL] != TOOL_TOUCH)
        return error_set(error, "You can only make drops, until the host shares the controls.");
    if (!rate_limiter_take(&member->person->drops, TOUCHES, clock_now_us()))
        return error_set(error, "That is a lot of drops. Slow down a little.");
    event->values[KEY_GENTLE] = true;
    event->given |= 1U << KEY_GENTLE;
    return true;
}

// ---- Messages

// It is answered with the next readings, so asking often costs no more.
static void ask_for_readings(struct member *member, const struct request *request)
{
    (void)request;
    member->wants_readings = true;
}

static void load_preset(struct member *host, const struct request *request)
{
    const struct asset *preset = preset_find(request->name);
    if (!preset) {
        tell_refusal(host, "missing", "There is no such preset.", 0);
        return;
    }
    struct scene_file scene;
    struct error error;
    struct easel *easel = NULL;
    struct staging staging = {
        .sheet = verb_integer(request, "sheet"), .keep = verb_integer(request, "keep"), .leads = true};
    if (scene_file_read_preset(preset, &scene, &error)) {
        easel = staging_load(host->room, staging, &scene, &error);
        scene_file_free(&scene);
    }
    if (!easel)
        tell_refusal(host, "limit", error.text, 0);
    else if (easel != host->easel)
        member_watch(host, easel);
}

const struct verb WAVE_VERBS[] = {
    {.type = "readings", .least = ROLE_PROJECTOR, .run = ask_for_readings},
    {"preset",
     ROLE_HOST,
     load_preset,
     {{"sheet", EVENT_INTEGER, .max = VERB_LAST_NUMBER}, {"keep", .type = EVENT_FLAG}},
     VERB_REQUIRED},
    {0},
};
