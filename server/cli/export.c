// `inkpond export`: saves the logs and pictures of a data folder.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/atomic_file.h"
#include "cli/backend_flags.h"
#include "cli/command.h"
#include "cli/output_files.h"
#include "cli/progress_bar.h"
#include "history/rebuild.h"
#include "store/data_dir.h"

static const char HELP[] =
    "usage: inkpond export OUT [options]\n"
    "Saves the log and the picture of every sheet into the folder OUT, and lists the files.\n"
    "The server may be running.\n"
    "\n" DATA_HELP "  --room ROOM         only the room with this code, id or name\n" BACKEND_HELP;

struct export
{
    const char *out, *data, *room;
    struct backend_options backend;
    struct compute *compute;
    int rooms, status; // so far
};

static void take_option(void *context, int option)
{
    struct export *export = context;
    if (option == 'd')
        export->data = optarg;
    else if (option == 'r')
        export->room = optarg;
    else
        backend_take_option(&export->backend, option);
}

static struct export read_options(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"data", required_argument, NULL, 'd'},
        {"room", required_argument, NULL, 'r'},
        {0},
    };
    struct export export = {0};
    command_read_variables(OPTIONS, take_option, &export);
    for (int option; (option = command_next_option(argc, argv, OPTIONS, HELP)) >= 0;)
        take_option(&export, option);
    if (argc - optind != 1)
        exit(command_fail(EXIT_BAD_INPUT, "export takes one folder to write into (--help tells more)"));
    export.out = argv[optind];
    if (!export.data)
        export.data = command_default_data_folder();
    return export;
}

// The path in `folder` for a name that a person chose. The caller frees it.
static char *path_for(const char *folder, const char *name, const char *extension)
{
    struct buffer path = {0};
    buffer_append_text(&path, folder);
    buffer_append_text(&path, "/");
    text_append_file_name(&path, name);
    path.size--;
    buffer_append(&path, extension, strlen(extension) + 1);
    return (char *)path.bytes;
}

static bool save_log(const struct branch_reader *branch_reader, const struct sheet_spec *spec, uint32_t end,
                     const char *path, struct error *error)
{
    struct atomic_file out = {0};
    bool saved = atomic_file_open(&out, path, error) &&
                 branch_reader_print_log(branch_reader, spec, end, out.file, error) &&
                 atomic_file_commit(&out, error);
    atomic_file_discard(&out);
    return saved;
}

// The picture is exact, and that of the log's end: it is simulated on from the latest keyframe.
static bool save_picture(const struct export *export, const struct branch_reader *branch_reader,
                         const struct sheet_spec *spec, uint32_t end, const char *path, struct error *error)
{
    struct rebuild *rebuild = rebuild_open(branch_reader, spec, end, export->compute, error);
    if (!rebuild)
        return false;
    uint32_t start = rebuild->sheet->tick;
    struct progress_bar progress = {.label = "Catching up", .total = end - start};
    bool ok = true;
    while (ok && rebuild->sheet->tick < end) {
        progress_bar_update(&progress, rebuild->sheet->tick - start);
        ok = rebuild_step(rebuild, end, error);
    }
    progress_bar_end(&progress);
    ok = ok && output_png(rebuild->sheet, BACKGROUND_PAPER, path, error);
    rebuild_close(rebuild);
    return ok;
}

static void report_failure(struct export *export, const struct room_file *file,
                           const struct sheet_record *sheet, const struct error *error)
{
    export->status =
        command_fail(EXIT_FAILURE, "%s, sheet %u: %s", room_file_path(file), sheet->id, error->text);
}

// The id in front keeps sheets of one name apart, and in order. A damaged log does not stop the picture from
// being saved.
static bool save_sheet(struct export *export, struct room_file *file, const struct sheet_record *sheet,
                       const char *folder, struct error *error)
{
    char name[NAME_SIZE + 16];
    snprintf(name, sizeof name, "%02u %s", sheet->id, sheet->name);
    char *log = path_for(folder, name, ".jsonl"), *picture = path_for(folder, name, ".png");
    struct branch_reader branch_reader;
    uint32_t end;
    bool saved = branch_reader_open_sheet(&branch_reader, file, sheet->id, error) &&
                 branch_reader_read_end(&branch_reader, &end, error);
    if (saved && save_log(&branch_reader, &sheet->spec, end, log, error))
        puts(log);
    else if (saved)
        report_failure(export, file, sheet, error);
    saved = saved && save_picture(export, &branch_reader, &sheet->spec, end, picture, error);
    if (saved)
        puts(picture);
    branch_reader_close(&branch_reader);
    free(log);
    free(picture);
    return saved;
}

static bool is_wanted(const struct export *export, const struct room_record *room)
{
    return !export->room || strcasecmp(export->room, room->code) == 0 ||
           strcmp(export->room, room->id) == 0 || strcmp(export->room, room->name) == 0;
}

// The folder goes by the room's id and not its code, which would invite whoever is given the files.
static void save_sheets(struct export *export, struct room_file *file, const struct room_contents *contents)
{
    const struct room_record *room = &contents->room;
    char name[NAME_SIZE + ROOM_ID_SIZE];
    snprintf(name, sizeof name, "%s%s%s", room->name, room->name[0] ? " " : "", room->id);
    char *folder = path_for(export->out, name, "");
    const struct sheet_record *sheets = (const struct sheet_record *)contents->sheets.bytes;
    for (size_t i = 0; i < contents->sheets.size / sizeof *sheets; i++) {
        struct error error;
        if (!output_make_folder(folder, &error) || !save_sheet(export, file, &sheets[i], folder, &error))
            report_failure(export, file, &sheets[i], &error);
    }
    free(folder);
}

// A room that cannot be read is reported, and does not stop the others.
static void save_room(struct export *export, const char *path)
{
    struct error error;
    struct room_contents contents = {0};
    struct room_file *file = room_file_open_for_inspection(path, &error);
    if (!file || !room_file_read_contents(file, &contents, &error)) {
        export->status = command_fail(EXIT_FAILURE, "%s: %s", path, error.text);
    } else if (is_wanted(export, &contents.room)) {
        export->rooms++;
        save_sheets(export, file, &contents);
    }
    room_contents_free(&contents);
    room_file_close(file);
}

int export_main(int argc, char **argv)
{
    struct export export = read_options(argc, argv);
    struct error error;
    struct data_dir folder;
    if (!data_dir_open_read_only(&folder, export.data, &error))
        return command_fail(EXIT_BAD_INPUT, "%s", error.text);
    glob_t rooms = data_dir_list_rooms(&folder);
    export.compute = output_make_folder(export.out, &error) ? backend_open(&export.backend, &error) : NULL;
    if (!export.compute)
        export.status = command_fail(EXIT_FAILURE, "%s", error.text);
    for (size_t i = 0; export.compute && i < rooms.gl_pathc; i++)
        save_room(&export, rooms.gl_pathv[i]);
    compute_destroy(export.compute);
    globfree(&rooms);
    data_dir_close(&folder);
    if (export.status != EXIT_SUCCESS)
        return export.status;
    if (export.rooms == 0 && export.room)
        return command_fail(EXIT_BAD_INPUT, "%s has no room \"%s\"", export.data, export.room);
    return export.rooms > 0 ? EXIT_SUCCESS : command_fail(EXIT_BAD_INPUT, "%s has no rooms", export.data);
}
