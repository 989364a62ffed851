// The gallery, scenes in and out, and the instruments' tables.
#include "room/http/route.h"
#include "room/waves/staging.h"
#include "sheet/presets/preset.h"
#include "sheet/wave/table.h"

// ---- Presets and scenes

static json_t *gallery_entry(const struct asset *preset, const struct scene_file *scene)
{
    struct preset_name name = preset_name(preset);
    return json_pack("{ss ss si si ss ss so}", "name", name.text, "kind", scene->spec.kind->name, "width",
                     scene->spec.width, "height", scene->spec.height, "title", scene->title, "hint",
                     scene->hint, "thumbnail", json_sprintf("kinds/waves/thumbnails/%s.jpg", name.text));
}

static void list_presets(struct room *room, struct call *call)
{
    (void)room;
    json_t *list = json_array();
    for (const struct asset *preset = PRESETS; preset->name; preset++) {
        struct scene_file scene;
        struct error error;
        if (!scene_file_read_preset(preset, &scene, &error)) {
            json_decref(list);
            call_refuse(call, 500, "%s", error.text);
            return;
        }
        json_array_append_new(list, gallery_entry(preset, &scene));
        scene_file_free(&scene);
    }
    call_answer_json(call, list);
}

static void load_scene(struct room *room, struct call *call)
{
    int64_t sheet = 0, keep = 0;
    if (!call_query_integer(call, "sheet", 0, UINT32_MAX, &sheet) ||
        !call_query_integer(call, "keep", 0, 1, &keep))
        return;
    struct staging staging = {.sheet = (uint32_t)sheet, .keep = keep, .leads = keep};
    struct scene_file scene;
    struct error error;
    const struct easel *easel = NULL;
    if (scene_file_read(call->body, &scene, &error)) {
        easel = staging_load(room, staging, &scene, &error);
        scene_file_free(&scene);
    }
    if (easel)
        call_answer_json(call, json_pack("{sI}", "sheet", (json_int_t)easel->record.id));
    else
        call_refuse(call, 400, "%s", error.text);
}

// ---- Files of one sheet

// NULL once the call is refused.
static struct easel *find_waves(const struct room *room, struct call *call)
{
    struct easel *easel = route_sheet(room, call);
    if (!easel || scene_file_suits(easel->record.spec.kind))
        return easel;
    call_refuse(call, 404, "That is not a sheet of waves.");
    return NULL;
}

static void answer_file(struct call *call, const struct easel *easel, const char *ending,
                        struct answer answer)
{
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", easel->record.name, ending);
    answer.name = name;
    call_answer(call, answer);
}

static void give_scene(struct room *room, struct call *call)
{
    const struct easel *easel = find_waves(room, call);
    if (!easel)
        return;
    struct answer answer = {.media_type = "application/jsonl"};
    scene_file_print(easel->sheet, &answer.body);
    answer_file(call, easel, " scene.jsonl", answer);
}

typedef bool table_printer(struct wave *wave, struct buffer *csv, struct error *error);

static void give_table(const struct room *room, struct call *call, table_printer *print, const char *ending)
{
    const struct easel *easel = find_waves(room, call);
    if (!easel)
        return;
    struct answer answer = {.media_type = "text/csv; charset=utf-8"};
    struct error error;
    if (print(easel->sheet->state, &answer.body, &error))
        answer_file(call, easel, ending, answer);
    else
        call_refuse(call, 404, "%s", error.text);
}

static void give_probes(struct room *room, struct call *call)
{
    give_table(room, call, table_print_probes, " probes.csv");
}

static void give_screen(struct room *room, struct call *call)
{
    give_table(room, call, table_print_screen, " screen.csv");
}

const struct route WAVE_ROUTES[] = {
    {METHOD_GET, "presets.json", ROLE_PROJECTOR, list_presets, 0},
    {METHOD_POST, "scene.jsonl", ROLE_HOST, load_scene, SCENE_FILE_MAX_BYTES},
    {METHOD_GET, "sheets/#/scene.jsonl", ROLE_VIEWER, give_scene, 0},
    {METHOD_GET, "sheets/#/probes.csv", ROLE_VIEWER, give_probes, 0},
    {METHOD_GET, "sheets/#/screen.csv", ROLE_VIEWER, give_screen, 0},
    {0},
};
