#include "net/socket.h"

#include <math.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "event/json.h"
#include "net/wire.h"

enum { MESSAGES_PER_S = 1000, MESSAGE_BURST = 4000 };
enum { HELLO_S = 10, CLOSE_S = 5 };
enum { MAX_WAITING_BYTES = 8 << 20 }; // pacing keeps a client that reads far below this
enum { UNSENT_BYTES = 64 << 10 };     // in the kernel, which would otherwise take megabytes
enum { MAX_REASON_BYTES = 123 };      // of a close frame
static const int64_t LULL_US = 100 * US_PER_MS, MAX_LINGER_US = 3 * US_PER_S;

static bool is_foreign(struct lws *wsi)
{
    char origin[300], host[256];
    if (lws_hdr_total_length(wsi, WSI_TOKEN_ORIGIN) == 0)
        return false; // not a browser, so not acting for somebody unawares
    if (lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN) < 0 ||
        lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST) < 0)
        return true;
    const char *scheme_end = strstr(origin, "://");
    return !scheme_end || strcasecmp(scheme_end + 3, host) != 0;
}

// A refusal here reaches a page with no reason, so whatever can be explained is accepted and then closed.
int socket_check_handshake(struct link *link, struct lws *wsi)
{
    char path[128];
    const char *rest =
        lws_hdr_copy(wsi, path, sizeof path, WSI_TOKEN_GET_URI) > 0 ? link_take_room(link, path) : NULL;
    link->foreign = is_foreign(wsi);
    return !rest || strcmp(rest, "/ws") != 0;
}

int socket_begin(struct link *link, struct lws *wsi)
{
    link->is_socket = true;
    link->allowance = MESSAGE_BURST;
    link->allowance_us = clock_now_us();
    int others = network_of(wsi)->socket_count++;
    if (!link_register(link, wsi) || others >= MAX_SOCKETS)
        socket_close(link, CLOSE_OVERLOADED, "the server has as many connections as it holds");
    else if (link->foreign)
        socket_close(link, CLOSE_FORBIDDEN, "the page's Origin does not match the Host");
    setsockopt(lws_get_socket_fd(wsi), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    lws_set_timer_usecs(wsi, HELLO_S * US_PER_S);
    return 0;
}

static void say_goodbye(struct link *link)
{
    if (link->greeted)
        link_submit(link, (struct request){.type = REQUEST_GONE});
    link->greeted = false;
}

static void begin_closing(struct link *link, struct parcel parcel)
{
    struct buffer *reason = &parcel.body;
    if (reason->size > MAX_REASON_BYTES)
        for (reason->size = MAX_REASON_BYTES; (reason->bytes[reason->size] & 0xc0) == 0x80;)
            reason->size--;
    if (parcel.code != CLOSE_STOPPING && parcel.code != CLOSE_REPLACED)
        log_warning("connection.refused", "%d %.*s", parcel.code, (int)reason->size,
                    (const char *)reason->bytes);
    link->closing = parcel;
    link->closing_us = clock_now_us();
    say_goodbye(link);
    lws_set_timeout(link->wsi, PENDING_TIMEOUT_USER_OK, CLOSE_S); // in case it never reads
    lws_callback_on_writable(link->wsi);
}

void socket_close(struct link *link, int code, const char *reason)
{
    if (link->closing.code)
        return;
    struct parcel parcel = {.type = PARCEL_CLOSE, .code = code};
    buffer_append_text(&parcel.body, reason);
    begin_closing(link, parcel);
}

static struct letter *find_newest_text(const struct link *link)
{
    struct letter *letter = link->first;
    while (letter && letter->parcel.type != PARCEL_NEWEST_TEXT)
        letter = letter->next;
    return letter;
}

static void enqueue(struct link *link, struct parcel parcel)
{
    struct letter *letter = parcel.type == PARCEL_NEWEST_TEXT ? find_newest_text(link) : NULL;
    if (!letter) {
        letter = memory_new(1, sizeof *letter);
        *(link->first ? &link->last->next : &link->first) = letter;
        link->last = letter;
    }
    link->waiting_bytes += parcel.body.size - letter->parcel.body.size;
    buffer_free(&letter->parcel.body);
    letter->parcel = parcel;
    lws_callback_on_writable(link->wsi);
}

void socket_post(struct link *link, struct parcel parcel)
{
    if (link->waiting_bytes > MAX_WAITING_BYTES)
        socket_close(link, CLOSE_OVERLOADED, "this client is not reading what it is sent");
    if (link->closing.code)
        buffer_free(&parcel.body);
    else if (parcel.type == PARCEL_CLOSE)
        begin_closing(link, parcel);
    else
        enqueue(link, parcel);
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

// One write a call: a second could corrupt the stream.
int socket_write(struct link *link)
{
    struct letter *letter = link->first;
    if (!letter)
        return link->closing.code ? finish_closing(link) : 0;
    link->first = letter->next;
    link->waiting_bytes -= letter->parcel.body.size;
    bool alive = link_write(link->wsi, letter->parcel.body.bytes, letter->parcel.body.size,
                            letter->parcel.type == PARCEL_BINARY ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    buffer_free(&letter->parcel.body);
    free(letter);
    if (link->first || link->closing.code)
        lws_callback_on_writable(link->wsi);
    return alive ? 0 : -1;
}

static bool is_within_rate(struct link *link)
{
    int64_t now_us = clock_now_us();
    link->allowance += MESSAGES_PER_S * (double)(now_us - link->allowance_us) / US_PER_S;
    link->allowance = fmin(link->allowance, MESSAGE_BURST) - 1;
    link->allowance_us = now_us;
    return link->allowance >= 0;
}

static void answer_ping(struct link *link, const json_t *ping)
{
    json_t *at = json_object_get(ping, "at");
    json_t *pong = json_pack("{ss sO*}", "type", "pong", "at", json_is_number(at) ? at : NULL);
    struct parcel parcel = {.type = PARCEL_TEXT};
    json_print(pong, &parcel.body);
    json_decref(pong);
    socket_post(link, parcel);
}

static void take_message(struct link *link, const char *text, size_t size)
{
    struct request request;
    struct error error;
    int code = wire_decode(text, size, &request, &error);
    if (code != 0) {
        socket_close(link, code, error.text);
    } else if (request.type == REQUEST_PING) {
        answer_ping(link, request.message);
        json_decref(request.message);
    } else if (link->greeted == (request.type == REQUEST_HELLO)) {
        socket_close(link, CLOSE_MALFORMED, "a connection says \"hello\" first, and once");
        json_decref(request.message);
    } else if (link_submit(link, request)) {
        link->greeted = true;
    } else if (hub_is_stopping(network_of(link->wsi)->hub)) {
        socket_close(link, CLOSE_STOPPING, "the server is stopping");
    } else {
        socket_close(link, CLOSE_OVERLOADED, "the server cannot take more just now");
    }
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
    if (is_within_rate(link))
        take_message(link, (const char *)link->incoming.bytes, link->incoming.size);
    else
        socket_close(link, CLOSE_OVERLOADED, "a connection may send up to 1000 messages a second");
    link->incoming.size = 0;
}

void socket_on_timer(struct link *link)
{
    if (link->closing.code)
        lws_callback_on_writable(link->wsi);
    else if (!link->greeted)
        socket_close(link, CLOSE_MALFORMED, "no \"hello\" came within 10 s");
}

void socket_end(struct link *link, struct lws *wsi)
{
    network_of(wsi)->socket_count -= link->is_socket;
    say_goodbye(link);
    link_reset(link, wsi);
}
