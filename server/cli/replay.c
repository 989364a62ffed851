// `inkpond replay`: plays a log, and saves pictures, video and fields.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/backend_flags.h"
#include "cli/command.h"
#include "cli/frame_export.h"
#include "cli/output_files.h"
#include "cli/progress_bar.h"
#include "sheet/background.h"
#include "sheet/playback.h"

enum { MAX_FIELDS = 16, MAX_SPEED = 1000 };
// A video shows a sheet at rest for no longer than a room would have logged it.
enum { MAX_REST_TICKS = 10 * TICKS_PER_S };

static const char HELP[] =
    "usage: inkpond replay LOG [options]\n"
    "Plays a log, and ends by printing \"tick N hash HEX\".\n"
    "\n"
    "  --until TICK        stop after this many steps (default: the log's end)\n"
    "  --png FILE          save the picture\n"
    "  --background NAME   behind its paint: paper (default), white or transparent\n"
    "  --field NAME=FILE   save a field as float32 .npy; may be repeated\n"
    "  --video FILE        save all of it as MP4, at 30 frames a second\n"
    "  --frames DIR        save those frames as 000001.png, 000002.png, ...\n"
    "  --speed N           film it N times as fast as it happened (default: 1)\n" BACKEND_HELP;

struct replay {
    const char *log, *png, *video, *frames;
    enum background background;
    int64_t until;
    int speed;
    struct {
        const char *name, *path;
    } fields[MAX_FIELDS];
    int field_count;
    struct backend_options backend;
};

static void take_field(struct replay *replay)
{
    char *equals = strchr(optarg, '=');
    if (!equals || !equals[1])
        exit(command_fail(EXIT_BAD_INPUT, "--field takes NAME=FILE, not \"%s\"", optarg));
    if (replay->field_count == MAX_FIELDS)
        exit(command_fail(EXIT_BAD_INPUT, "--field may be given up to %d times", MAX_FIELDS));
    *equals = '\0';
    replay->fields[replay->field_count].name = optarg;
    replay->fields[replay->field_count++].path = equals + 1;
}

static void take_background(struct replay *replay)
{
    if (!background_from_name(optarg, &replay->background, &(struct error){0}))
        exit(command_fail(EXIT_BAD_INPUT, "--background takes paper, white or transparent, not \"%s\"",
                          optarg));
}

static struct replay read_options(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"until", required_argument, NULL, 'u'},
        {"png", required_argument, NULL, 'p'},
        {"background", required_argument, NULL, 'g'},
        {"field", required_argument, NULL, 'f'},
        {"video", required_argument, NULL, 'v'},
        {"frames", required_argument, NULL, 'F'},
        {"speed", required_argument, NULL, 's'},
        {0},
    };
    struct replay replay = {.until = PLAYBACK_TO_END, .speed = 1};
    for (int option; (option = command_next_option(argc, argv, OPTIONS, HELP)) >= 0;) {
        if (option == 'u')
            replay.until = command_integer("--until", 0, UINT32_MAX);
        else if (option == 'p')
            replay.png = optarg;
        else if (option == 'g')
            take_background(&replay);
        else if (option == 'f')
            take_field(&replay);
        else if (option == 'v')
            replay.video = optarg;
        else if (option == 'F')
            replay.frames = optarg;
        else if (option == 's')
            replay.speed = (int)command_integer("--speed", 1, MAX_SPEED);
        else
            backend_take_option(&replay.backend, option);
    }
    if (argc - optind != 1)
        exit(command_fail(EXIT_BAD_INPUT, "replay takes one log file (--help tells more)"));
    if (replay.speed != 1 && !replay.video && !replay.frames)
        exit(command_fail(EXIT_BAD_INPUT, "--speed goes with --video or --frames"));
    if (replay.background != BACKGROUND_PAPER && !replay.png)
        exit(command_fail(EXIT_BAD_INPUT, "--background goes with --png"));
    replay.log = argv[optind];
    return replay;
}

static int refuse_log(const struct replay *replay, const struct error *error)
{
    fprintf(stderr, "%s:%s\n", replay->log, error->text);
    return EXIT_BAD_INPUT;
}

// Reads the log through once more, to find its length, and a fault before the work rather than after it.
// A pipe cannot be read twice, so its length stays unknown.
static bool scan(const struct replay *replay, const struct playback *playback, const struct sheet *sheet,
                 int64_t *ticks, struct error *error)
{
    struct log_reader reader = playback->reader;
    bool whole = replay->until == PLAYBACK_TO_END;
    long start = ftell(reader.file);
    *ticks = whole ? 0 : replay->until;
    if (start < 0)
        return true;
    enum log_item item = LOG_EVENT;
    for (struct event event; item == LOG_EVENT && (whole || reader.tick < replay->until);)
        item = log_read_event(&reader, sheet->spec.kind->grammar, &event, error);
    if (whole)
        *ticks = reader.end;
    fseek(reader.file, start, SEEK_SET);
    return item != LOG_INVALID || error_set(error, "%ld: %s", reader.line, error->text);
}

