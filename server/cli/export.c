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

struct job {
    const char *out, *data, *room;
    struct backend_wish backend;
    struct compute *compute;
    int rooms, status; // so far
};

static void take_option(void *context, int option)
{
    struct job *job = context;
    if (option == 'd')
        job->data = optarg;
    else if (option == 'r')
        job->room = optarg;
    else
        backend_take_option(&job->backend, option);
}

static struct job read_options(int argc, char **argv)
{
    static const struct option options[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"data", required_argument, NULL, 'd'},
        {"room", required_argument, NULL, 'r'},
        {0},
    };
    struct job job = {0};
    command_read_variables(options, take_option, &job);
    for (int option; (option = command_next_option(argc, argv, options, HELP)) >= 0;)
        take_option(&job, option);
    if (argc - optind != 1)
        exit(command_fail(EXIT_BAD_INPUT, "export takes one folder to write into (--help tells more)"));
    job.out = argv[optind];
    if (!job.data)
        job.data = command_default_data_folder();
    return job;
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
    struct draft draft = {0};
    bool saved = draft_open(&draft, path, error) &&
                 branch_reader_print_log(branch_reader, spec, end, draft.file, error) &&
                 draft_keep(&draft, error);
    draft_discard(&draft);
    return saved;
}

// The picture is exact, and that of the log's end: it is simulated on from the latest keyframe.
static bool save_picture(const struct job *job, const struct branch_reader *branch_reader,
                         const struct sheet_spec *spec, uint32_t end, const char *path, struct error *error)
{
    struct rebuild *rebuild = rebuild_open(branch_reader, spec, end, job->compute, error);
    if (!rebuild)
        return false;
    uint32_t start = rebuild->sheet->tick;
    struct meter meter = {.label = "Catching up", .total = end - start};
    bool sound = true;
    while (sound && rebuild->sheet->tick < end) {
        meter_show(&meter, rebuild->sheet->tick - start);
        sound = rebuild_step(rebuild, end, error);
    }
    meter_end(&meter);
    sound = sound && output_png(rebuild->sheet, path, error);
    rebuild_close(rebuild);
    return sound;
}

static void report_fault(struct job *job, const struct room_file *file, const struct sheet_record *sheet,
                         const struct error *error)
{
    job->status =
        command_fail(EXIT_FAILURE, "%s, sheet %u: %s", room_file_path(file), sheet->id, error->text);
}

// The id in front keeps sheets of one name apart, and in order. A damaged log need not cost the picture.
static bool save_sheet(struct job *job, struct room_file *file, const struct sheet_record *sheet,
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
        report_fault(job, file, sheet, error);
    saved = saved && save_picture(job, &branch_reader, &sheet->spec, end, picture, error);
    if (saved)
        puts(picture);
    branch_reader_close(&branch_reader);
    free(log);
    free(picture);
    return saved;
}

static bool is_wanted(const struct job *job, const struct room_record *room)
{
    return !job->room || strcasecmp(job->room, room->code) == 0 || strcmp(job->room, room->id) == 0 ||
           strcmp(job->room, room->name) == 0;
}

// The folder goes by the room's id and not its code, which would invite whoever is given the files.
static void save_sheets(struct job *job, struct room_file *file, const struct room_contents *contents)
{
    const struct room_record *room = &contents->room;
    char name[NAME_SIZE + ROOM_ID_SIZE];
    snprintf(name, sizeof name, "%s%s%s", room->name, room->name[0] ? " " : "", room->id);
    char *folder = path_for(job->out, name, "");
    const struct sheet_record *sheets = (const struct sheet_record *)contents->sheets.bytes;
    for (size_t i = 0; i < contents->sheets.size / sizeof *sheets; i++) {
        struct error error;
        if (!draft_make_folder(folder, &error) || !save_sheet(job, file, &sheets[i], folder, &error))
            report_fault(job, file, &sheets[i], &error);
    }
    free(folder);
}

// A room that cannot be read is reported, and does not keep the others in.
static void save_room(struct job *job, const char *path)
{
    struct error error;
    struct room_contents contents = {0};
    struct room_file *file = room_file_open_for_inspection(path, &error);
    if (!file || !room_file_read_contents(file, &contents, &error)) {
        job->status = command_fail(EXIT_FAILURE, "%s: %s", path, error.text);
    } else if (is_wanted(job, &contents.room)) {
        job->rooms++;
        save_sheets(job, file, &contents);
    }
    room_contents_free(&contents);
    room_file_close(file);
}

int export_main(int argc, char **argv)
{
    struct job job = read_options(argc, argv);
    struct error error;
    struct data_dir folder;
    if (!data_dir_open_read_only(&folder, job.data, &error))
        return command_fail(EXIT_BAD_INPUT, "%s", error.text);
    glob_t rooms = data_dir_list_rooms(&folder);
    job.compute = draft_make_folder(job.out, &error) ? backend_open(&job.backend, &error) : NULL;
    if (!job.compute)
        job.status = command_fail(EXIT_FAILURE, "%s", error.text);
    for (size_t i = 0; job.compute && i < rooms.gl_pathc; i++)
        save_room(&job, rooms.gl_pathv[i]);
    compute_destroy(job.compute);
    globfree(&rooms);
    data_dir_close(&folder);
    if (job.status != EXIT_SUCCESS)
        return job.status;
    if (job.rooms == 0 && job.room)
        return command_fail(EXIT_BAD_INPUT, "%s has no room \"%s\"", job.data, job.room);
    return job.rooms > 0 ? EXIT_SUCCESS : command_fail(EXIT_BAD_INPUT, "%s has no rooms", job.data);
}
