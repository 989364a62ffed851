#include "features/demo/demo.h"

#include <assert.h>
#include <stdlib.h>

#include "base/asset.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "room/input.h"
#include "room/rights.h"
#include "room/send.h"
#include "room/sheet_clock.h"
#include "sheet/playback.h"

enum { DEMO_PERSON = 0 }; // nobody's id

extern const struct asset DEMO_LOGS[];

struct demo {
    struct event_source source; // first, so that it leads back here
    struct playback playback;
    struct sheet_spec spec;
    struct hand *hand;
    uint32_t first_tick;
    struct event next;
    bool finished;
};

static struct demo *open_log(void)
{
    struct demo *demo = memory_new(1, sizeof *demo);
    struct error error;
    demo->playback.reader.file = fmemopen((char *)DEMO_LOGS->bytes, DEMO_LOGS->size, "r");
    bool readable = demo->playback.reader.file && playback_read_spec(&demo->playback, &demo->spec, &error);
    assert(readable);
    return demo;
}

static void destroy(struct event_source *source)
{
    struct demo *demo = (struct demo *)source;
    fclose(demo->playback.reader.file);
    free(demo);
}

struct sheet_spec demo_read_spec(void)
{
    struct demo *demo = open_log();
    struct sheet_spec spec = demo->spec;
    destroy(&demo->source);
    return spec;
}

static void read_ahead(struct demo *demo)
{
    struct error error;
    enum log_item item =
        log_read_event(&demo->playback.reader, demo->spec.kind->grammar, &demo->next, &error);
    assert(item != LOG_INVALID);
    demo->finished = item != LOG_EVENT;
}

static void play(struct room *room, struct live_sheet *live)
{
    struct demo *demo = (struct demo *)live->event_source;
    if (live->unavailable_reason)
        return;
    struct error error; // on a crowded sheet it may lose a stroke
    for (; !demo->finished && demo->next.tick <= live->sheet->tick - demo->first_tick; read_ahead(demo))
        input_apply(room, live, demo->hand, &demo->next, &error);
    if (demo->finished)
        demo_stop(room, live);
}

static void start(struct room *room, struct live_sheet *live)
{
    char key[HAND_KEY_SIZE];
    snprintf(key, sizeof key, "demo on sheet %u", live->record.id);
    sheet_clock_wake(live, clock_now_us());
    struct demo *demo = open_log();
    demo->source = (struct event_source){play, destroy};
    live->event_source = &demo->source;
    demo->hand = room_find_or_add_hand(room, DEMO_PERSON, key);
    demo->first_tick = live->sheet->tick;
    read_ahead(demo);
    live->status_changed = true;
}

void demo_stop(struct room *room, struct live_sheet *live)
{
    struct demo *demo = (struct demo *)live->event_source;
    if (!demo)
        return;
    input_end_stroke(room, demo->hand);
    destroy(&demo->source);
    live->event_source = NULL;
    live->status_changed = true;
}

static bool has_host(const struct room *room)
{
    const struct session *session = room->sessions;
    while (session && session->person->record.role != ROLE_HOST)
        session = session->next;
    return session;
}

// The sample covers a sheet in nobody's name, and Freeze does not stop it. So while a host is there, only
// hosts may use it.
static void handle_demo(struct session *session, const struct client_message *message)
{
    enum block_reason block_reason = rights_block_reason(session->room, session->person, session->live);
    if (block_reason != NOT_BLOCKED)
        send_refusal(session, "barrier", SENTENCE_OF(rights_explain(block_reason, session->live)), 0);
    else if (session->person->record.role != ROLE_HOST && has_host(session->room))
        send_refusal(session, "role", SENTENCE(ROLE_NEEDED, "host"), 0);
    else if (!message_integer(message, "play"))
        demo_stop(session->room, session->live);
    else if (room_offers_demo(session->room, session->live))
        start(session->room, session->live);
    else if (!session->live->event_source)
        send_refusal(session, "sheet", SENTENCE(DEMO_NEEDS_FRESH_SHEET), 0);
}

const struct message_def DEMO_MESSAGES[] = {
    {"demo", ROLE_PAINTER, handle_demo, .keys = {{"play", EVENT_FLAG, .required = true}},
     .needs = NEEDS_OPEN_SHEET},
    {0},
};
