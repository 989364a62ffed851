// Viewers of a made-up sheet, behind simulated links, whose updates are decoded as a browser would.
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "stream/reference_decoder.h"
#include "stream/update.h"
#include "stream/viewer.h"
#include "unit/simulated_link.h"

enum { WIDTH = 500, HEIGHT = 250, TILES = 8 * 4, MAX_WATCHERS = 20, FRAME_MS = 33 };

struct watcher {
    struct viewer viewer;
    struct link link;
    struct reference_decoder *decoder;
    struct update_header last;
    int updates, whole_frames, files;
};

struct world {
    uint32_t pixels[HEIGHT][WIDTH];
    struct feed *feed;
    struct jpeg_writer *writer;
    struct watcher watchers[MAX_WATCHERS];
    int watcher_count;
    int64_t now_us;
    uint32_t random;
};

static int draw_number(struct world *world, int limit)
{
    world->random = world->random * 1664525 + 1013904223;
    return (int)(world->random >> 8) % limit;
}

static struct picture picture_of(const struct world *world)
{
    return (struct picture){world->pixels[0], WIDTH, HEIGHT, WIDTH};
}

static void show(struct world *world)
{
    struct frame *frame = frame_create(TILES, 1);
    memset(frame->shaded, 1, TILES);
    frame_copy_pixels(frame, picture_of(world));
    feed_take_frame(world->feed, frame, world->now_us);
    frame_destroy(frame);
    for (int i = 0; i < world->watcher_count; i++)
        viewer_take_frame(&world->watchers[i].viewer);
}

// A square of one colour, with the grain of paper.
static void paint(struct world *world, int left, int top, int side, uint32_t colour, int grain)
{
    for (int y = top; y < top + side && y < HEIGHT; y++)
        for (int x = left; x < left + side && x < WIDTH; x++)
            world->pixels[y][x] = colour + draw_number(world, grain) * 0x010101;
}

static void scribble(struct world *world)
{
    for (int i = 0; i < 12; i++)
        paint(world, draw_number(world, WIDTH), draw_number(world, HEIGHT), 25,
              draw_number(world, 1 << 24) & 0xbfbfbf, 24);
}

static void ripple(struct world *world)
{
    double phase = (double)world->now_us / (50 * US_PER_MS);
    for (int x = 0; x < WIDTH; x++) {
        uint32_t level = (uint32_t)(128 + 100 * sin(x / 6.0 - phase));
        for (int y = 0; y < HEIGHT; y++)
            world->pixels[y][(x + y) % WIDTH] = level * 0x010101;
    }
}

static struct watcher *join(struct world *world, double kbit_per_s)
{
    struct watcher *watcher = &world->watchers[world->watcher_count++];
    *watcher =
        (struct watcher){.link.kbit_per_s = kbit_per_s, .decoder = reference_decoder_create(WIDTH, HEIGHT)};
    viewer_init(&watcher->viewer, world->watcher_count, world->now_us);
    viewer_watch(&watcher->viewer, world->feed);
    return watcher;
}

static void serve(struct world *world, struct watcher *watcher)
{
    struct viewer *viewer = &watcher->viewer;
    struct buffer message = {0};
    link_acknowledge(&watcher->link, &viewer->pace, world->now_us);
    if (viewer_due_us(viewer) > world->now_us)
        return;
    if (!viewer_serve(viewer, world->writer, world->now_us, &message)) {
        assert_true(viewer_due_us(viewer) > world->now_us); // or the streamer would spin
        return;
    }
    link_carry(&watcher->link, &viewer->pace, message.size, world->now_us);
    assert_true(reference_decoder_draw(watcher->decoder, message.bytes, message.size));
    update_read_header(message.bytes, message.size, &watcher->last);
    watcher->updates++;
    size_t at = UPDATE_HEADER_BYTES;
    for (struct update_patch patch; update_read_patch(message.bytes, message.size, &at, &patch);) {
        watcher->files += patch.cell_count > 0;
        watcher->whole_frames += patch.cell_width == WIDTH;
    }
    buffer_free(&message);
}

// `change`, unless NULL, makes a new frame thirty times a second.
static void run(struct world *world, int duration_ms, void (*change)(struct world *world))
{
    for (int ms = 0; ms < duration_ms; ms++, world->now_us += US_PER_MS) {
        if (change && ms % FRAME_MS == 0) {
            change(world);
            show(world);
        }
        for (int i = 0; i < world->watcher_count; i++)
            serve(world, &world->watchers[i]);
    }
}

static void reset_figures(struct world *world)
{
    for (struct watcher *watcher = world->watchers; watcher < world->watchers + world->watcher_count;
         watcher++) {
        watcher->link.carried_kbit = 0;
        watcher->link.longest_wait_us = 0;
        watcher->updates = watcher->whole_frames = watcher->files = 0;
    }
    world->feed->encoded_pixels = 0;
}

