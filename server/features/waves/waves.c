#include "features/waves/waves.h"

#include "base/clock.h"
#include "base/sentence.h"
#include "features/waves/scene_load.h"
#include "room/send.h"
#include "room/session_lifecycle.h"
#include "sheet/waves/presets/preset.h"

static const int64_t READINGS_GAP_US = US_PER_S / 15;

// ---- Readings

// Takes the readings, which may be NULL.
static void send_readings(const struct room *room, const struct live_sheet *live, struct audience audience,
                          json_t *readings)
{
    if (!readings)
        return;
    json_t *message = json_pack("{ss sI}", "type", "readings", "sheet", (json_int_t)live->record.id);
    json_object_update_new(message, readings);
    send_to(room, audience, message);
}

static void send_full_readings(struct room *room, const struct live_sheet *live)
{
    json_t *whole = NULL;
    for (struct session *session = room->sessions; session; session = session->next) {
        if (session->live != live || !session->wants_readings)
            continue;
        whole = whole ? whole : live->sheet->spec.kind->read_instruments(live->sheet->state, true);
        session->wants_readings = !whole;
        send_readings(room, live, (struct audience){.session = session}, json_incref(whole));
    }
    json_decref(whole);
}

int64_t waves_run(struct room *room, struct live_sheet *live, int64_t now_us)
{
    const struct sheet *sheet = live->sheet;
    if (!sheet->spec.kind->read_instruments || !room_is_watching(room, live))
        return CLOCK_NEVER;
    if (now_us < live->readings_us)
        return live->readings_us;
    struct audience watchers = {.live = live, .type = OUT_NEWEST_TEXT, .topic = TOPIC_READINGS};
    json_t *readings = sheet->spec.kind->read_instruments(sheet->state, false);
    if (json_object_get(readings, "packet")) // a throw is the one stroke that changes the settings
        live->status_changed = true;
    send_readings(room, live, watchers, readings);
    send_full_readings(room, live);
    bool on_time = now_us < live->readings_us + READINGS_GAP_US;
    live->readings_us = (on_time ? live->readings_us : now_us) + READINGS_GAP_US;
    return live->readings_us;
}

// ---- Messages

// It is answered with the next readings, so asking often costs no more.
static void request_readings(struct session *session, const struct client_message *message)
{
    (void)message;
    session->wants_readings = true;
}

// Unlike `status`, the answer is known to show every event that has been applied.
static void request_scene(struct session *session, const struct client_message *message)
{
    (void)message;
    const struct live_sheet *live = session->live;
    json_t *answer = json_pack("{ss}", "type", "scene");
    if (live && !live->unloaded && scene_file_supports(live->record.spec.kind))
        json_object_update_new(answer, json_pack("{sI so so}", "sheet", (json_int_t)live->record.id,
                                                 "settings", sheet_describe(live->sheet), "marks",
                                                 scene_file_sheet_marks(live->sheet)));
    send_to(session->room, (struct audience){.session = session}, answer);
}

static void load_preset(struct session *host, const struct client_message *message)
{
    const struct asset *preset = preset_find(message->name);
    if (!preset) {
        send_refusal(host, "missing", SENTENCE(NO_SUCH_PRESET), 0);
        return;
    }
    struct scene_file scene;
    struct error error;
    struct live_sheet *live = NULL;
    struct scene_target target = {.sheet = message_integer(message, "sheet"),
                                  .keep = message_integer(message, "keep"),
                                  .moves_class = true};
    if (scene_file_read_preset(preset, &scene, &error)) {
        live = scene_load(host->room, target, &scene, &error);
        scene_file_free(&scene);
    }
    if (!live)
        send_refusal(host, "limit", &error, 0);
    else if (live != host->live)
        session_watch(host, live);
}

const struct message_def WAVE_MESSAGES[] = {
    {.type = "readings", .min_role = ROLE_PROJECTOR, .run = request_readings},
    {.type = "scene", .min_role = ROLE_PROJECTOR, .run = request_scene},
    {"preset",
     ROLE_HOST,
     load_preset,
     {{"sheet", EVENT_INTEGER, .max = MESSAGE_MAX_ID}, {"keep", .type = EVENT_FLAG}},
     .name = TEXT_REQUIRED},
    {0},
};
