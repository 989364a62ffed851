#include "codec/mp4_boxes.h"

#include <assert.h>
#include <endian.h>
#include <string.h>

enum { TIMESCALE = 3000, FRAME_DURATION = TIMESCALE / H264_FRAMES_PER_S, TRACK_ID = 1, FIXED_ONE = 0x10000 };
enum { BOX_HEADER_SIZE = 8 };

// ---- Writing

static void put(struct buffer *file, uint32_t value, int size)
{
    buffer_append_uint(file, __builtin_bswap32(value) >> (32 - 8 * size), size);
}

static void put_zeros(struct buffer *file, size_t size)
{
    memset(buffer_extend(file, size), 0, size);
}

#define PUT_WORDS(file, ...) \
    put_words(file, (const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / 4)

static void put_words(struct buffer *file, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(file, words[i], 4);
}

static void overwrite(struct buffer *file, size_t at, uint32_t word)
{
    memcpy(file->bytes + at, &(uint32_t){htobe32(word)}, sizeof word);
}

// Returns where the box starts, for end_box.
static size_t begin_box(struct buffer *file, const char *type)
{
    put_zeros(file, 4);
    buffer_append_text(file, type);
    return file->size - BOX_HEADER_SIZE;
}

static void end_box(struct buffer *file, size_t start)
{
    overwrite(file, start, file->size - start);
}

// A box whose contents are all words. The first word of most boxes is a version and flags.
#define PUT_BOX(file, type, ...)              \
    do {                                      \
        size_t start = begin_box(file, type); \
        PUT_WORDS(file, __VA_ARGS__);         \
        end_box(file, start);                 \
    } while (0)

#define IDENTITY_MATRIX FIXED_ONE, 0, 0, 0, FIXED_ONE, 0, 0, 0, 0x40000000

static void put_decoder_configuration(struct buffer *file, const struct h264_format *format)
{
    size_t box = begin_box(file, "avcC");
    put(file, 1, 1);
    buffer_append(file, format->sps.bytes + 1, 3); // the profile, its constraints and the level
    put(file, 0xff, 1);                            // lengths take four bytes
    put(file, 0xe1, 1);                            // one sequence parameter set
    put(file, format->sps.size, 2);
    buffer_append(file, format->sps.bytes, format->sps.size);
    put(file, 1, 1);
    put(file, format->pps.size, 2);
    buffer_append(file, format->pps.bytes, format->pps.size);
    end_box(file, box);
}

// It repeats what the sequence parameter set says, since some players look only here.
static void put_colours(struct buffer *file)
{
    enum { BT709_PRIMARIES = 1, SRGB_TRANSFER = 13, BT601_MATRIX = 6, LIMITED_RANGE = 0 };
    size_t box = begin_box(file, "colr");
    buffer_append_text(file, "nclx");
    put(file, BT709_PRIMARIES, 2);
    put(file, SRGB_TRANSFER, 2);
    put(file, BT601_MATRIX, 2);
    put(file, LIMITED_RANGE, 1);
    end_box(file, box);
}

enum { SAMPLE_ENTRY_SIZE = 78, SAMPLE_ENTRY_WIDTH_AT = 24 }; // before the boxes in it

static void put_sample_description(struct buffer *file, const struct h264_format *format)
{
    enum { DOTS_PER_INCH = 72 * FIXED_ONE, NAME_SIZE = 32, COLOUR_DEPTH = 24 };
    size_t description = begin_box(file, "stsd");
    PUT_WORDS(file, 0, 1);
    size_t entry = begin_box(file, "avc1");
    PUT_WORDS(file, 0, 1, 0, 0, 0, 0, format->width << 16 | format->height, DOTS_PER_INCH, DOTS_PER_INCH, 0);
    put(file, 1, 2); // frames in a sample
    put_zeros(file, NAME_SIZE);
    put(file, COLOUR_DEPTH << 16 | 0xffff, 4);
    put_decoder_configuration(file, format);
    put_colours(file);
    end_box(file, entry);
    end_box(file, description);
}

// All the samples are one chunk. Its offset comes last, and is filled in later.
static void put_index(struct buffer *file, const struct mp4_index *index)
{
    PUT_BOX(file, "stts", 0, 1, index->count, FRAME_DURATION);
    size_t key_frames = begin_box(file, "stss");
    PUT_WORDS(file, 0, index->key_frames.size / 4);
    buffer_append(file, index->key_frames.bytes, index->key_frames.size);
    end_box(file, key_frames);
    PUT_BOX(file, "stsc", 0, 1, 1, index->count, 1);
    size_t sizes = begin_box(file, "stsz");
    PUT_WORDS(file, 0, 0, index->count);
    buffer_append(file, index->sizes.bytes, index->sizes.size);
    end_box(file, sizes);
    PUT_BOX(file, "stco", 0, 1, 0);
}

static void put_sample_table(struct buffer *file, const struct h264_format *format,
                             const struct mp4_index *index)
{
    size_t table = begin_box(file, "stbl");
    put_sample_description(file, format);
    if (index->count > 0) {
        put_index(file, index);
    } else {
        PUT_BOX(file, "stts", 0, 0);
        PUT_BOX(file, "stsc", 0, 0);
        PUT_BOX(file, "stsz", 0, 0, 0);
        PUT_BOX(file, "stco", 0, 0);
    }
    end_box(file, table);
}

static void put_media(struct buffer *file, const struct h264_format *format, const struct mp4_index *index)
{
    enum { NO_LANGUAGE = 0x55c40000, IN_THIS_FILE = 1 };
    size_t media = begin_box(file, "mdia");
    PUT_BOX(file, "mdhd", 0, 0, 0, TIMESCALE, index->count * FRAME_DURATION, NO_LANGUAGE);
    size_t handler = begin_box(file, "hdlr");
    put_zeros(file, 8);
    buffer_append_text(file, "vide");
    put_zeros(file, 13); // three reserved words and an empty name
    end_box(file, handler);

    size_t information = begin_box(file, "minf");
    PUT_BOX(file, "vmhd", 1, 0, 0);
    size_t locations = begin_box(file, "dinf"), references = begin_box(file, "dref");
    PUT_WORDS(file, 0, 1);
    PUT_BOX(file, "url ", IN_THIS_FILE);
    end_box(file, references);
    end_box(file, locations);
    put_sample_table(file, format, index);
    end_box(file, information);
    end_box(file, media);
}

static void put_file_type(struct buffer *file)
{
    size_t box = begin_box(file, "ftyp");
    buffer_append_text(file, "isom");
    put_zeros(file, 4);
    buffer_append_text(file, "isomiso5avc1mp41");
    end_box(file, box);
}

// Leaves the movie's box open, and returns its start.
static size_t begin_movie(struct buffer *file, const struct h264_format *format,
                          const struct mp4_index *index)
{
    enum { FULL_VOLUME = 0x01000000, ENABLED_IN_MOVIE = 3 };
    uint32_t duration = index->count * FRAME_DURATION;
    size_t movie = begin_box(file, "moov");
    PUT_BOX(file, "mvhd", 0, 0, 0, TIMESCALE, duration, FIXED_ONE, FULL_VOLUME, 0, 0, IDENTITY_MATRIX, 0, 0,
            0, 0, 0, 0, TRACK_ID + 1);
    size_t track = begin_box(file, "trak");
    PUT_BOX(file, "tkhd", ENABLED_IN_MOVIE, 0, 0, TRACK_ID, 0, duration, 0, 0, 0, 0, IDENTITY_MATRIX,
            format->width << 16, format->height << 16);
    put_media(file, format, index);
    end_box(file, track);
    return movie;
}

void mp4_index_add(struct mp4_index *index, struct h264_sample sample)
{
    index->count++;
    index->bytes += sample.bytes.size;
    put(&index->sizes, sample.bytes.size, 4);
    if (sample.is_key)
        put(&index->key_frames, index->count, 4);
}

void mp4_index_free(struct mp4_index *index)
{
    buffer_free(&index->sizes);
    buffer_free(&index->key_frames);
}

void mp4_append_file_header(struct buffer *file, const struct h264_format *format,
                            const struct mp4_index *index)
{
    enum { LONG_SIZE_FOLLOWS = 1, LONG_HEADER_SIZE = 16 };
    put_file_type(file);
    end_box(file, begin_movie(file, format, index));
    overwrite(file, file->size - 4, file->size + LONG_HEADER_SIZE);
    uint64_t size = LONG_HEADER_SIZE + index->bytes;
    put(file, LONG_SIZE_FOLLOWS, 4);
    buffer_append_text(file, "mdat");
    PUT_WORDS(file, size >> 32, size);
}

// A duration of 0 tells a browser that the stream is live, and it then buffers as little as it can.
void mp4_append_stream_header(struct buffer *file, const struct h264_format *format)
{
    put_file_type(file);
    size_t movie = begin_movie(file, format, &(struct mp4_index){0}), extensions = begin_box(file, "mvex");
    PUT_BOX(file, "trex", 0, TRACK_ID, 1, FRAME_DURATION, 0, 0);
    end_box(file, extensions);
    end_box(file, movie);
}

void mp4_append_fragment(struct buffer *file, uint32_t number, struct h264_sample sample)
{
    enum { OFFSETS_FROM_FRAGMENT = 0x20000, WITH_OFFSET_DURATION_SIZE_AND_FLAGS = 0x701 };
    enum { KEY_FRAME = 0x2000000, DEPENDENT_FRAME = 0x1010000, FRAGMENT_SIZE = 96 };
    size_t fragment = begin_box(file, "moof");
    PUT_BOX(file, "mfhd", 0, number + 1);
    size_t track = begin_box(file, "traf");
    PUT_BOX(file, "tfhd", OFFSETS_FROM_FRAGMENT, TRACK_ID);
    PUT_BOX(file, "tfdt", 0, number * FRAME_DURATION);
    PUT_BOX(file, "trun", WITH_OFFSET_DURATION_SIZE_AND_FLAGS, 1, FRAGMENT_SIZE + BOX_HEADER_SIZE,
            FRAME_DURATION, sample.bytes.size, sample.is_key ? KEY_FRAME : DEPENDENT_FRAME);
    end_box(file, track);
    end_box(file, fragment);
    assert(file->size - fragment == FRAGMENT_SIZE);
    size_t data = begin_box(file, "mdat");
    buffer_append(file, sample.bytes.bytes, sample.bytes.size);
    end_box(file, data);
}

// ---- Reading. A part that is missing is empty.

static struct buffer skip(struct buffer part, size_t size)
{
    return size < part.size ? (struct buffer){.bytes = part.bytes + size, .size = part.size - size}
                            : (struct buffer){0};
}

static struct buffer first_bytes(struct buffer part, size_t size)
{
    return size <= part.size ? (struct buffer){.bytes = part.bytes, .size = size} : (struct buffer){0};
}

static uint32_t get(struct buffer part, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size && i < part.size; i++)
        value = value << 8 | part.bytes[i];
    return value;
}

