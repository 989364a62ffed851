#include "support/test.h"

#include <stdlib.h>
#include <turbojpeg.h>

#include "base/clock.h"
#include "base/memory.h"
#include "stream/update.h"
#include "stream/viewer.h"

enum {
    COLUMNS = 10,
    ROWS = 4,
    TILES = COLUMNS * ROWS,
    WIDTH = COLUMNS * PICTURE_TILE,
    HEIGHT = ROWS * PICTURE_TILE
};

struct bench {
    uint32_t pixels[HEIGHT][WIDTH];
    struct feed *feed;
    struct jpeg_writer *writer;
    struct viewer viewer;
    int64_t now_us;
};

// What one update held.
struct seen {
    struct update_header header;
    int codec_of[TILES]; // 0 if it was not there
    int tile_count, cell_width;
};

static void paint(struct bench *bench, int tile, uint32_t strength)
{
    for (int y = 0; y < PICTURE_TILE; y++)
        for (int x = 0; x < PICTURE_TILE; x++)
            bench->pixels[tile / COLUMNS * PICTURE_TILE + y][tile % COLUMNS * PICTURE_TILE + x] +=
                ((x * 7 + y * 13 + tile) * 2654435761u >> 8) % strength * 0x010101;
}

static void show(struct bench *bench)
{
    struct frame *frame = frame_create(TILES, 1);
    memset(frame->shaded, 1, TILES);
    frame_copy_pixels(frame, (struct picture){bench->pixels[0], WIDTH, HEIGHT, WIDTH});
    feed_take_frame(bench->feed, frame, bench->now_us);
    frame_destroy(frame);
}

static int u16(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static struct seen serve(struct bench *bench, int64_t after_ms)
{
    struct buffer message = {0};
    struct seen seen = {0};
    bench->now_us += after_ms * US_PER_MS;
    if (!viewer_serve(&bench->viewer, bench->writer, bench->now_us, &message))
        return seen;
    assert_true(update_read_header(message.bytes, message.size, &seen.header));
    for (const uint8_t *patch = message.bytes + UPDATE_HEADER_BYTES; patch < message.bytes + message.size;) {
        const uint8_t *cell = patch + 12;
        for (int i = 0; i < u16(patch + 2); i++, cell += 4, seen.tile_count++)
            seen.codec_of[u16(cell + 2) * COLUMNS + u16(cell)] = patch[0];
        seen.cell_width = u16(patch + 4);
        patch = cell + u16(patch + 8) + (u16(patch + 10) << 16);
    }
    pace_acknowledge(&bench->viewer.pace, seen.header.number, bench->now_us + 1);
    buffer_free(&message);
    return seen;
}

static void settle(struct bench *bench)
{
    for (int round = 0; !serve(bench, 100).header.exact; round++)
        assert_true(round < 1000);
}

static int set_up(void **state)
{
    struct bench *bench = *state = memory_new(1, sizeof *bench);
    bench->now_us = US_PER_S;
    bench->feed = feed_create(1, WIDTH, HEIGHT, false);
    bench->writer = jpeg_writer_create();
    viewer_init(&bench->viewer, 1, bench->now_us);
    viewer_watch(&bench->viewer, bench->feed);
    show(bench);
    settle(bench);
    return 0;
}

static int tear_down(void **state)
{
    struct bench *bench = *state;
    viewer_watch(&bench->viewer, NULL);
    jpeg_writer_destroy(bench->writer);
    feed_destroy(bench->feed);
    free(bench);
    return 0;
}

static void a_change_goes_as_jpeg_then_exactly_and_then_nothing_is_due(void **state)
{
    struct bench *bench = *state;
    paint(bench, 13, 100);
    show(bench);
    struct seen moving = serve(bench, 40);
    assert_true(moving.tile_count == 1 && moving.codec_of[13] == CODEC_JPEG && !moving.header.exact);
    assert_int_equal(serve(bench, 40).header.number, 0);
    assert_int_equal(serve(bench, 400).codec_of[13], CODEC_PNG);
    assert_true(serve(bench, 40).header.exact);
    assert_int_equal(serve(bench, 40).header.number, 0);
    assert_true(bench->viewer.due_us == CLOCK_NEVER);
}

static void on_a_thin_link_ones_own_stroke_goes_first_and_then_the_most_wrong(void **state)
{
    struct bench *bench = *state;
    pace_cap(&bench->viewer.pace, 64);
    for (int tile = 0; tile < TILES; tile++)
        paint(bench, tile, tile == 25 ? 250 : tile == 31 ? 5 : 60);
    show(bench);
    viewer_take_mark(&bench->viewer, &(struct frame_mark){1, 9, {1, 3, 2, 4}});
    struct seen first = serve(bench, 1000), second = serve(bench, 1000);
    assert_int_equal(first.header.shown, 9);
    assert_true(first.codec_of[31] && first.tile_count < TILES / 2);
    assert_true(first.codec_of[25] || second.codec_of[25]);
    settle(bench);
}

static void waves_go_as_one_whole_tick(void **state)
{
    struct bench *bench = *state;
    bench->feed->moves_everywhere = true;
    paint(bench, 3, 100);
    show(bench);
    struct seen seen = serve(bench, 40);
    assert_true(seen.tile_count == 1 && seen.cell_width == WIDTH);
    settle(bench);
}

static void decode(const struct buffer *file, int side, int count, uint32_t *pixels)
{
    tjhandle decoder = tjInitDecompress();
    assert_int_equal(tjDecompress2(decoder, file->bytes, file->size, (uint8_t *)pixels, side, 0, side * count,
                                   TJPF_RGBX, TJFLAG_STOPONWARNING),
                     0);
    tjDestroy(decoder);
}

static void a_stack_decodes_to_the_pixels_of_its_parts(void **state)
{
    struct bench *bench = *state;
    for (int tile = 0; tile < TILES; tile++)
        paint(bench, tile, 200);
    show(bench);
    for (int grade = GRADE_PLAIN; grade < GRADE_COUNT; grade++) {
        const struct buffer *parts[TILES];
        for (int tile = 0; tile < TILES; tile++)
            parts[tile] = feed_encode_tile(bench->feed, bench->writer, tile, grade);
        struct buffer stack = {0};
        jpeg_stack(parts, TILES, &stack);
        int side = PICTURE_TILE >> (grade - GRADE_PLAIN);
        uint32_t *stacked = bench->pixels[0], alone[PICTURE_TILE * PICTURE_TILE];
        decode(&stack, side, TILES, stacked);
        for (int tile = 0; tile < TILES; tile++) {
            decode(parts[tile], side, 1, alone);
            assert_memory_equal(stacked + tile * side * side, alone, sizeof *alone * side * side);
        }
        buffer_free(&stack);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_change_goes_as_jpeg_then_exactly_and_then_nothing_is_due),
        TEST(on_a_thin_link_ones_own_stroke_goes_first_and_then_the_most_wrong),
        TEST(waves_go_as_one_whole_tick),
        TEST(a_stack_decodes_to_the_pixels_of_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
