#include "net/websocket.h"

#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "event/json.h"
#include "net/client_address.h"
#include "net/request_checks.h"
#include "net/wire.h"

static const struct rate MESSAGES = {.burst = 4000, .gap_us = US_PER_MS};
static const struct rate LOG_LINES = {.burst = 100, .gap_us = US_PER_S}; // or a client could fill the disk
enum { HELLO_S = 10, CLOSE_S = 5 };
enum { MAX_QUEUED_BYTES = 8 << 20 }; // pacing keeps a client that reads far below this
enum { UNSENT_BYTES = 64 << 10 };    // in the kernel, which would otherwise take megabytes
enum { MAX_REASON_BYTES = 123 };     // of a close frame
static const int64_t QUIET_US = 100 * US_PER_MS, MAX_LINGER_US = 3 * US_PER_S;
static const int64_t PAUSE_US = 50 * US_PER_MS, NOTICE_GAP_US = 500 * US_PER_MS;

// A refusal here reaches a page with no reason, so whatever can be explained is accepted and then closed.
int websocket_check_handshake(struct connection *connection, struct lws *wsi)
{
    char path[128];
    if (lws_hdr_copy(wsi, path, sizeof path, WSI_TOKEN_GET_URI) <= 0)
        return -1;
    const char *rest = request_read_room(connection, path);
    if (rest ? strcmp(rest, "/ws") != 0 : strcmp(path, "/check/ws") != 0)
        return -1;
    if (!rest) // the browser check's socket has no room, and only answers pings
        connection->room[0] = '\0';
    connection->address_bucket = client_address_bucket(wsi);
    connection->is_local = client_address_is_local(wsi);
    connection->refusal = request_check_origin(wsi);
    if (!connection->refusal && rest)
        connection->refusal = request_find_room(connection, wsi);
    return 0;
}

static void refuse(struct connection *connection, enum refusal refusal)
{
    websocket_close(connection, REFUSALS[refusal].code, SENTENCE_OF(REFUSALS[refusal].reason));
}

