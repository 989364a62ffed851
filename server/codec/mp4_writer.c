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
#include "base/sentence.h"

// The largest video, in landscape or portrait, that every phone can decode.
enum { MAX_LONG_SIDE = 1920, MAX_SHORT_SIDE = 1080 };
enum { POLL_MS = 100 };

struct mp4_writer {
    int width, height;
    struct mp4_monitor monitor;
    pid_t ffmpeg;  // 0 once it has been waited for
    int input_fd;  // a socket rather than a pipe, so that a dead encoder is an error and not a SIGPIPE
    int stderr_fd; // its standard error: a file in memory, which can never fill up and stall it
};

// Halving the colour's resolution needs even sides. A picture that fits loses its odd row, and stays sharp.
static void describe_filter(int width, int height, char *filter, size_t size)
{
    width -= width % 2;
    height -= height % 2;
    double long_ratio = (double)(width > height ? width : height) / MAX_LONG_SIDE;
    double short_ratio = (double)(width > height ? height : width) / MAX_SHORT_SIDE;
    double ratio = long_ratio > short_ratio ? long_ratio : short_ratio;
    if (ratio < 1)
        ratio = 1;
    snprintf(filter, size, "crop=%d:%d:0:0,scale=%d:%d:flags=area:out_color_matrix=bt709,format=yuv420p",
             width, height, (int)(width / ratio + 1) / 2 * 2, (int)(height / ratio + 1) / 2 * 2);
}

// Returns 0, or an errno value.
static int spawn_ffmpeg(struct mp4_writer *writer, int input, int output)
{
    char size[32], rate[16], filter[160];
    snprintf(size, sizeof size, "%dx%d", writer->width, writer->height);
    snprintf(rate, sizeof rate, "%d", MP4_FRAMES_PER_S);
    describe_filter(writer->width, writer->height, filter, sizeof filter);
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
    posix_spawn_file_actions_adddup2(&files, writer->stderr_fd, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    int error_number = posix_spawnp(&writer->ffmpeg, arguments[0], &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return error_number;
}

struct mp4_writer *mp4_writer_start(FILE *file, int width, int height, struct mp4_monitor monitor,
                                    struct error *error)
{
    struct mp4_writer *writer = memory_new(1, sizeof *writer);
    int ends[2] = {-1, -1};
    int stderr_fd = memfd_create("ffmpeg", MFD_CLOEXEC);
    bool connected = stderr_fd >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    *writer = (struct mp4_writer){width, height, monitor, .input_fd = ends[0], .stderr_fd = stderr_fd};
    int error_number = connected ? spawn_ffmpeg(writer, ends[1], fileno(file)) : errno;
    if (connected)
        close(ends[1]);
    if (connected && !error_number)
        return writer;

    if (error_number == ENOENT)
        error_set_code(error, NO_FFMPEG);
    else
        error_set(error, "cannot run ffmpeg: %s", strerror(error_number));
    writer->ffmpeg = 0;
    mp4_writer_abandon(writer);
    return NULL;
}

// Waits for room in the socket, or with no events until ffmpeg closes it.
static bool wait_for(const struct mp4_writer *writer, short events, struct error *error)
{
    while (poll(&(struct pollfd){writer->input_fd, events, 0}, 1, POLL_MS) <= 0)
        if (writer->monitor.should_continue &&
            !writer->monitor.should_continue(writer->monitor.context, error))
            return false;
    return true;
}

// Ends the input, and tells whether ffmpeg then succeeded.
static bool await_ffmpeg(struct mp4_writer *writer, struct error *error)
{
    shutdown(writer->input_fd, SHUT_WR);
    if (!wait_for(writer, 0, error))
        return false;
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(writer->ffmpeg, &status, 0));
    writer->ffmpeg = 0;

    // Some versions report a full disk and still exit with 0, so any message counts as a failure.
    char message[sizeof error->text] = "";
    if (pread(writer->stderr_fd, message, sizeof message - 1, 0) > 0)
        return error_set(error, "ffmpeg failed: %.*s", (int)strcspn(message, "\n"), message);
    if (WIFSIGNALED(status))
        return error_set(error, "ffmpeg was stopped: %s", strsignal(WTERMSIG(status)));
    return status == 0 || error_set(error, "ffmpeg failed with status %d", WEXITSTATUS(status));
}

static bool send_all(struct mp4_writer *writer, const void *bytes, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent =
            send(writer->input_fd, (const char *)bytes + done, size - done, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0)
            done += sent;
        else if (errno != EAGAIN)
            return await_ffmpeg(writer, error) && error_set(error, "ffmpeg stopped before the last frame");
        else if (!wait_for(writer, POLLOUT, error))
            return false;
    }
    return true;
}

bool mp4_writer_add(struct mp4_writer *writer, struct picture picture, struct error *error)
{
    assert(writer->ffmpeg && picture.width == writer->width && picture.height == writer->height);
    int rows = picture.stride == picture.width ? picture.height : 1; // how many are contiguous in memory
    for (int y = 0; y < picture.height; y += rows) {
        const uint32_t *pixels = picture.pixels + y * picture.stride;
        if (!send_all(writer, pixels, sizeof *pixels * picture.width * rows, error))
            return false;
    }
    return true;
}

bool mp4_writer_finish(struct mp4_writer *writer, struct error *error)
{
    bool finished = await_ffmpeg(writer, error);
    mp4_writer_abandon(writer);
    return finished;
}

void mp4_writer_abandon(struct mp4_writer *writer)
{
    if (!writer)
        return;
    if (writer->ffmpeg) {
        kill(writer->ffmpeg, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(writer->ffmpeg, NULL, 0));
    }
    if (writer->input_fd >= 0)
        close(writer->input_fd);
    if (writer->stderr_fd >= 0)
        close(writer->stderr_fd);
    free(writer);
}
