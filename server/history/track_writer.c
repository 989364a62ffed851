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

// A tile's signature is the sum of each channel over each block. The tile counts as changed once any sum has
// moved by a level and a half for each pixel, as it does for one dark pixel.
enum { BLOCK = 8, BLOCKS_ALONG = PICTURE_TILE / BLOCK, CHANNELS = 3, VISIBLE_CHANGE = 96 };
enum { TILE_PIXELS = PICTURE_TILE * PICTURE_TILE };

struct signature {
    uint16_t sums[BLOCKS_ALONG][BLOCKS_ALONG][CHANNELS];
    bool known;
};

enum { SWEEP_IF_CHANGED = 1, SWEEP_ALWAYS }; // values in a set of tiles

struct track_writer {
    int tile_count;
    bool changes_everywhere;

    uint8_t *damaged; // since the last sweep began
    uint8_t *sweep;   // still to be shaded in this one
    int sweep_left, next_renewed;
    int64_t sweep_us; // when it began

    atomic_int unwritten_frames, stored_tiles;
    _Atomic int64_t cost_us; // of the sweep so far

    // Only for the thread that calls track_writer_write.
    struct signature *signatures;
};

struct track_writer *track_writer_create(const struct sheet *sheet)
{
    struct track_writer *writer = memory_new(1, sizeof *writer);
    writer->tile_count = sheet->tile_count;
    writer->changes_everywhere = sheet->spec.kind->traits.changes_everywhere;
    writer->damaged = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    writer->sweep = memory_new(sheet->tile_count, 1);
    writer->sweep_us = -MIN_GAP_US;
    writer->signatures = memory_new(sheet->tile_count, sizeof *writer->signatures);
    return writer;
}

void track_writer_destroy(void *argument)
{
    struct track_writer *writer = argument;
    free(writer->damaged);
    free(writer->sweep);
    free(writer->signatures);
    free(writer);
}

void track_writer_note_damage(struct track_writer *writer, const uint8_t *tiles)
{
    for (int tile = 0; tile < writer->tile_count; tile++)
        writer->damaged[tile] |= tiles[tile] != 0;
}

void track_writer_forget_damage(struct track_writer *writer)
{
    memset(writer->damaged, 0, writer->tile_count);
}

// ---- Choosing tiles

int64_t track_writer_due_us(const struct track_writer *writer)
{
    if (writer->sweep_left > 0)
        return 0;
    if (!memchr(writer->damaged, 1, writer->tile_count))
        return CLOCK_NEVER;
    int64_t cost_us = writer->cost_us;
    return writer->sweep_us + (cost_us > MIN_GAP_US ? cost_us : MIN_GAP_US);
}

bool track_writer_is_current(const struct track_writer *writer)
{
    return writer->unwritten_frames == 0 && track_writer_due_us(writer) == CLOCK_NEVER;
}

static void begin_sweep(struct track_writer *writer)
{
    memcpy(writer->sweep, writer->damaged, writer->tile_count);
    track_writer_forget_damage(writer);
    int stored = atomic_exchange(&writer->stored_tiles, 0);
    int renewed = stored / RENEWAL_DIVISOR + writer->tile_count / MAX_SWEEPS_TO_RENEW + 1;
    for (int i = 0; stored > 0 && i < renewed; i++) {
        writer->sweep[writer->next_renewed] = SWEEP_ALWAYS;
        writer->next_renewed = (writer->next_renewed + 1) % writer->tile_count;
    }
    for (int tile = 0; tile < writer->tile_count; tile++)
        writer->sweep_left += writer->sweep[tile] != 0;
}

// Waves are taken all at one tick, or their crests would not meet.
static struct frame *next_frame(struct track_writer *writer, uint32_t tick)
{
    struct frame *frame = frame_create(writer->tile_count, tick);
    int tiles_left = writer->changes_everywhere ? writer->tile_count : FRAME_TILES;
    for (int tile = 0; tile < writer->tile_count && tiles_left > 0; tile++) {
        frame->shaded[tile] = writer->sweep[tile];
        tiles_left -= writer->sweep[tile] != 0;
        writer->sweep_left -= writer->sweep[tile] != 0;
        writer->sweep[tile] = 0;
    }
    writer->unwritten_frames++;
    return frame;
}