// `path` is the types of boxes within each other, with nothing between them.
static struct buffer find_box(struct buffer part, const char *path)
{
    while (*path && part.size >= BOX_HEADER_SIZE && get(part, 4) >= BOX_HEADER_SIZE) {
        bool found = memcmp(part.bytes + 4, path, 4) == 0;
        part = found ? skip(first_bytes(part, get(part, 4)), BOX_HEADER_SIZE) : skip(part, get(part, 4));
        path += found ? 4 : 0;
    }
    return *path ? (struct buffer){0} : part;
}

bool mp4_read_fragment(struct buffer bytes, struct h264_format *format, struct h264_sample *sample)
{
    struct buffer entry = find_box(skip(find_box(bytes, "moov"
                                                        "trak"
                                                        "mdia"
                                                        "minf"
                                                        "stbl"
                                                        "stsd"),
                                        8),
                                   "avc1");
    *sample = (struct h264_sample){find_box(bytes, "mdat"), entry.size > 0};
    if (sample->is_key) {
        struct buffer sps = skip(find_box(skip(entry, SAMPLE_ENTRY_SIZE), "avcC"), 6);
        struct buffer pps = skip(sps, 2 + get(sps, 2) + 1);
        uint32_t size = get(skip(entry, SAMPLE_ENTRY_WIDTH_AT), 4);
        *format = (struct h264_format){(int)(size >> 16), (int)(size & 0xffff),
                                       first_bytes(skip(sps, 2), get(sps, 2)),
                                       first_bytes(skip(pps, 2), get(pps, 2))};
    }
    return sample->bytes.size > 0 && (!sample->is_key || format->pps.size > 0);
}
