#include "net/websocket.h"

#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "event/json.h"
#include "net/request_checks.h"
#include "net/wire.h"

static const struct rate MESSAGES = {.burst = 4000, .gap_us = US_PER_MS};
static const struct rate COMPLAINTS = {.burst = 100, .gap_us = US_PER_S}; // or a client could fill the disk
enum { HELLO_S = 10, CLOSE_S = 5 };
enum { MAX_WAITING_BYTES = 8 << 20 }; // pacing keeps a client that reads far below this
enum { UNSENT_BYTES = 64 << 10 };     // in the kernel, which would otherwise take megabytes
enum { MAX_REASON_BYTES = 123 };      // of a close frame
static const int64_t LULL_US = 100 * US_PER_MS, MAX_LINGER_US = 3 * US_PER_S;
static const int64_t PAUSE_US = 50 * US_PER_MS, NOTICE_GAP_US = 500 * US_PER_MS;

// A refusal here reaches a page with no reason, so whatever can be explained is accepted and then closed.
int socket_check_handshake(struct link *link, struct lws *wsi)
{
    char path[128];
    const char *rest =
        lws_hdr_copy(wsi, path, sizeof path, WSI_TOKEN_GET_URI) > 0 ? gate_take_room(link, path) : NULL;
    if (!rest || strcmp(rest, "/ws") != 0)
        return -1;
    link->address_bucket = gate_visitor(wsi);
    link->refusal = gate_check_origin(wsi);
    if (!link->refusal)
        link->refusal = gate_find_room(link, wsi);
    return 0;
}

static void refusal_socket(struct link *link, enum refusal refusal)
{
    socket_close(link, REFUSALS[refusal].code, REFUSALS[refusal].reason);
}

