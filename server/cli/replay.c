#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/backend.h"
#include "cli/command.h"
#include "cli/output.h"
#include "sheet/playback.h"

enum { MAX_FIELDS = 16 };

static const char HELP[] =
    "usage: inkpond replay LOG [options]\n"
    "Plays a log, and ends by printing \"tick N hash HEX\".\n"
    "\n"
    "  --until TICK        stop after this many steps (default: the log's end)\n"
    "  --png FILE          save the picture\n"
    "  --field NAME=FILE   save a field as float32 .npy; may be repeated\n" BACKEND_HELP;

struct replay {
    const char *log, *png;
    int64_t until;
    struct {
        const char *name, *path;
    } fields[MAX_FIELDS];
    int field_count;
    struct backend_wish backend;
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

static struct replay read_options(int argc, char **argv)
{
    static const struct option options[] = {
        COMMAND_OPTIONS,
        BACKEND_OPTIONS,
        {"until", required_argument, NULL, 'u'},
        {"png", required_argument, NULL, 'p'},
        {"field", required_argument, NULL, 'f'},
        {0},
    };
    struct replay replay = {.until = PLAYBACK_TO_END};
    for (int option; (option = command_next_option(argc, argv, options, HELP)) >= 0;) {
        if (option == 'u')
            replay.until = command_integer("--until", 0, UINT32_MAX);
        else if (option == 'p')
            replay.png = optarg;
        else if (option == 'f')
            take_field(&replay);
        else
            backend_take_option(&replay.backend, option);
    }
    if (argc - optind != 1)
        exit(command_fail(EXIT_BAD_INPUT, "replay takes one log file (--help tells more)"));
    replay.log = argv[optind];
    return replay;
}

static int refuse_log(const struct replay *replay, const struct error *error)
{
    fprintf(stderr, "%s:%s\n", replay->log, error->text);
    return EXIT_BAD_INPUT;
}

static int play(const struct replay *replay, struct playback *playback, struct compute *compute,
                struct sheet *sheet)
{
    struct error error;
    if (!playback_run(playback, sheet, replay->until, &error))
        return refuse_log(replay, &error);
    if (playback->reader.cut_off)
        fprintf(stderr, "%s:%ld: warning: the last line is cut off, and was left out\n", replay->log,
                playback->reader.line);
    if (replay->until == PLAYBACK_TO_END && playback_holds_events(playback))
        fprintf(stderr, "%s: warning: the log ends at tick %u, before that tick's events take effect\n",
                replay->log, sheet->tick);

    char hash[SNAPSHOT_HASH_SIZE];
    sheet_hash(sheet, hash);
    bool saved = !replay->png || output_png(sheet, replay->png, &error);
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

    struct compute *compute = backend_open(&replay->backend, &error);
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