static double psnr_db_within(const struct world *world, const struct watcher *watcher, int x, int y, int side)
{
    return picture_psnr_db(
        picture_mse(picture_crop(picture_of(world), x, y, side, side),
                    picture_crop(reference_decoder_picture(watcher->decoder), x, y, side, side)));
}

static double psnr_db(const struct world *world, const struct watcher *watcher)
{
    return picture_psnr_db(picture_mse(picture_of(world), reference_decoder_picture(watcher->decoder)));
}

static void assert_becomes_exact(struct world *world, const struct watcher *watcher)
{
    run(world, 30000, NULL);
    assert_true(watcher->last.exact);
    assert_true(picture_mse(picture_of(world), reference_decoder_picture(watcher->decoder)) == 0);
    assert_true(viewer_due_us(&watcher->viewer) == CLOCK_NEVER);
}

static struct world *make_world(bool waves)
{
    struct world *world = memory_new(1, sizeof *world);
    world->now_us = US_PER_S;
    world->feed = feed_create(1, WIDTH, HEIGHT, waves);
    world->writer = jpeg_writer_create();
    paint(world, 0, 0, WIDTH, 0xe0e8f0, 4);
    show(world);
    return world;
}

static int set_up_ink(void **state)
{
    *state = make_world(false);
    return 0;
}

static int set_up_waves(void **state)
{
    *state = make_world(true);
    return 0;
}

static int tear_down(void **state)
{
    struct world *world = *state;
    for (int i = 0; i < world->watcher_count; i++) {
        viewer_watch(&world->watchers[i].viewer, NULL);
        reference_decoder_destroy(world->watchers[i].decoder);
    }
    jpeg_writer_destroy(world->writer);
    feed_destroy(world->feed);
    free(world);
    return 0;
}

static void a_small_change_costs_few_bytes_and_at_rest_becomes_exact(void **state)
{
    struct world *world = *state;
    struct watcher *watcher = join(world, 2000);
    assert_becomes_exact(world, watcher);
    assert_in_range(watcher->files, 1, TILES / 2);
    reset_figures(world);
    paint(world, 100, 100, 8, 0, 1);
    show(world);
    run(world, 100, NULL);
    assert_true(psnr_db_within(world, watcher, 96, 96, 16) > 35 && !watcher->last.exact);
    assert_true(watcher->link.carried_kbit < 3);
    assert_becomes_exact(world, watcher);
}

static void dry_a_little(struct world *world)
{
    int phase = (int)(world->now_us / (FRAME_MS * US_PER_MS) % 30);
    for (int at = phase; at < WIDTH * HEIGHT; at += 30)
        world->pixels[at / WIDTH][at % WIDTH] -= 0x010101;
}

static void a_change_too_slow_to_see_in_any_frame_is_still_followed(void **state)
{
    struct world *world = *state;
    struct watcher *watcher = join(world, 2000);
    run(world, 300 * FRAME_MS, dry_a_little); // by ten levels in all
    assert_true(psnr_db(world, watcher) > 40);
}

static void on_a_thin_link_ones_own_stroke_goes_first_and_then_the_most_wrong(void **state)
{
    struct world *world = *state;
    struct watcher *watcher = join(world, 2000);
    assert_becomes_exact(world, watcher);
    viewer_ration(&watcher->viewer, 64);
    paint(world, 0, 0, WIDTH, 0x909090, 4);
    paint(world, 448, 192, 32, 0xb0b0b0, 4);
    paint(world, 320, 128, 32, 0, 4);
    show(world);
    viewer_take_mark(&watcher->viewer, &(struct frame_stroke){1, 9, {7, 3, 8, 4}});
    run(world, 1, NULL);
    assert_int_equal(watcher->last.shown, 9);
    assert_true(psnr_db_within(world, watcher, 448, 192, 32) > 30);
    assert_true(psnr_db_within(world, watcher, 320, 128, 32) > 30);
    assert_true(psnr_db(world, watcher) < 15);
}

static void a_slow_link_or_tablet_gets_a_coarser_picture_and_never_a_later_one(void **state)
{
    struct world *world = *state;
    struct watcher *thin = join(world, 500), *usual = join(world, 2000), *wide = join(world, 20000);
    struct watcher *slow_tablet = join(world, 20000);
    slow_tablet->link.decode_us = 70 * US_PER_MS;
    run(world, 2000, scribble);
    reset_figures(world);
    run(world, 90 * FRAME_MS, scribble);
    run(world, 100, NULL);
    assert_true(psnr_db(world, thin) + 2 < psnr_db(world, usual));
    assert_true(psnr_db(world, usual) + 2 < psnr_db(world, wide));
    assert_true(psnr_db(world, slow_tablet) < psnr_db(world, wide));
    for (int i = 0; i < world->watcher_count; i++)
        assert_in_range(world->watchers[i].link.longest_wait_us, 0, 350 * US_PER_MS);
    assert_becomes_exact(world, thin);
}

