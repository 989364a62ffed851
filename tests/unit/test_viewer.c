// What viewers get as JPEG and PNG.
#include "unit/viewer_fixture.h"

#include "codec/jpeg_cells.h"
#include "stream/psnr.h"

static void a_small_change_costs_few_bytes_and_at_rest_becomes_exact(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join(fixture, 2000);
    assert_becomes_exact(fixture, client);
    assert_in_range(client->files, 1, TILES / 2);
    reset_counters(fixture);
    paint(fixture, 100, 100, 8, 0, 1);
    send_frame(fixture);
    run(fixture, 100, NULL);
    assert_true(psnr_db_within(fixture, client, 96, 96, 16) > 35 && !client->last.exact);
    assert_true(client->link.carried_kbit < 3);
    assert_becomes_exact(fixture, client);
}

static void a_new_view_does_not_resend_what_the_viewer_has(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join(fixture, 2000);
    assert_becomes_exact(fixture, client);
    reset_counters(fixture);
    viewer_set_view(&client->viewer, (struct view){.span = {1, 1, 5, 3}, .scale = 2});
    run(fixture, 1000, NULL);
    assert_int_equal(client->updates, 0);
}

static void dry_a_little(struct fixture *fixture)
{
    int phase = (int)(fixture->now_us / (FRAME_MS * US_PER_MS) % 30);
    for (int at = phase; at < WIDTH * HEIGHT; at += 30)
        fixture->pixels[at / WIDTH][at % WIDTH] -= 0x010101;
}

static void a_change_too_slow_to_see_in_any_frame_is_still_followed(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join(fixture, 2000);
    run(fixture, 300 * FRAME_MS, dry_a_little); // by ten levels in all
    assert_true(psnr_db(fixture, client) > 40);
}

static void on_a_slow_link_ones_own_stroke_goes_first_and_then_the_largest_errors(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join(fixture, 2000);
    assert_becomes_exact(fixture, client);
    viewer_set_rate_cap(&client->viewer, 64);
    paint(fixture, 0, 0, WIDTH, 0x909090, 4);
    paint(fixture, 448, 192, 32, 0xb0b0b0, 4);
    paint(fixture, 320, 128, 32, 0, 4);
    send_frame(fixture);
    viewer_take_stroke(&client->viewer, &(struct frame_stroke){1, 9, {7, 3, 8, 4}});
    run(fixture, 1, NULL);
    assert_int_equal(client->last.shown, 9);
    assert_true(psnr_db_within(fixture, client, 448, 192, 32) > 30);
    assert_true(psnr_db_within(fixture, client, 320, 128, 32) > 30);
    assert_true(psnr_db(fixture, client) < 15);
}

static void a_slow_link_or_tablet_gets_a_coarser_picture_and_never_a_later_one(void **state)
{
    struct fixture *fixture = *state;
    struct client *slow = join(fixture, 500), *usual = join(fixture, 2000), *fast = join(fixture, 20000);
    struct client *slow_tablet = join(fixture, 20000);
    slow_tablet->link.decode_us = 70 * US_PER_MS;
    run(fixture, 2000, scribble);
    reset_counters(fixture);
    run(fixture, 90 * FRAME_MS, scribble);
    run(fixture, 100, NULL);
    assert_true(psnr_db(fixture, slow) + 2 < psnr_db(fixture, usual));
    assert_true(psnr_db(fixture, usual) + 2 < psnr_db(fixture, fast));
    assert_true(psnr_db(fixture, slow_tablet) < psnr_db(fixture, fast));
    for (int i = 0; i < fixture->client_count; i++)
        assert_in_range(fixture->clients[i].link.longest_wait_us, 0, 350 * US_PER_MS);
    assert_becomes_exact(fixture, slow);
}

static void a_rate_cap_holds_even_for_one_who_paints(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join(fixture, 20000);
    viewer_set_rate_cap(&client->viewer, 300);
    for (uint32_t event = 1; event <= 150; event++) {
        viewer_take_stroke(&client->viewer, &(struct frame_stroke){1, event, {0, 0, 4, 4}});
        run(fixture, FRAME_MS, scribble);
    }
    assert_in_range(client->link.carried_kbit / 5, 270, 315);
}

static uint64_t count_encoding(struct fixture *fixture, int clients, void (*change)(struct fixture *fixture))
{
    while (fixture->client_count < clients) {
        viewer_set_rate_cap(&join(fixture, 2000)->viewer, 500);
        run(fixture, 7, NULL); // so that they are out of step
    }
    run(fixture, 20 * FRAME_MS, change);
    reset_counters(fixture);
    run(fixture, 20 * FRAME_MS, change);
    return fixture->feed->encoded_pixels;
}

