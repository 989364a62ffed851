// What viewers get when they ask for video.
#include "unit/viewer_fixture.h"

static void set_video(struct client *client, bool plays_video)
{
    struct view view = client->viewer.view;
    view.plays_video = plays_video;
    viewer_set_view(&client->viewer, view);
}

static struct client *join_with_video(struct fixture *fixture, double kbit_per_s)
{
    struct client *client = join(fixture, kbit_per_s);
    set_video(client, true);
    return client;
}

// With grain that is new in every frame, so that a stream needs all of its bit rate.
static void grainy_ripple(struct fixture *fixture)
{
    ripple(fixture);
    for (int y = 0; y < HEIGHT / 2; y++)
        for (int x = 0; x < WIDTH / 2; x++)
            fixture->pixels[y][x] += random_below(fixture, 24) * 0x010101;
}

static void play(struct fixture *fixture, int frames)
{
    run(fixture, frames * FRAME_MS, grainy_ripple);
}

static void measure(struct fixture *fixture, int frames)
{
    reset_counters(fixture);
    play(fixture, frames);
}

static double kbit_per_s(const struct client *client, int frames)
{
    return client->link.carried_kbit * 1000 / (frames * FRAME_MS);
}

static void every_frame_is_encoded_once_within_the_rate_and_rest_becomes_exact(void **state)
{
    struct fixture *fixture = *state;
    struct client *first = join_with_video(fixture, 5000), *second = join_with_video(fixture, 2000);
    play(fixture, 45);
    measure(fixture, 30);
    assert_int_equal(first->video_frames, 30);
    assert_int_equal(second->video_frames, 30);
    assert_int_equal(fixture->feed->encoded_pixels, 30 * WIDTH * HEIGHT);
    assert_in_range(kbit_per_s(first, 30), 900, 1200);
    assert_true(psnr_db(fixture, first) > 33);
    assert_becomes_exact(fixture, first);
    assert_becomes_exact(fixture, second);
    assert_int_equal(fixture->video_budget.pixels, 4 * WIDTH * HEIGHT);
    measure(fixture, 10);
    assert_true(first->video_frames >= 7 && psnr_db(fixture, first) > 33);
}

static void a_late_joiner_has_a_picture_at_once_and_its_key_frame_blurs_nobody(void **state)
{
    struct fixture *fixture = *state;
    struct client *early = join_with_video(fixture, 5000);
    play(fixture, 45);
    double before = psnr_db(fixture, early);
    struct client *late = join_with_video(fixture, 5000);
    measure(fixture, 1);
    assert_true(late->whole_frames >= 1);
    for (int frame = 0; frame < 20; frame++) {
        play(fixture, 1);
        assert_true(psnr_db(fixture, early) > before - 1);
    }
    assert_int_equal(early->key_frames, 1);
    assert_true(psnr_db(fixture, late) == psnr_db(fixture, early));
}

static void a_slow_viewer_changes_stream_and_lowers_nobody_else(void **state)
{
    struct fixture *fixture = *state;
    struct client *good = join_with_video(fixture, 5000), *slow = join_with_video(fixture, 5000);
    play(fixture, 45);
    double before = psnr_db(fixture, good);
    slow->link.kbit_per_s = 450;
    measure(fixture, 120);
    assert_int_equal(good->video_frames, 120);
    assert_true(psnr_db(fixture, good) > before - 1);
    measure(fixture, 30);
    assert_true(slow->whole_frames >= 10 && psnr_db(fixture, slow) > 25);
    assert_in_range(slow->link.longest_wait_us, 0, 350 * US_PER_MS);
    slow->link.kbit_per_s = 5000;
    play(fixture, 90);
    assert_true(psnr_db(fixture, slow) == psnr_db(fixture, good));
}

static void a_cap_holds_and_picks_the_stream(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join_with_video(fixture, 5000);
    play(fixture, 15);
    viewer_set_rate_cap(&client->viewer, 1000);
    play(fixture, 45);
    measure(fixture, 30);
    assert_int_equal(client->video_frames, 30);
    assert_in_range(kbit_per_s(client, 30), 500, 1000);
    viewer_set_rate_cap(&client->viewer, 150);
    play(fixture, 15);
    measure(fixture, 30);
    assert_true(client->video_frames == 0 && client->whole_frames > 0);
    assert_in_range(kbit_per_s(client, 30), 50, 170);
}

static void without_time_or_a_player_a_viewer_gets_jpeg_and_the_stream_ends(void **state)
{
    struct fixture *fixture = *state;
    fixture->video_budget.pixels = WIDTH * HEIGHT;
    struct client *pupil = join_with_video(fixture, 5000), *capped = join_with_video(fixture, 5000);
    viewer_set_rate_cap(&capped->viewer, 900);
    play(fixture, 10);
    measure(fixture, 10);
    assert_true(pupil->video_frames == 10 && capped->video_frames == 0 && capped->whole_frames > 0);
    set_video(pupil, false);
    measure(fixture, 10);
    assert_true(pupil->video_frames == 0 && pupil->whole_frames > 0 && capped->video_frames > 0);
    set_video(capped, false);
    assert_int_equal(fixture->video_budget.pixels, WIDTH * HEIGHT);
}

static void frames_that_come_far_apart_stay_jpeg(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join_with_video(fixture, 5000);
    for (int frame = 0; frame < 5; frame++) {
        run(fixture, 400, NULL);
        play(fixture, 1);
    }
    assert_true(client->whole_frames >= 5 && client->video_frames == 0);
}

static void ink_is_never_video(void **state)
{
    struct fixture *fixture = *state;
    struct client *client = join_with_video(fixture, 5000);
    run(fixture, 10 * FRAME_MS, scribble);
    assert_true(client->files > 0 && client->video_frames == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAVES(every_frame_is_encoded_once_within_the_rate_and_rest_becomes_exact),
        WAVES(a_late_joiner_has_a_picture_at_once_and_its_key_frame_blurs_nobody),
        WAVES(a_slow_viewer_changes_stream_and_lowers_nobody_else),
        WAVES(a_cap_holds_and_picks_the_stream),
        WAVES(without_time_or_a_player_a_viewer_gets_jpeg_and_the_stream_ends),
        WAVES(frames_that_come_far_apart_stay_jpeg),
        INK(ink_is_never_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