static void a_ration_holds_even_for_one_who_paints(void **state)
{
    struct world *world = *state;
    struct watcher *watcher = join(world, 20000);
    viewer_ration(&watcher->viewer, 300);
    for (uint32_t event = 1; event <= 150; event++) {
        viewer_take_mark(&watcher->viewer, &(struct frame_stroke){1, event, {0, 0, 4, 4}});
        run(world, FRAME_MS, scribble);
    }
    assert_in_range(watcher->link.carried_kbit / 5, 270, 315);
}

static uint64_t count_encoding(struct world *world, int watchers, void (*change)(struct world *world))
{
    while (world->watcher_count < watchers) {
        viewer_ration(&join(world, 2000)->viewer, 500);
        run(world, 7, NULL); // so that they are out of step
    }
    run(world, 20 * FRAME_MS, change);
    reset_figures(world);
    run(world, 20 * FRAME_MS, change);
    return world->feed->encoded_pixels;
}

static void ten_times_the_viewers_cost_little_more_encoding(void **state)
{
    struct world *world = *state;
    void (*change)(struct world *) = world->feed->moves_everywhere ? ripple : scribble;
    uint64_t few = count_encoding(world, 2, change);
    assert_in_range(count_encoding(world, MAX_WATCHERS, change), 1, 2 * few);
}

static void waves_go_as_whole_frames_on_an_even_beat_and_at_rest_exactly(void **state)
{
    struct world *world = *state;
    struct watcher *pupil = join(world, 2000), *projector = join(world, 20000);
    viewer_ration(&pupil->viewer, 1750);
    projector->viewer.view.lavish = true;
    run(world, 60 * FRAME_MS, ripple);
    reset_figures(world);
    run(world, 60 * FRAME_MS, ripple);
    assert_int_equal(pupil->whole_frames, 30);
    assert_int_equal(pupil->files, 30);
    assert_int_equal(projector->whole_frames, 60);
    assert_true(psnr_db(world, projector) > 35);
    assert_becomes_exact(world, pupil);
}

// Noise at full contrast reaches the longest codes and the largest coefficients.
static void every_grade_decodes_with_the_noise_that_it_claims(void **state)
{
    struct world *world = *state;
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        world->pixels[at / WIDTH][at % WIDTH] =
            at % WIDTH < 16 ? 0x404040 + (draw_number(world, 1 << 24) & 0x7f7f7f)
                            : (at + at / WIDTH * (at / WIDTH / 64)) / 4 % 2 * 0xffffff;
    struct reference_decoder *decoder =
        reference_decoder_create(2 * MOSAIC_CELL, HEIGHT / MOSAIC_CELL * MOSAIC_CELL);
    for (int grade = 0; grade < MOSAIC_GRADES; grade++) {
        enum { COUNT = 2 * (HEIGHT / MOSAIC_CELL) };
        struct mosaic_cell cells[COUNT] = {0};
        const struct mosaic_cell *list[COUNT];
        struct update_cell places[COUNT];
        double claimed = 0;
        for (int i = 0; i < COUNT; i++) {
            places[i] = (struct update_cell){i % 2, i / 2};
            mosaic_encode(&cells[i], &world->pixels[i / 2 * MOSAIC_CELL][i % 2 * MOSAIC_CELL], WIDTH, grade);
            claimed += cells[i].noise / COUNT;
            list[i] = &cells[i];
        }
        struct buffer message = {0};
        struct update_patch patch = {CODEC_JPEG, MOSAIC_CELL, MOSAIC_CELL, COUNT, .cells = places};
        mosaic_write_tables(grade, &patch.image);
        mosaic_join(list, COUNT, &patch.image);
        update_begin(&message, (struct update_header){0});
        update_add_patch(&message, patch);
        assert_true(reference_decoder_draw(decoder, message.bytes, message.size));
        double error = picture_mse(reference_decoder_picture(decoder), picture_of(world));
        assert_true(error > 0.6 * claimed && error < 1.2 * claimed);
        for (int i = 0; i < COUNT; i++)
            mosaic_free(&cells[i]);
        buffer_free(&patch.image);
        buffer_free(&message);
    }
    reference_decoder_destroy(decoder);
}

#define INK(name) cmocka_unit_test_setup_teardown(name, set_up_ink, tear_down)
#define WAVES(name) cmocka_unit_test_setup_teardown(name, set_up_waves, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        INK(every_grade_decodes_with_the_noise_that_it_claims),
        INK(a_small_change_costs_few_bytes_and_at_rest_becomes_exact),
        INK(a_change_too_slow_to_see_in_any_frame_is_still_followed),
        INK(on_a_thin_link_ones_own_stroke_goes_first_and_then_the_most_wrong),
        INK(a_slow_link_or_tablet_gets_a_coarser_picture_and_never_a_later_one),
        INK(a_ration_holds_even_for_one_who_paints),
        INK(ten_times_the_viewers_cost_little_more_encoding),
        WAVES(ten_times_the_viewers_cost_little_more_encoding),
        WAVES(waves_go_as_whole_frames_on_an_even_beat_and_at_rest_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
