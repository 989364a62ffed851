#include "codec/mp4_writer.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

// Either way up, this is the most that every phone's decoder takes.
enum { MAX_LONG_SIDE = 1920, MAX_SHORT_SIDE = 1080 };
enum { WATCH_MS = 100 };

struct mp4_writer {
    int width, height;
    struct mp4_monitor watch;
    pid_t encoder;  // 0 once it has been waited for
    int frames;     // a socket rather than a pipe, so that a dead encoder is an error and not a SIGPIPE
    int complaints; // its standard error: a file in memory, which can never fill up and stall it
};

// Halving the colour's resolution needs even sides. A picture that fits loses its odd row, and stays sharp.
static void describe_filter(int width, int height, char *filter, size_t size)
{
    width -= width % 2;
    height -= height % 2;
    double over_long = (double)(width > height ? width : height) / MAX_LONG_SIDE;
    double over_short = (double)(width > height ? height : width) / MAX_SHORT_SIDE;
    double over = over_long > over_short ? over_long : over_short;
    if (over < 1)
        over = 1;
    snprintf(filter, size, "crop=%d:%d:0:0,scale=%d:%d:flags=area:out_color_matrix=bt709,format=yuv420p",
             width, height, (int)(width / over + 1) / 2 * 2, (int)(height / over + 1) / 2 * 2);
}

// Returns 0, or an errno value.
static int spawn_encoder(struct mp4_writer *video_writer, int input, int output)
{
    char size[32], rate[16], filter[160];
    snprintf(size, sizeof size, "%dx%d", video_writer->width, video_writer->height);
    snprintf(rate, sizeof rate, "%d", MP4_FRAMES_PER_S);
    describe_filter(video_writer->width, video_writer->height, filter, sizeof filter);
    // clang-format off
    char *arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror",
        "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate", rate, "-i", "pipe:0",
        "-vf", filter, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-c:v", "libx264", "-preset", "veryfast", "-crf", "20",
        // Moving the index to the front takes a second pass, for which ffmpeg opens its output again.
        "-movflags", "+faststart", "-f", "mp4", "-y", "file:/proc/self/fd/1", NULL,
    };
    // clang-format on

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, video_writer->complaints, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    int failure = posix_spawnp(&video_writer->encoder, arguments[0], &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

struct mp4_writer *mp4_writer_start(FILE *file, int width, int height, struct mp4_monitor watch,
                                    struct error *error)
{
    struct mp4_writer *video_writer = memory_new(1, sizeof *video_writer);
    int ends[2] = {-1, -1};
    int complaints = memfd_create("ffmpeg", MFD_CLOEXEC);
    bool connected = complaints >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    *video_writer = (struct mp4_writer){width, height, watch, .frames = ends[0], .complaints = complaints};
    int failure = connected ? spawn_encoder(video_writer, ends[1], fileno(file)) : errno;
    if (connected)
        close(ends[1]);
    if (connected && !failure)
        return video_writer;

    if (failure == ENOENT)
        error_set(error, "making a video needs ffmpeg, which is not installed");
    else
        error_set(error, "cannot run ffmpeg: %s", strerror(failure));
    video_writer->encoder = 0;
    mp4_writer_abandon(video_writer);
    return NULL;
}

// Waits for room in the socket, or with no events for the encoder to let go of it.
static bool wait_for(const struct mp4_writer *video_writer, short events, struct error *error)
{
    while (poll(&(struct pollfd){video_writer->frames, events, 0}, 1, WATCH_MS) <= 0)
        if (video_writer->watch.should_continue &&
            !video_writer->watch.should_continue(video_writer->watch.context, error))
            return false;
    return true;
}

// Ends the input, and tells whether the encoder then finished well.
static bool await_encoder(struct mp4_writer *video_writer, struct error *error)
{
    shutdown(video_writer->frames, SHUT_WR);
    if (!wait_for(video_writer, 0, error))
        return false;
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(video_writer->encoder, &status, 0));
    video_writer->encoder = 0;

    // Some versions report a full disk and still exit with 0, so any complaint counts.
    char complaint[sizeof error->text] = "";
    if (pread(video_writer->complaints, complaint, sizeof complaint - 1, 0) > 0)
        return error_set(error, "ffmpeg failed: %.*s", (int)strcspn(complaint, "\n"), complaint);
    if (WIFSIGNALED(status))
        return error_set(error, "ffmpeg was stopped: %s", strsignal(WTERMSIG(status)));
    return status == 0 || error_set(error, "ffmpeg failed with status %d", WEXITSTATUS(status));
}

static bool send_all(struct mp4_writer *video_writer, const void *bytes, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent =
            send(video_writer->frames, (const char *)bytes + done, size - done, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0)
            done += sent;
        else if (errno != EAGAIN)
            return await_encoder(video_writer, error) &&
                   error_set(error, "ffmpeg stopped before the last frame");
        else if (!wait_for(video_writer, POLLOUT, error))
            return false;
    }
    return true;
}

bool mp4_writer_add(struct mp4_writer *video_writer, struct picture picture, struct error *error)
{
    assert(video_writer->encoder && picture.width == video_writer->width &&
           picture.height == video_writer->height);
    int rows = picture.stride == picture.width ? picture.height : 1; // that lie end to end
    for (int y = 0; y < picture.height; y += rows) {
        const uint32_t *pixels = picture.pixels + y * picture.stride;
        if (!send_all(video_writer, pixels, sizeof *pixels * picture.width * rows, error))
            return false;
    }
    return true;
}

bool mp4_writer_finish(struct mp4_writer *video_writer, struct error *error)
{
    bool finished = await_encoder(video_writer, error);
    mp4_writer_abandon(video_writer);
    return finished;
}

void mp4_writer_abandon(struct mp4_writer *video_writer)
{
    if (!video_writer)
        return;
    if (video_writer->encoder) {
        kill(video_writer->encoder, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(video_writer->encoder, NULL, 0));
    }
    if (video_writer->frames >= 0)
        close(video_writer->frames);
    if (video_writer->complaints >= 0)
        close(video_writer->complaints);
    free(video_writer);
}
