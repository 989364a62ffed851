// The gallery, scenes in and out, and the instruments' tables.
#include "api/route.h"
#include "base/sentence.h"
#include "features/waves/scene_load.h"
#include "room/route_sheet.h"
#include "sheet/waves/files/csv_export.h"
#include "sheet/waves/presets/preset.h"

// ---- Presets and scenes

static json_t *gallery_entry(const struct asset *preset, const struct scene_file *scene)
{
    struct preset_name name = preset_name(preset), topic = preset_topic(preset);
    return json_pack("{ss ss si si ss ss so ss}", "name", name.text, "kind", scene->spec.kind->name, "width",
                     scene->spec.width, "height", scene->spec.height, "title", scene->title, "hint",
                     scene->hint, "thumbnail", json_sprintf("kinds/waves/thumbnails/%s.jpg", name.text),
                     "topic", topic.text);
}

static void list_presets(struct room *room, struct http_request *request)
{
    (void)room;
    json_t *list = json_array();
    for (const struct asset *preset = PRESETS; preset->name; preset++) {
        struct scene_file scene;
        struct error error;
        if (!scene_file_read_preset(preset, &scene, &error)) {
            json_decref(list);
            http_refuse(request, 500, &error);
            return;
        }
        json_array_append_new(list, gallery_entry(preset, &scene));
        scene_file_free(&scene);
    }
    http_respond_json(request, list);
}

static void load_scene(struct room *room, struct http_request *request)
{
    int64_t sheet = 0, keep = 0;
    if (!http_request_query_integer(request, "sheet", 0, UINT32_MAX, &sheet) ||
        !http_request_query_integer(request, "keep", 0, 1, &keep))
        return;
    struct scene_target target = {.sheet = (uint32_t)sheet, .keep = keep, .moves_class = keep};
    struct scene_file scene;
    struct error error;
    const struct live_sheet *live = NULL;
    if (scene_file_read(request->body, &scene, &error)) {
        live = scene_load(room, target, &scene, &error);
        scene_file_free(&scene);
    }
    if (live)
        http_respond_json(request, json_pack("{sI}", "sheet", (json_int_t)live->record.id));
    else
        http_refuse(request, 400, &error);
}

// ---- Files of one sheet

// NULL once the request is refused.
static struct live_sheet *find_waves(const struct room *room, struct http_request *request)
{
    struct live_sheet *live = route_sheet(room, request);
    if (!live || scene_file_supports(live->record.spec.kind))
        return live;
    http_refuse(request, 404, SENTENCE(NOT_WAVES));
    return NULL;
}

static void respond_with_file(struct http_request *request, const struct live_sheet *live, const char *ending,
                              struct http_response response)
{
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", live->record.name, ending);
    response.name = name;
    http_respond(request, response);
}

static void get_scene(struct room *room, struct http_request *request)
{
    const struct live_sheet *live = find_waves(room, request);
    if (!live)
        return;
    struct http_response response = {.media_type = "application/jsonl"};
    scene_file_print(live->sheet, &response.body);
    respond_with_file(request, live, " scene.jsonl", response);
}

// False once the request is refused.
static bool read_table_format(struct http_request *request, struct csv_format *format)
{
    static const char *const UNITS[] = {"native", "si", "shown", NULL};
    static const char *const DECIMALS[] = {"point", "comma", NULL};
    static const char *const SEPARATORS[] = {"comma", "semicolon", "tab", NULL};
    int units = UNITS_NATIVE, decimal = CSV_DECIMAL_POINT;
    if (!http_request_query_word(request, "units", UNITS, &units) ||
        !http_request_query_word(request, "decimal", DECIMALS, &decimal))
        return false;
    int separator = decimal == CSV_DECIMAL_COMMA ? CSV_SEMICOLON : CSV_COMMA;
    if (!http_request_query_word(request, "separator", SEPARATORS, &separator))
        return false;
    if (decimal == CSV_DECIMAL_COMMA && separator == CSV_COMMA) {
        http_refuse(request, 400, SENTENCE(COMMA_USED_TWICE));
        return false;
    }
    *format = (struct csv_format){(enum unit_system)units, (enum csv_separator)separator,
                                  (enum csv_decimal)decimal};
    return true;
}

typedef bool table_printer(struct wave *wave, struct csv_format format, struct buffer *csv,
                           struct error *error);

static void get_table(const struct room *room, struct http_request *request, table_printer *print,
                      const char *ending)
{
    const struct live_sheet *live = find_waves(room, request);
    struct csv_format format;
    if (!live || !read_table_format(request, &format))
        return;
    struct http_response response = {.media_type = "text/csv; charset=utf-8"};
    struct error error;
    if (print(live->sheet->state, format, &response.body, &error))
        respond_with_file(request, live, ending, response);
    else
        http_refuse(request, 404, &error);
}

static void get_probes(struct room *room, struct http_request *request)
{
    get_table(room, request, csv_export_probes, " probes.csv");
}

static void get_screen(struct room *room, struct http_request *request)
{
    get_table(room, request, csv_export_screen, " screen.csv");
}

const struct route WAVE_ROUTES[] = {
    {METHOD_GET, "presets.json", ROLE_PROJECTOR, .handle = list_presets},
    {METHOD_POST, "scene.jsonl", ROLE_HOST, .handle = load_scene, SCENE_FILE_MAX_BYTES},
    {METHOD_GET, "sheets/#/scene.jsonl", ROLE_VIEWER, .handle = get_scene},
    {METHOD_GET, "sheets/#/probes.csv", ROLE_VIEWER, .handle = get_probes},
    {METHOD_GET, "sheets/#/screen.csv", ROLE_VIEWER, .handle = get_screen},
    {0},
};