struct frame *track_writer_plan(struct track_writer *writer, uint32_t tick, int64_t now_us)
{
    if (writer->sweep_left == 0) {
        if (writer->unwritten_frames > 0 || now_us < track_writer_due_us(writer))
            return NULL;
        writer->sweep_us = now_us;
        writer->cost_us = 0;
        begin_sweep(writer);
    }
    return next_frame(writer, tick);
}

struct frame *track_writer_shade_now(struct track_writer *writer, struct sheet *sheet)
{
    if (track_writer_due_us(writer) == CLOCK_NEVER)
        return NULL;
    if (writer->sweep_left == 0)
        begin_sweep(writer);
    return frame_shade(next_frame(writer, sheet->tick), sheet);
}

// ---- Writing them

static struct signature signature_of(const uint32_t *square)
{
    struct signature signature = {.known = true};
    for (int y = 0; y < PICTURE_TILE; y++) {
        for (int column = 0; column < BLOCKS_ALONG; column++, square += BLOCK) {
            uint32_t red_blue = 0, green = 0;
            for (int x = 0; x < BLOCK; x++) {
                red_blue += square[x] & 0xff00ff;
                green += square[x] >> 8 & 0xff;
            }
            uint16_t *sums = signature.sums[y / BLOCK][column];
            sums[0] += red_blue & 0xffff;
            sums[1] += green;
            sums[2] += red_blue >> 16;
        }
    }
    return signature;
}

static bool signatures_differ(const struct signature *a, const struct signature *b)
{
    bool differ = a->known != b->known;
    for (int row = 0; row < BLOCKS_ALONG; row++)
        for (int column = 0; column < BLOCKS_ALONG; column++)
            for (int c = 0; c < CHANNELS; c++)
                differ |= abs(a->sums[row][column][c] - b->sums[row][column][c]) > VISIBLE_CHANGE;
    return differ;
}

// Moves the squares that are worth storing to the front of the frame's pixels, and lists their tiles.
static size_t keep_changed_tiles(struct track_writer *writer, struct frame *frame, struct buffer *tiles)
{
    size_t seen = 0, kept = 0;
    for (int tile = 0; tile < frame->tile_count; tile++) {
        if (!frame->shaded[tile])
            continue;
        const uint32_t *square = frame->pixels + seen++ * TILE_PIXELS;
        struct signature signature = signature_of(square);
        bool changed = signatures_differ(&signature, &writer->signatures[tile]);
        writer->stored_tiles += changed;
        if (changed || frame->shaded[tile] == SWEEP_ALWAYS) {
            writer->signatures[tile] = signature;
            memmove(frame->pixels + kept++ * TILE_PIXELS, square, TILE_PIXELS * sizeof *square);
            buffer_append_uint(tiles, tile, sizeof(uint16_t));
        }
    }
    return seen;
}

void track_writer_write(struct track_writer *writer, struct frame *frame, struct write_queue *write_queue,
                        uint32_t branch)
{
    struct buffer tiles = {0}, changes = {0};
    size_t bytes = SHADING_BYTES * keep_changed_tiles(writer, frame, &tiles),
           count = tiles.size / sizeof(uint16_t);
    struct jpeg_writer *jpeg = jpeg_writer_create();
    for (size_t first = 0; first < count; first += STRIP_MAX_TILES) {
        int length = count - first < STRIP_MAX_TILES ? (int)(count - first) : STRIP_MAX_TILES;
        struct change change = {SAVE_STRIP, .strip = {branch, .tick = frame->tick}};
        struct picture column = {frame->pixels + first * TILE_PIXELS, PICTURE_TILE, length * PICTURE_TILE,
                                 PICTURE_TILE};
        buffer_append(&change.strip.tiles, tiles.bytes + first * sizeof(uint16_t), length * sizeof(uint16_t));
        jpeg_write(jpeg, column, 0, QUALITY, &change.strip.image);
        bytes += change.strip.image.size;
        buffer_append(&changes, &change, sizeof change);
    }
    if (count > 0)
        write_queue_submit(write_queue, changes);

    double rate = writer->changes_everywhere ? WAVE_BYTES_PER_S : BYTES_PER_S;
    writer->cost_us += (int64_t)(bytes / rate * (1 + frame->tick / HALVING_TICKS) * US_PER_S);
    writer->unwritten_frames--;
    jpeg_writer_destroy(jpeg);
    buffer_free(&tiles);
    frame_destroy(frame);
}
