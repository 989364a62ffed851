#include "history/track_writer.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "codec/jpeg.h"

// At this rate thirty painters on a full-HD sheet get a picture every few seconds. Waves never rest, even
// with nobody at the controls, so they get less. The rate halves by the second hour, and goes on falling.
static const double BYTES_PER_S = 64000, WAVE_BYTES_PER_S = 32000;
static const double HALVING_TICKS = 2 * 3600 * TICKS_PER_S;
static const int64_t MIN_GAP_US = 200 * US_PER_MS;
enum { SHADING_BYTES = 48 }; // charged for each tile looked at, which bounds the time spent shading
enum { FRAME_TILES = 48 };   // some 2 ms of shading
enum { QUALITY = 70 };

// A sweep renews a quarter as many tiles as the last one stored, and at least this share of all.
enum { RENEWAL_DIVISOR = 4, MAX_SWEEPS_TO_RENEW = 256 };

// A tile's look is the sum of each channel over each block. It counts as changed once any has moved by a
// level and a half for each pixel, as it does for one dark pixel.
enum { BLOCK = 8, BLOCKS_ALONG = PICTURE_TILE / BLOCK, CHANNELS = 3, VISIBLE_CHANGE = 96 };
enum { TILE_PIXELS = PICTURE_TILE * PICTURE_TILE };

struct look {
    uint16_t sums[BLOCKS_ALONG][BLOCKS_ALONG][CHANNELS];
    bool known;
};

enum { SWEEP_IF_CHANGED = 1, SWEEP_ALWAYS }; // marks in a set of tiles

struct track_writer {
    int tile_count;
    bool changes_everywhere;

    uint8_t *damaged; // since the last sweep began
    uint8_t *sweep;   // still to be shaded in this one
    int sweep_left, next_renewed;
    int64_t sweep_us; // when it began

    atomic_int unwritten_frames, stored_tiles;
    _Atomic int64_t cost_us; // of the sweep so far

    // The writer's.
    struct look *looks;
};

struct track_writer *track_writer_create(const struct sheet *sheet)
{
    struct track_writer *track_writer = memory_new(1, sizeof *track_writer);
    track_writer->tile_count = sheet->tile_count;
    track_writer->changes_everywhere = sheet->spec.kind->traits.changes_everywhere;
    track_writer->damaged = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    track_writer->sweep = memory_new(sheet->tile_count, 1);
    track_writer->sweep_us = -MIN_GAP_US;
    track_writer->looks = memory_new(sheet->tile_count, sizeof *track_writer->looks);
    return track_writer;
}

void track_writer_destroy(void *argument)
{
    struct track_writer *track_writer = argument;
    free(track_writer->damaged);
    free(track_writer->sweep);
    free(track_writer->looks);
    free(track_writer);
}

void track_writer_note_damage(struct track_writer *track_writer, const uint8_t *tiles)
{
    for (int tile = 0; tile < track_writer->tile_count; tile++)
        track_writer->damaged[tile] |= tiles[tile] != 0;
}

void track_writer_forget_damage(struct track_writer *track_writer)
{
    memset(track_writer->damaged, 0, track_writer->tile_count);
}

// ---- Choosing tiles

int64_t track_writer_due_us(const struct track_writer *track_writer)
{
    if (track_writer->sweep_left > 0)
        return 0;
    if (!memchr(track_writer->damaged, 1, track_writer->tile_count))
        return CLOCK_NEVER;
    int64_t cost_us = track_writer->cost_us;
    return track_writer->sweep_us + (cost_us > MIN_GAP_US ? cost_us : MIN_GAP_US);
}

static void begin_sweep(struct track_writer *track_writer)
{
    memcpy(track_writer->sweep, track_writer->damaged, track_writer->tile_count);
    track_writer_forget_damage(track_writer);
    int stored = atomic_exchange(&track_writer->stored_tiles, 0);
    int renewed = stored / RENEWAL_DIVISOR + track_writer->tile_count / MAX_SWEEPS_TO_RENEW + 1;
    for (int i = 0; stored > 0 && i < renewed; i++) {
        track_writer->sweep[track_writer->next_renewed] = SWEEP_ALWAYS;
        track_writer->next_renewed = (track_writer->next_renewed + 1) % track_writer->tile_count;
    }
    for (int tile = 0; tile < track_writer->tile_count; tile++)
        track_writer->sweep_left += track_writer->sweep[tile] != 0;
}

// Waves are taken all at one tick, or their crests would not meet.
static struct frame *next_frame(struct track_writer *track_writer, uint32_t tick)
{
    struct frame *frame = frame_create(track_writer->tile_count, tick);
    int room = track_writer->changes_everywhere ? track_writer->tile_count : FRAME_TILES;
    for (int tile = 0; tile < track_writer->tile_count && room > 0; tile++) {
        frame->shaded[tile] = track_writer->sweep[tile];
        room -= track_writer->sweep[tile] != 0;
        track_writer->sweep_left -= track_writer->sweep[tile] != 0;
        track_writer->sweep[tile] = 0;
    }
    track_writer->unwritten_frames++;
    return frame;
}

