// Reads a branch's log (branch_reader.h) as a stdio stream, which holds a few batches in memory at a time.
#include "store/branch_reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "event/json.h"
#include "sheet/spec.h"
#include "store/compress.h"
#include "store/sql.h"

static const char LINE_START[] = "{\"tick\":"; // as event_print writes it

struct log_stream {
    const struct branch_reader *reader;
    uint32_t from, until;
    int span;            // the index of the one being read; -1 after the last
    uint32_t last_tick;  // with `batch`, where its next batch is to be looked for
    int64_t batch;       //
    struct buffer lines; // of the batches that were read last
    size_t consumed;     // bytes of `lines` that the caller has read
    struct buffer decompressed;
};

static uint32_t span_until(const struct log_stream *stream)
{
    uint32_t until = stream->reader->spans[stream->span].until;
    return until < stream->until ? until : stream->until;
}

// A fork or a keyframe may fall within a batch.
static bool keep_lines_in_range(struct log_stream *stream, struct error *error)
{
    buffer_append(&stream->decompressed, "", 1);
    for (const char *line = (const char *)stream->decompressed.bytes, *end; *line; line = end + 1) {
        if (!(end = strchr(line, '\n')) || strncmp(line, LINE_START, strlen(LINE_START)) != 0)
            return error_set(error, "a batch holds something other than events");
        unsigned long tick = strtoul(line + strlen(LINE_START), NULL, 10);
        if (tick >= stream->from && tick < span_until(stream))
            buffer_append(&stream->lines, line, end + 1 - line);
    }
    return true;
}

static bool read_batch(sqlite3_stmt *row, void *context, struct error *error)
{
    struct log_stream *stream = context;
    stream->batch = sqlite3_column_int64(row, 0);
    stream->last_tick = sql_u32(row, 2);
    if (sql_u32(row, 1) >= span_until(stream))
        return true;
    struct buffer compressed = sql_blob(row, 3);
    stream->decompressed.size = 0;
    return decompress_bytes(compressed.bytes, compressed.size, &stream->decompressed, error) &&
           keep_lines_in_range(stream, error);
}

static void start_span(struct log_stream *stream, int span)
{
    stream->span = span;
    stream->last_tick = stream->from;
    stream->batch = 0;
}

static bool read_more(struct log_stream *stream, struct error *error)
{
    int64_t before = stream->batch;
    stream->lines.size = stream->consumed = 0;
    if (!sql_query(sql_of(stream->reader->file), read_batch, stream, error,
                   "SELECT id, first_tick, last_tick, lines FROM batch"
                   " WHERE branch = ? AND (last_tick, id) > (?, ?) ORDER BY last_tick, id LIMIT 8",
                   "uul", stream->reader->spans[stream->span].branch, stream->last_tick, stream->batch))
        return false;
    if (stream->batch == before || stream->last_tick >= span_until(stream))
        start_span(stream, stream->span - 1);
    return true;
}

static ssize_t stream_read(void *cookie, char *bytes, size_t size)
{
    struct log_stream *stream = cookie;
    struct error error;
    while (stream->consumed == stream->lines.size && stream->span >= 0) {
        if (!read_more(stream, &error)) {
            log_error("log.damaged", "%s: %s", room_file_path(stream->reader->file), error.text);
            errno = EBADMSG;
            return -1;
        }
    }
    if (size > stream->lines.size - stream->consumed)
        size = stream->lines.size - stream->consumed;
    if (size > 0)
        memcpy(bytes, stream->lines.bytes + stream->consumed, size);
    stream->consumed += size;
    return (ssize_t)size;
}

static int stream_close(void *cookie)
{
    struct log_stream *stream = cookie;
    buffer_free(&stream->lines);
    buffer_free(&stream->decompressed);
    free(stream);
    return 0;
}

FILE *branch_reader_open_log(const struct branch_reader *reader, uint32_t from, uint32_t until)
{
    struct log_stream *stream =
        memory_copy(&(struct log_stream){reader, from, .until = until}, sizeof *stream);
    start_span(stream, reader->count - 1);
    FILE *log = fopencookie(stream, "r", (cookie_io_functions_t){.read = stream_read, .close = stream_close});
    if (!log)
        abort();
    return log;
}

static void write_line(struct buffer *line, FILE *out)
{
    fwrite(line->bytes, 1, line->size, out);
    buffer_free(line);
}

bool branch_reader_print_log(const struct branch_reader *reader, const struct sheet_spec *spec,
                             uint32_t until, FILE *out, struct error *error)
{
    struct buffer line = {0};
    sheet_spec_print(spec, &line);
    write_line(&line, out);

    FILE *log = branch_reader_open_log(reader, 0, until);
    char bytes[BUFSIZ];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, log)) > 0 && fwrite(bytes, 1, size, out) == size;)
        ;
    bool damaged = ferror(log);
    fclose(log);
    if (damaged)
        return error_set(error, "the stored log is damaged");

    json_print_line(json_pack("{sI ss}", "tick", (json_int_t)until, "op", "end"), &line);
    write_line(&line, out);
    return (fflush(out) == 0 && !ferror(out)) ||
           error_set(error, "cannot write the log: %s", strerror(errno));
}