static void ten_times_the_viewers_cost_little_more_encoding(void **state)
{
    struct fixture *fixture = *state;
    void (*change)(struct fixture *) = fixture->feed->traits->changes_everywhere ? ripple : scribble;
    uint64_t few = count_encoding(fixture, 2, change);
    assert_in_range(count_encoding(fixture, MAX_CLIENTS, change), 1, 2 * few);
}

static void waves_go_as_whole_frames_at_an_even_rate_and_at_rest_become_exact(void **state)
{
    struct fixture *fixture = *state;
    struct client *pupil = join(fixture, 2000), *projector = join(fixture, 20000);
    viewer_set_rate_cap(&pupil->viewer, 1750);
    projector->viewer.view.full_rate = true;
    run(fixture, 60 * FRAME_MS, ripple);
    reset_counters(fixture);
    run(fixture, 60 * FRAME_MS, ripple);
    assert_int_equal(pupil->whole_frames, 30);
    assert_int_equal(pupil->files, 30);
    assert_int_equal(projector->whole_frames, 60);
    assert_true(psnr_db(fixture, projector) > 35);
    assert_becomes_exact(fixture, pupil);
}

static void no_viewer_skips_frames_of_waves_that_are_already_four_ticks_apart(void **state)
{
    struct fixture *fixture = *state;
    struct client *pupil = join(fixture, 2000);
    viewer_set_rate_cap(&pupil->viewer, 1750);
    for (int frame = -20; frame < 20; frame++) {
        if (frame == 0)
            reset_counters(fixture);
        fixture->tick += 4;
        run(fixture, FRAME_MS, ripple);
        run(fixture, FRAME_MS, NULL);
    }
    assert_int_equal(pupil->whole_frames, 20);
}

// Noise at full contrast reaches the longest codes and the largest coefficients.
static void every_quality_decodes_with_the_error_that_it_claims(void **state)
{
    struct fixture *fixture = *state;
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        fixture->pixels[at / WIDTH][at % WIDTH] =
            at % WIDTH < 16 ? 0x404040 + (random_below(fixture, 1 << 24) & 0x7f7f7f)
                            : (at + at / WIDTH * (at / WIDTH / 64)) / 4 % 2 * 0xffffff;
    struct reference_decoder *decoder =
        reference_decoder_create(2 * JPEG_CELL_SIDE, HEIGHT / JPEG_CELL_SIDE * JPEG_CELL_SIDE);
    for (int quality = 0; quality < JPEG_CELL_QUALITIES; quality++) {
        enum { COUNT = 2 * (HEIGHT / JPEG_CELL_SIDE) };
        struct jpeg_cell cells[COUNT] = {0};
        const struct jpeg_cell *list[COUNT];
        struct update_cell places[COUNT];
        double claimed = 0;
        for (int i = 0; i < COUNT; i++) {
            places[i] = (struct update_cell){i % 2, i / 2};
            jpeg_cell_encode(&cells[i], &fixture->pixels[i / 2 * JPEG_CELL_SIDE][i % 2 * JPEG_CELL_SIDE],
                             WIDTH, quality);
            claimed += cells[i].mse / COUNT;
            list[i] = &cells[i];
        }
        struct buffer message = {0};
        struct update_patch patch = {UPDATE_CODEC_JPEG, JPEG_CELL_SIDE, JPEG_CELL_SIDE, COUNT,
                                     .cells = places};
        jpeg_cells_write_tables(quality, &patch.image);
        jpeg_cells_join(list, COUNT, &patch.image);
        update_begin(&message, (struct update_header){0});
        update_add_patch(&message, patch);
        assert_true(reference_decoder_draw(decoder, message.bytes, message.size));
        double error = picture_mse(reference_decoder_picture(decoder), picture_of(fixture));
        assert_true(error > 0.6 * claimed && error < 1.2 * claimed);
        for (int i = 0; i < COUNT; i++)
            jpeg_cell_free(&cells[i]);
        buffer_free(&patch.image);
        buffer_free(&message);
    }
    reference_decoder_destroy(decoder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INK(every_quality_decodes_with_the_error_that_it_claims),
        INK(a_small_change_costs_few_bytes_and_at_rest_becomes_exact),
        INK(a_new_view_does_not_resend_what_the_viewer_has),
        WAVES(a_new_view_does_not_resend_what_the_viewer_has),
        INK(a_change_too_slow_to_see_in_any_frame_is_still_followed),
        INK(on_a_slow_link_ones_own_stroke_goes_first_and_then_the_largest_errors),
        INK(a_slow_link_or_tablet_gets_a_coarser_picture_and_never_a_later_one),
        INK(a_rate_cap_holds_even_for_one_who_paints),
        INK(ten_times_the_viewers_cost_little_more_encoding),
        WAVES(ten_times_the_viewers_cost_little_more_encoding),
        WAVES(no_viewer_skips_frames_of_waves_that_are_already_four_ticks_apart),
        WAVES(waves_go_as_whole_frames_at_an_even_rate_and_at_rest_become_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