struct frame *track_writer_plan(struct track_writer *track_writer, uint32_t tick, int64_t now_us)
{
    if (track_writer->sweep_left == 0) {
        if (track_writer->unwritten_frames > 0 || now_us < track_writer_due_us(track_writer))
            return NULL;
        track_writer->sweep_us = now_us;
        track_writer->cost_us = 0;
        begin_sweep(track_writer);
    }
    return next_frame(track_writer, tick);
}

struct frame *track_writer_shade_now(struct track_writer *track_writer, struct sheet *sheet)
{
    if (track_writer_due_us(track_writer) == CLOCK_NEVER)
        return NULL;
    if (track_writer->sweep_left == 0)
        begin_sweep(track_writer);
    return frame_shade(next_frame(track_writer, sheet->tick), sheet);
}

// ---- Writing them

static struct look look_of(const uint32_t *square)
{
    struct look look = {.known = true};
    for (int y = 0; y < PICTURE_TILE; y++) {
        for (int column = 0; column < BLOCKS_ALONG; column++, square += BLOCK) {
            uint32_t red_blue = 0, green = 0;
            for (int x = 0; x < BLOCK; x++) {
                red_blue += square[x] & 0xff00ff;
                green += square[x] >> 8 & 0xff;
            }
            uint16_t *sums = look.sums[y / BLOCK][column];
            sums[0] += red_blue & 0xffff;
            sums[1] += green;
            sums[2] += red_blue >> 16;
        }
    }
    return look;
}

static bool looks_differ(const struct look *a, const struct look *b)
{
    bool differ = a->known != b->known;
    for (int row = 0; row < BLOCKS_ALONG; row++)
        for (int column = 0; column < BLOCKS_ALONG; column++)
            for (int c = 0; c < CHANNELS; c++)
                differ |= abs(a->sums[row][column][c] - b->sums[row][column][c]) > VISIBLE_CHANGE;
    return differ;
}

// Moves the squares that are worth storing to the front of the frame's pixels, and lists their tiles.
static size_t sift(struct track_writer *track_writer, struct frame *frame, struct buffer *tiles)
{
    size_t seen = 0, kept = 0;
    for (int tile = 0; tile < frame->tile_count; tile++) {
        if (!frame->shaded[tile])
            continue;
        const uint32_t *square = frame->pixels + seen++ * TILE_PIXELS;
        struct look look = look_of(square);
        bool changed = looks_differ(&look, &track_writer->looks[tile]);
        track_writer->stored_tiles += changed;
        if (changed || frame->shaded[tile] == SWEEP_ALWAYS) {
            track_writer->looks[tile] = look;
            memmove(frame->pixels + kept++ * TILE_PIXELS, square, TILE_PIXELS * sizeof *square);
            buffer_append_uint(tiles, tile, sizeof(uint16_t));
        }
    }
    return seen;
}

void track_writer_write(struct track_writer *track_writer, struct frame *frame,
                        struct write_queue *write_queue, uint32_t branch)
{
    struct buffer tiles = {0}, changes = {0};
    size_t bytes = SHADING_BYTES * sift(track_writer, frame, &tiles), count = tiles.size / sizeof(uint16_t);
    struct jpeg_writer *writer = jpeg_writer_create();
    for (size_t first = 0; first < count; first += STRIP_MAX_TILES) {
        int length = count - first < STRIP_MAX_TILES ? (int)(count - first) : STRIP_MAX_TILES;
        struct change change = {SAVE_STRIP, .strip = {branch, .tick = frame->tick}};
        struct picture column = {frame->pixels + first * TILE_PIXELS, PICTURE_TILE, length * PICTURE_TILE,
                                 PICTURE_TILE};
        buffer_append(&change.strip.tiles, tiles.bytes + first * sizeof(uint16_t), length * sizeof(uint16_t));
        jpeg_write(writer, column, 0, QUALITY, &change.strip.image);
        bytes += change.strip.image.size;
        buffer_append(&changes, &change, sizeof change);
    }
    if (count > 0)
        write_queue_submit(write_queue, changes);

    double rate = track_writer->changes_everywhere ? WAVE_BYTES_PER_S : BYTES_PER_S;
    track_writer->cost_us += (int64_t)(bytes / rate * (1 + frame->tick / HALVING_TICKS) * US_PER_S);
    track_writer->unwritten_frames--;
    jpeg_writer_destroy(writer);
    buffer_free(&tiles);
    frame_destroy(frame);
}