// One that is refused is never registered, so it takes nobody's place while it closes.
int socket_begin(struct link *link, struct lws *wsi)
{
    link->wsi = wsi;
    link->is_socket = true;
    link->backlog = backlog_create();
    link->opened_us = clock_now_us();
    if (!link->refusal)
        link->refusal = link_register(link);
    if (link->refusal)
        refusal_socket(link, link->refusal);
    setsockopt(lws_get_socket_fd(wsi), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    lws_set_timer_usecs(wsi, HELLO_S * US_PER_S);
    return 0;
}

static void set_paused(struct link *link, bool paused)
{
    if (link->paused == paused)
        return;
    link->paused = paused;
    int change = paused ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE;
    lws_rx_flow_control(link->wsi, change | LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
}

static void say_goodbye(struct link *link)
{
    if (link->greeted)
        link_submit(link, (struct client_message){.type = MESSAGE_DISCONNECT}, 0);
    link->greeted = false;
}

// The reason for CLOSE_MALFORMED quotes the client, and so may hold a secret.
static void complain(struct network *network, const struct out_message *close)
{
    if (close->code == CLOSE_STOPPING || close->code == CLOSE_REPLACED || close->code == CLOSE_THROTTLED ||
        !rate_limiter_take(&network->complaints, COMPLAINTS, clock_now_us()))
        return;
    if (close->code == CLOSE_MALFORMED)
        log_warning("connection.refused", "%d it broke the protocol, and was told how", close->code);
    else
        log_warning("connection.refused", "%d %.*s", close->code, (int)close->body.size,
                    (const char *)close->body.bytes);
}

static void begin_closing(struct link *link, struct out_message outgoing)
{
    struct buffer *reason = &outgoing.body;
    if (reason->size > MAX_REASON_BYTES)
        for (reason->size = MAX_REASON_BYTES; (reason->bytes[reason->size] & 0xc0) == 0x80;)
            reason->size--;
    complain(network_of(link->wsi), &outgoing);
    link->closing = outgoing;
    link->closing_us = clock_now_us();
    say_goodbye(link);
    set_paused(link, false);
    lws_set_timeout(link->wsi, PENDING_TIMEOUT_USER_OK, CLOSE_S); // in case it never reads
    lws_callback_on_writable(link->wsi);
}

void socket_close(struct link *link, int code, const char *reason)
{
    if (link->closing.code)
        return;
    struct out_message outgoing = {.type = OUT_CLOSE, .code = code};
    buffer_append_text(&outgoing.body, reason);
    begin_closing(link, outgoing);
}

static struct letter *find_newest_text(const struct link *link, int topic)
{
    struct letter *letter = link->first;
    while (letter && (letter->outgoing.type != OUT_NEWEST_TEXT || letter->outgoing.code != topic))
        letter = letter->next;
    return letter;
}

static void enqueue(struct link *link, struct out_message outgoing)
{
    struct letter *letter = outgoing.type == OUT_NEWEST_TEXT ? find_newest_text(link, outgoing.code) : NULL;
    if (!letter) {
        letter = memory_new(1, sizeof *letter);
        *(link->first ? &link->last->next : &link->first) = letter;
        link->last = letter;
    }
    link->waiting_bytes += outgoing.body.size - letter->outgoing.body.size;
    buffer_free(&letter->outgoing.body);
    letter->outgoing = outgoing;
    lws_callback_on_writable(link->wsi);
}

void socket_post(struct link *link, struct out_message outgoing)
{
    if (link->waiting_bytes > MAX_WAITING_BYTES)
        socket_close(link, CLOSE_OVERLOADED, "this client is not reading what it is sent");
    if (link->closing.code)
        buffer_free(&outgoing.body);
    else if (outgoing.type == OUT_CLOSE)
        begin_closing(link, outgoing);
    else
        enqueue(link, outgoing);
}

// Closing under a stream of incoming bytes resets the connection, and the reason is lost: wait for a lull.
static int finish_closing(struct link *link)
{
    int64_t now_us = clock_now_us();
    bool at_fault = link->closing.code == CLOSE_OVERLOADED || link->closing.code == CLOSE_TOO_LARGE;
    if (at_fault && now_us - link->heard_us < LULL_US && now_us - link->closing_us < MAX_LINGER_US) {
        lws_set_timer_usecs(link->wsi, LULL_US);
        return 0;
    }
    lws_close_reason(link->wsi, link->closing.code, link->closing.body.bytes, link->closing.body.size);
    return -1;
}

// One write a request: a second could corrupt the stream.
int socket_write(struct link *link)
{
    struct letter *letter = link->first;
    if (!letter)
        return link->closing.code ? finish_closing(link) : 0;
    link->first = letter->next;
    link->waiting_bytes -= letter->outgoing.body.size;
    bool alive = link_write(link->wsi, letter->outgoing.body.bytes, letter->outgoing.body.size,
                            letter->outgoing.type == OUT_BINARY ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    buffer_free(&letter->outgoing.body);
    free(letter);
    if (link->first || link->closing.code)
        lws_callback_on_writable(link->wsi);
    return alive ? 0 : -1;
}

static void answer_ping(struct link *link, const json_t *ping)
{
    json_t *at = json_object_get(ping, "at");
    json_t *pong = json_pack("{ss sO*}", "type", "pong", "at", json_is_number(at) ? at : NULL);
    struct out_message outgoing = {.type = OUT_TEXT};
    json_print(pong, &outgoing.body);
    json_decref(pong);
    socket_post(link, outgoing);
}

static void take_message(struct link *link, const char *text, size_t size)
{
    struct client_message message;
    struct error error;
    int code = wire_decode(text, size, &message, &error);
    if (code != 0) {
        socket_close(link, code, error.text);
    } else if (message.type == MESSAGE_PING) {
        answer_ping(link, message.json);
        json_decref(message.json);
    } else if (link->greeted == (message.type == MESSAGE_HELLO)) {
        socket_close(link, CLOSE_MALFORMED, "a connection says \"hello\" first, and once");
        json_decref(message.json);
    } else {
        enum refusal refusal = link_submit(link, message, size);
        if (refusal)
            refusal_socket(link, refusal);
        else
            link->greeted = true;
    }
}

// A paused connection's pings go unread, so each side is given another sign of life.
static void keep_alive(struct link *link, int64_t now_us)
{
    link->notice_us = now_us + NOTICE_GAP_US;
    lws_validity_confirmed(link->wsi);
    struct out_message outgoing = {.type = OUT_NEWEST_TEXT, .code = TOPIC_PAUSED};
    buffer_append_text(&outgoing.body, "{\"type\":\"paused\"}");
    socket_post(link, outgoing);
}

// Reads the connection only while there is room for what it sends. TCP holds the rest back.
static void pace(struct link *link, int64_t now_us)
{
    set_paused(link, backlog_is_full(link->backlog) ||
                         rate_limiter_wait_us(link->messages, MESSAGES, now_us) > 0 ||
                         hub_is_crowded(network_of(link->wsi)->hub));
    if (!link->paused)
        return;
    // All on one beat: libwebsockets spins through the last millisecond before each timer.
    lws_set_timer_usecs(link->wsi, PAUSE_US - now_us % PAUSE_US);
    if (now_us >= link->notice_us)
        keep_alive(link, now_us);
}

void socket_receive(struct link *link, const void *fragment, size_t size)
{
    link->heard_us = clock_now_us();
    if (link->closing.code)
        return;
    if (link->incoming.size + size + lws_remaining_packet_payload(link->wsi) > WIRE_MAX_MESSAGE_BYTES) {
        socket_close(link, CLOSE_TOO_LARGE, "a message may have up to 65536 bytes");
        return;
    }
    if (lws_frame_is_binary(link->wsi)) {
        socket_close(link, CLOSE_MALFORMED, "a client sends only text messages");
        return;
    }
    memcpy(buffer_extend(&link->incoming, size), fragment ? fragment : "", size);
    if (!lws_is_final_fragment(link->wsi))
        return;
    lws_validity_confirmed(link->wsi);
    rate_limiter_take(&link->messages, MESSAGES, link->heard_us);
    take_message(link, (const char *)link->incoming.bytes, link->incoming.size);
    link->incoming.size = 0;
    if (!link->closing.code)
        pace(link, link->heard_us);
}

void socket_on_timer(struct link *link)
{
    int64_t now_us = clock_now_us(), hello_us = link->opened_us + HELLO_S * US_PER_S;
    if (link->closing.code) {
        lws_callback_on_writable(link->wsi);
    } else if (!link->greeted && now_us >= hello_us) {
        socket_close(link, CLOSE_MALFORMED, "no \"hello\" came within 10 s");
    } else {
        pace(link, now_us);
        if (!link->greeted && !link->paused) // there is one timer, which the pause has borrowed
            lws_set_timer_usecs(link->wsi, hello_us - now_us);
    }
}

void socket_end(struct link *link, struct lws *wsi)
{
    say_goodbye(link);
    link_reset(link, wsi);
}
