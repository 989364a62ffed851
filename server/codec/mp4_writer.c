#include "codec/mp4_writer.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "codec/mp4_boxes.h"

// The largest video, in landscape or portrait, that every phone can decode.
enum { MAX_LONG_SIDE = 1920, MAX_SHORT_SIDE = 1080 };
enum { QUANTISER = 23, KEY_FRAME_GAP = 4 * H264_FRAMES_PER_S };
enum { MOVE_BYTES = 1 << 20 };

struct mp4_writer {
    FILE *file;
    struct h264_encoder *encoder;
    struct mp4_index index;
};

// Halving the colour's resolution needs even sides. A picture that fits loses its odd row, and stays sharp.
static int even_part(int side)
{
    return side > 1 ? side - side % 2 : side;
}

struct mp4_writer *mp4_writer_start(FILE *file, int width, int height, struct error *error)
{
    width = even_part(width);
    height = even_part(height);
    double fitting =
        fmin((double)MAX_LONG_SIDE / MAX(width, height), (double)MAX_SHORT_SIDE / MIN(width, height));
    double scale = fmin(fitting, fmax(1, (double)H264_MIN_SIDE / MIN(width, height)));
    struct h264_encoder *encoder = h264_encoder_create(MAX((int)(width * scale + 1) / 2 * 2, H264_MIN_SIDE),
                                                       MAX((int)(height * scale + 1) / 2 * 2, H264_MIN_SIDE));
    if (encoder)
        return memory_copy(&(struct mp4_writer){.file = file, .encoder = encoder}, sizeof(struct mp4_writer));
    error_set(error, "OpenH264 cannot encode pictures of %d x %d", width, height);
    return NULL;
}

static bool write_at(FILE *file, off_t offset, const void *bytes, size_t size, struct error *error)
{
    return (fseeko(file, offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, file) == size &&
            fflush(file) == 0) ||
           error_set(error, "cannot write the video: %s", strerror(errno));
}

bool mp4_writer_add(struct mp4_writer *writer, struct picture picture, struct error *error)
{
    picture = picture_crop(picture, 0, 0, even_part(picture.width), even_part(picture.height));
    struct h264_sample sample =
        h264_encode(writer->encoder, picture, QUANTISER, writer->index.count % KEY_FRAME_GAP == 0);
    if (sample.bytes.size == 0)
        return error_set(error, "OpenH264 could not encode frame %u", writer->index.count + 1);
    off_t end = (off_t)writer->index.bytes;
    mp4_index_add(&writer->index, sample);
    return write_at(writer->file, end, sample.bytes.bytes, sample.bytes.size, error);
}

// The size of the index is known only now, so the samples move up to make way for it.
static bool put_header_first(struct mp4_writer *writer, struct buffer header, struct error *error)
{
    uint8_t *part = memory_new(MOVE_BYTES, 1);
    bool moved = true;
    for (off_t end = (off_t)writer->index.bytes; moved && end > 0; end -= MOVE_BYTES) {
        size_t size = MIN(end, MOVE_BYTES);
        off_t start = end - (off_t)size;
        moved = fseeko(writer->file, start, SEEK_SET) == 0 && fread(part, 1, size, writer->file) == size
                    ? write_at(writer->file, start + (off_t)header.size, part, size, error)
                    : error_set(error, "cannot read the video back: %s", strerror(errno));
    }
    free(part);
    return moved && write_at(writer->file, 0, header.bytes, header.size, error);
}

bool mp4_writer_finish(struct mp4_writer *writer, struct error *error)
{
    struct buffer header = {0};
    mp4_append_file_header(&header, h264_encoder_format(writer->encoder), &writer->index);
    bool finished = put_header_first(writer, header, error);
    buffer_free(&header);
    mp4_writer_abandon(writer);
    return finished;
}

void mp4_writer_abandon(struct mp4_writer *writer)
{
    if (!writer)
        return;
    h264_encoder_destroy(writer->encoder);
    mp4_index_free(&writer->index);
    free(writer);
}