static bool is_over(const struct replay *replay, const struct playback *playback, const struct sheet *sheet)
{
    return replay->until == PLAYBACK_TO_END ? playback_is_over(playback, sheet)
                                            : sheet->tick >= replay->until;
}

// `rested` counts the ticks that have been exported since anything last happened.
static bool play_frame(const struct replay *replay, struct playback *playback, struct sheet *sheet,
                       int64_t *rested, struct error *error)
{
    int step = replay->speed * TICKS_PER_S / H264_FRAMES_PER_S;
    int64_t until = (int64_t)sheet->tick + step, next_event = playback_next_tick(playback);
    *rested = sheet_at_rest(sheet) && next_event >= until ? *rested + step : 0;
    if (*rested >= MAX_REST_TICKS)
        until = next_event;
    if (replay->until == PLAYBACK_TO_END)
        return playback_run_within(playback, sheet, until, error);
    return playback_run(playback, sheet, until < replay->until ? until : replay->until, error);
}

static int play_and_export(const struct replay *replay, struct playback *playback, struct sheet *sheet)
{
    struct error error;
    struct frame_export frames = {.video_path = replay->video, .frames_folder = replay->frames};
    struct progress_bar progress = {.label = "Filming"};
    bool valid = scan(replay, playback, sheet, &progress.total, &error);
    bool exported = valid && frame_export_start(&frames, sheet, &error);
    for (int64_t rested = 0; exported && (frames.frame_count == 0 || !is_over(replay, playback, sheet));) {
        valid = play_frame(replay, playback, sheet, &rested, &error);
        exported = valid && frame_export_add(&frames, &error);
        progress_bar_update(&progress, sheet->tick);
    }
    exported = exported && frame_export_finish(&frames, &error);
    progress_bar_end(&progress);
    frame_export_free(&frames);
    if (!valid)
        return refuse_log(replay, &error);
    return exported ? EXIT_SUCCESS : command_fail(EXIT_FAILURE, "%s", error.text);
}

static int play(const struct replay *replay, struct playback *playback, struct compute *compute,
                struct sheet *sheet)
{
    struct error error;
    if (playback_warns_of_model(&sheet->spec, &error))
        fprintf(stderr, "%s:%ld: warning: %s\n", replay->log, playback->reader.line, error.text);
    if (replay->video || replay->frames) {
        int status = play_and_export(replay, playback, sheet);
        if (status != EXIT_SUCCESS)
            return status;
    } else if (!playback_run(playback, sheet, replay->until, &error)) {
        return refuse_log(replay, &error);
    }
    if (playback->reader.cut_off)
        fprintf(stderr, "%s:%ld: warning: the last line is cut off, and was left out\n", replay->log,
                playback->reader.line);
    if (replay->until == PLAYBACK_TO_END && playback_holds_events(playback))
        fprintf(stderr, "%s: warning: the log ends at tick %u, before that tick's events take effect\n",
                replay->log, sheet->tick);

    char hash[SNAPSHOT_HASH_SIZE];
    sheet_hash(sheet, hash);
    bool saved = !replay->png || output_png(sheet, replay->background, replay->png, &error);
    for (int i = 0; saved && i < replay->field_count; i++)
        saved = output_npy(sheet, replay->fields[i].name, replay->fields[i].path, &error);
    if (!saved || compute_failed(compute, &error))
        return command_fail(EXIT_FAILURE, "%s", error.text);
    printf("tick %u hash %s\n", sheet->tick, hash);
    return EXIT_SUCCESS;
}

static int open_and_play(const struct replay *replay, struct playback *playback)
{
    struct error error;
    struct sheet_spec spec;
    if (!playback_read_spec(playback, &spec, &error))
        return refuse_log(replay, &error);
    for (int i = 0; i < replay->field_count; i++)
        if (sheet_find_field(spec.kind, replay->fields[i].name, &error) < 0)
            return command_fail(EXIT_BAD_INPUT, "%s", error.text);

    struct backend_options backend = replay->backend;
    backend.only_kind = spec.kind;
    struct compute *compute = backend_open(&backend, &error);
    if (!compute)
        return command_fail(EXIT_FAILURE, "%s", error.text);
    struct sheet *sheet = sheet_create(compute, &spec, &error);
    int status = EXIT_FAILURE;
    if (sheet) {
        status = play(replay, playback, compute, sheet);
    } else if (compute_failed(compute, &(struct error){0})) {
        command_fail(status, "%s", error.text);
    } else {
        error_set(&error, "%ld: %s", playback->reader.line, error.text);
        status = refuse_log(replay, &error);
    }
    sheet_destroy(sheet);
    compute_destroy(compute);
    return status;
}

int replay_main(int argc, char **argv)
{
    struct replay replay = read_options(argc, argv);
    struct playback playback = {.reader.file = fopen(replay.log, "rb")};
    if (!playback.reader.file) {
        fprintf(stderr, "%s: cannot open: %s\n", replay.log, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    int status = open_and_play(&replay, &playback);
    fclose(playback.reader.file);
    playback_free(&playback);
    return status;
}
