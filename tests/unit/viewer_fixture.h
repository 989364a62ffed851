// Viewers of a made-up sheet, behind simulated links, whose updates are decoded as a browser would.
#pragma once

#include "support/test.h"

#include "stream/encoders/video_stream.h"
#include "stream/reference_decoder.h"
#include "stream/update.h"
#include "stream/viewer.h"
#include "unit/simulated_link.h"

enum { WIDTH = 500, HEIGHT = 250, TILES = 8 * 4, MAX_CLIENTS = 20, FRAME_MS = 33 };

struct client {
    struct viewer viewer;
    struct simulated_link link;
    struct reference_decoder *decoder;
    struct update_header last;
    int updates, whole_frames, video_frames, key_frames, files;
};

struct fixture {
    uint32_t pixels[HEIGHT][WIDTH];
    struct feed *feed;
    struct client clients[MAX_CLIENTS];
    int client_count;
    struct video_budget video_budget;
    int64_t now_us;
    uint32_t random, tick;
};

int random_below(struct fixture *fixture, int limit);
struct picture picture_of(const struct fixture *fixture);
void send_frame(struct fixture *fixture);
// A square of one colour, with the grain of paper.
void paint(struct fixture *fixture, int left, int top, int side, uint32_t colour, int grain);
void scribble(struct fixture *fixture);
void ripple(struct fixture *fixture);
struct client *join(struct fixture *fixture, double kbit_per_s);
// `change`, unless NULL, makes a new frame thirty times a second.
void run(struct fixture *fixture, int duration_ms, void (*change)(struct fixture *fixture));
void reset_counters(struct fixture *fixture);
double psnr_db_within(const struct fixture *fixture, const struct client *client, int x, int y, int side);
double psnr_db(const struct fixture *fixture, const struct client *client);
void assert_becomes_exact(struct fixture *fixture, const struct client *client);
int set_up_ink(void **state);
int set_up_waves(void **state);
int tear_down(void **state);

#define INK(name) cmocka_unit_test_setup_teardown(name, set_up_ink, tear_down)
#define WAVES(name) cmocka_unit_test_setup_teardown(name, set_up_waves, tear_down)
