#include "unit/viewer_fixture.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "stream/psnr.h"

static const struct sheet_traits INK_TRAITS = {.encoder = SHEET_ENCODER_CELLS};
static const struct sheet_traits WAVE_TRAITS = {.encoder = SHEET_ENCODER_WHOLE_FRAME,
                                                .changes_everywhere = true};

int random_below(struct fixture *fixture, int limit)
{
    fixture->random = fixture->random * 1664525 + 1013904223;
    return (int)(fixture->random >> 8) % limit;
}

struct picture picture_of(const struct fixture *fixture)
{
    return (struct picture){fixture->pixels[0], WIDTH, HEIGHT, WIDTH};
}

void send_frame(struct fixture *fixture)
{
    struct frame *frame = frame_create(TILES, fixture->tick);
    memset(frame->shaded, 1, TILES);
    frame_copy_pixels(frame, picture_of(fixture));
    feed_take_part(fixture->feed, &(struct frame_reader){.frame = frame}, TILES, fixture->now_us);
    frame_destroy(frame);
    for (int i = 0; i < fixture->client_count; i++)
        viewer_take_frame(&fixture->clients[i].viewer);
}

void paint(struct fixture *fixture, int left, int top, int side, uint32_t colour, int grain)
{
    for (int y = top; y < top + side && y < HEIGHT; y++)
        for (int x = left; x < left + side && x < WIDTH; x++)
            fixture->pixels[y][x] = colour + random_below(fixture, grain) * 0x010101;
}

void scribble(struct fixture *fixture)
{
    for (int i = 0; i < 12; i++)
        paint(fixture, random_below(fixture, WIDTH), random_below(fixture, HEIGHT), 25,
              random_below(fixture, 1 << 24) & 0xbfbfbf, 24);
}

void ripple(struct fixture *fixture)
{
    double phase = (double)fixture->now_us / (50 * US_PER_MS);
    for (int x = 0; x < WIDTH; x++) {
        uint32_t level = (uint32_t)(128 + 100 * sin(x / 6.0 - phase));
        for (int y = 0; y < HEIGHT; y++)
            fixture->pixels[y][(x + y) % WIDTH] = level * 0x010101;
    }
}

struct client *join(struct fixture *fixture, double kbit_per_s)
{
    struct client *client = &fixture->clients[fixture->client_count++];
    *client =
        (struct client){.link.kbit_per_s = kbit_per_s, .decoder = reference_decoder_create(WIDTH, HEIGHT)};
    viewer_init(&client->viewer, fixture->client_count, &fixture->video_budget, fixture->now_us);
    viewer_watch(&client->viewer, fixture->feed);
    return client;
}

static void serve(struct fixture *fixture, struct client *client)
{
    struct viewer *viewer = &client->viewer;
    struct buffer message = {0};
    link_acknowledge(&client->link, &viewer->rate, fixture->now_us);
    if (viewer_due_us(viewer) > fixture->now_us)
        return;
    if (!viewer_write_update(viewer, fixture->now_us, &message)) {
        assert_true(viewer_due_us(viewer) > fixture->now_us); // or the streamer would spin
        return;
    }
    link_carry(&client->link, &viewer->rate, message.size, fixture->now_us);
    assert_true(reference_decoder_draw(client->decoder, message.bytes, message.size));
    update_read_header(message.bytes, message.size, &client->last);
    client->updates++;
    size_t at = UPDATE_HEADER_BYTES;
    for (struct update_patch patch; update_read_patch(message.bytes, message.size, &at, &patch);) {
        client->files += patch.cell_count > 0;
        client->whole_frames += patch.cell_width == WIDTH;
        client->video_frames += patch.codec == UPDATE_CODEC_H264;
        client->key_frames +=
            patch.codec == UPDATE_CODEC_H264 && memcmp(patch.image.bytes + 4, "ftyp", 4) == 0;
    }
    buffer_free(&message);
}

void run(struct fixture *fixture, int duration_ms, void (*change)(struct fixture *fixture))
{
    for (int ms = 0; ms < duration_ms; ms++, fixture->now_us += US_PER_MS) {
        if (change && ms % FRAME_MS == 0) {
            change(fixture);
            send_frame(fixture);
        }
        for (int i = 0; i < fixture->client_count; i++)
            serve(fixture, &fixture->clients[i]);
    }
}

void reset_counters(struct fixture *fixture)
{
    for (struct client *client = fixture->clients; client < fixture->clients + fixture->client_count;
         client++) {
        client->link.carried_kbit = 0;
        client->link.longest_wait_us = 0;
        client->updates = client->whole_frames = client->video_frames = client->key_frames = client->files =
            0;
    }
    fixture->feed->encoded_pixels = 0;
}

double psnr_db_within(const struct fixture *fixture, const struct client *client, int x, int y, int side)
{
    return picture_psnr_db(
        picture_mse(picture_crop(picture_of(fixture), x, y, side, side),
                    picture_crop(reference_decoder_picture(client->decoder), x, y, side, side)));
}

double psnr_db(const struct fixture *fixture, const struct client *client)
{
    return picture_psnr_db(picture_mse(picture_of(fixture), reference_decoder_picture(client->decoder)));
}

void assert_becomes_exact(struct fixture *fixture, const struct client *client)
{
    run(fixture, 30000, NULL);
    assert_true(client->last.exact);
    assert_true(picture_mse(picture_of(fixture), reference_decoder_picture(client->decoder)) == 0);
    assert_true(viewer_due_us(&client->viewer) == CLOCK_NEVER);
}

static struct fixture *make_fixture(const struct sheet_traits *traits)
{
    struct fixture *fixture = memory_new(1, sizeof *fixture);
    fixture->now_us = US_PER_S;
    fixture->video_budget.pixels = 4 * WIDTH * HEIGHT;
    fixture->feed = feed_create(1, WIDTH, HEIGHT, traits);
    paint(fixture, 0, 0, WIDTH, 0xe0e8f0, 4);
    send_frame(fixture);
    return fixture;
}

int set_up_ink(void **state)
{
    *state = make_fixture(&INK_TRAITS);
    return 0;
}

int set_up_waves(void **state)
{
    *state = make_fixture(&WAVE_TRAITS);
    return 0;
}

int tear_down(void **state)
{
    struct fixture *fixture = *state;
    for (int i = 0; i < fixture->client_count; i++) {
        viewer_watch(&fixture->clients[i].viewer, NULL);
        reference_decoder_destroy(fixture->clients[i].decoder);
    }
    feed_destroy(fixture->feed);
    free(fixture);
    return 0;
}