// One that is refused is never registered, so it takes nobody's place while it closes.
int websocket_begin(struct connection *connection, struct lws *wsi)
{
    connection->wsi = wsi;
    connection->is_websocket = true;
    connection->backlog = backlog_create();
    connection->opened_us = clock_now_us();
    if (!connection->refusal)
        connection->refusal = connection_register(connection);
    if (connection->refusal)
        refuse(connection, connection->refusal);
    setsockopt(lws_get_socket_fd(wsi), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    lws_set_timer_usecs(wsi, HELLO_S * US_PER_S);
    return 0;
}

static void set_paused(struct connection *connection, bool paused)
{
    if (connection->paused == paused)
        return;
    connection->paused = paused;
    int change = paused ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE;
    lws_rx_flow_control(connection->wsi,
                        change | LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
}

static void submit_disconnect(struct connection *connection)
{
    if (connection->sent_hello)
        connection_submit(connection, (struct client_message){.type = MESSAGE_DISCONNECT}, 0);
    connection->sent_hello = false;
}

// The reason for CLOSE_MALFORMED quotes the client, and so may hold a secret.
static void log_close(struct network *network, const struct out_message *close)
{
    if (close->code == CLOSE_STOPPING || close->code == CLOSE_REPLACED || close->code == CLOSE_THROTTLED ||
        !rate_limiter_take(&network->log_lines, LOG_LINES, clock_now_us()))
        return;
    if (close->code == CLOSE_MALFORMED)
        log_warning("connection.refused", "%d it broke the protocol, and was told how", close->code);
    else
        log_warning("connection.refused", "%d %.*s", close->code, (int)close->body.size,
                    (const char *)close->body.bytes);
}

static struct queued_message *find_newest_text(const struct connection *connection, int topic)
{
    struct queued_message *queued = connection->first;
    while (queued && (queued->outgoing.type != OUT_NEWEST_TEXT || queued->outgoing.code != topic))
        queued = queued->next;
    return queued;
}

static void enqueue(struct connection *connection, struct out_message outgoing)
{
    struct queued_message *queued =
        outgoing.type == OUT_NEWEST_TEXT ? find_newest_text(connection, outgoing.code) : NULL;
    if (!queued) {
        queued = memory_new(1, sizeof *queued);
        *(connection->first ? &connection->last->next : &connection->first) = queued;
        connection->last = queued;
    }
    connection->queued_bytes += outgoing.body.size - queued->outgoing.body.size;
    buffer_free(&queued->outgoing.body);
    queued->outgoing = outgoing;
    lws_callback_on_writable(connection->wsi);
}

// The close frame has room for only the reason's text, so a `closing` message takes its code and arguments.
void websocket_close(struct connection *connection, int code, const struct error *reason)
{
    if (connection->closing.code)
        return;
    struct out_message notice = {.type = OUT_TEXT};
    json_t *message = sentence_attach(json_pack("{ss}", "type", "closing"), reason);
    json_print(message, &notice.body);
    json_decref(message);
    enqueue(connection, notice);

    connection->closing = (struct out_message){.type = OUT_CLOSE, .code = code};
    struct buffer *text = &connection->closing.body;
    buffer_append_text(text, reason->text);
    if (text->size > MAX_REASON_BYTES)
        for (text->size = MAX_REASON_BYTES; (text->bytes[text->size] & 0xc0) == 0x80;)
            text->size--;
    log_close(network_of(connection->wsi), &connection->closing);
    connection->closing_us = clock_now_us();
    submit_disconnect(connection);
    set_paused(connection, false);
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, CLOSE_S); // in case it never reads
}

void websocket_post(struct connection *connection, struct out_message outgoing)
{
    if (connection->queued_bytes > MAX_QUEUED_BYTES)
        websocket_close(connection, CLOSE_OVERLOADED, SENTENCE(CLOSED_NOT_READING));
    if (connection->closing.code)
        buffer_free(&outgoing.body);
    else if (outgoing.type == OUT_CLOSE)
        websocket_close(connection, outgoing.code, SENTENCE_OF(outgoing.reason));
    else
        enqueue(connection, outgoing);
}

// Closing under a stream of incoming bytes resets the connection, and the reason is lost: wait for silence.
static int finish_closing(struct connection *connection)
{
    int64_t now_us = clock_now_us();
    bool may_still_send =
        connection->closing.code == CLOSE_OVERLOADED || connection->closing.code == CLOSE_TOO_LARGE;
    if (may_still_send && now_us - connection->received_us < QUIET_US &&
        now_us - connection->closing_us < MAX_LINGER_US) {
        lws_set_timer_usecs(connection->wsi, QUIET_US);
        return 0;
    }
    lws_close_reason(connection->wsi, connection->closing.code, connection->closing.body.bytes,
                     connection->closing.body.size);
    return -1;
}

// One write for each callback: a second could corrupt the stream.
int websocket_write(struct connection *connection)
{
    struct queued_message *queued = connection->first;
    if (!queued)
        return connection->closing.code ? finish_closing(connection) : 0;
    connection->first = queued->next;
    connection->queued_bytes -= queued->outgoing.body.size;
    bool alive = connection_write(connection->wsi, queued->outgoing.body.bytes, queued->outgoing.body.size,
                                  queued->outgoing.type == OUT_BINARY ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    buffer_free(&queued->outgoing.body);
    free(queued);
    if (connection->first || connection->closing.code)
        lws_callback_on_writable(connection->wsi);
    return alive ? 0 : -1;
}

static void answer_ping(struct connection *connection, const json_t *ping)
{
    json_t *at = json_object_get(ping, "at");
    json_t *pong = json_pack("{ss sO*}", "type", "pong", "at", json_is_number(at) ? at : NULL);
    struct out_message outgoing = {.type = OUT_TEXT};
    json_print(pong, &outgoing.body);
    json_decref(pong);
    websocket_post(connection, outgoing);
}

static void take_message(struct connection *connection, const char *text, size_t size)
{
    struct client_message message;
    struct error error;
    int code = wire_decode(text, size, &message, &error);
    if (code != 0) {
        websocket_close(connection, code, &error);
    } else if (message.type == MESSAGE_PING) {
        answer_ping(connection, message.json);
        json_decref(message.json);
    } else if (!connection->room[0]) {
        refuse(connection, REFUSAL_NO_ROOM);
        json_decref(message.json);
    } else if (connection->sent_hello == (message.type == MESSAGE_HELLO)) {
        websocket_close(connection, CLOSE_MALFORMED, SENTENCE(HELLO_OUT_OF_TURN));
        json_decref(message.json);
    } else {
        enum refusal refusal = connection_submit(connection, message, size);
        if (refusal)
            refuse(connection, refusal);
        else
            connection->sent_hello = true;
    }
}

// A paused connection's pings go unread, so each side is given another sign of life.
static void keep_alive(struct connection *connection, int64_t now_us)
{
    connection->notice_us = now_us + NOTICE_GAP_US;
    lws_validity_confirmed(connection->wsi);
    struct out_message outgoing = {.type = OUT_NEWEST_TEXT, .code = TOPIC_PAUSED};
    buffer_append_text(&outgoing.body, "{\"type\":\"paused\"}");
    websocket_post(connection, outgoing);
}

// Reads the connection only while there is room for what it sends. TCP holds the rest back.
static void apply_backpressure(struct connection *connection, int64_t now_us)
{
    set_paused(connection, backlog_is_full(connection->backlog) ||
                               rate_limiter_wait_us(connection->messages, MESSAGES, now_us) > 0 ||
                               hub_is_crowded(network_of(connection->wsi)->hub));
    if (!connection->paused)
        return;
    // All timers expire together: libwebsockets spins through the last millisecond before each timer.
    lws_set_timer_usecs(connection->wsi, PAUSE_US - now_us % PAUSE_US);
    if (now_us >= connection->notice_us)
        keep_alive(connection, now_us);
}

void websocket_receive(struct connection *connection, const void *fragment, size_t size)
{
    connection->received_us = clock_now_us();
    if (connection->closing.code)
        return;
    if (connection->incoming.size + size + lws_remaining_packet_payload(connection->wsi) >
        WIRE_MAX_MESSAGE_BYTES) {
        websocket_close(connection, CLOSE_TOO_LARGE, SENTENCE(MESSAGE_TOO_LARGE, WIRE_MAX_MESSAGE_BYTES));
        return;
    }
    if (lws_frame_is_binary(connection->wsi)) {
        websocket_close(connection, CLOSE_MALFORMED, SENTENCE(MESSAGE_NOT_TEXT));
        return;
    }
    memcpy(buffer_extend(&connection->incoming, size), fragment ? fragment : "", size);
    if (!lws_is_final_fragment(connection->wsi))
        return;
    lws_validity_confirmed(connection->wsi);
    rate_limiter_take(&connection->messages, MESSAGES, connection->received_us);
    take_message(connection, (const char *)connection->incoming.bytes, connection->incoming.size);
    connection->incoming.size = 0;
    if (!connection->closing.code)
        apply_backpressure(connection, connection->received_us);
}

void websocket_on_timer(struct connection *connection)
{
    int64_t now_us = clock_now_us(), hello_us = connection->opened_us + HELLO_S * US_PER_S;
    if (connection->closing.code) {
        lws_callback_on_writable(connection->wsi);
    } else if (!connection->sent_hello && now_us >= hello_us) {
        websocket_close(connection, CLOSE_MALFORMED, SENTENCE(HELLO_LATE, HELLO_S));
    } else {
        apply_backpressure(connection, now_us);
        if (!connection->sent_hello && !connection->paused) // there is one timer, which the pause has used
            lws_set_timer_usecs(connection->wsi, hello_us - now_us);
    }
}

void websocket_end(struct connection *connection, struct lws *wsi)
{
    submit_disconnect(connection);
    connection_reset(connection, wsi);
}
