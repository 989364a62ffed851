#include "room/http/call.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "event/json.h"
#include "room/http/pipe.h"
#include "room/hub/berth.h"

// An answer takes memory until it is read. One alone, however large, holds up no other.
static const size_t MAX_UNSENT_BYTES = 1 << 30, MAX_VISITORS_UNSENT_BYTES = 512 << 20;
static const size_t MAX_WEIGHT_BYTES = 128 << 20;

struct call *call_create(struct services *services)
{
    struct call *call = memory_new(1, sizeof *call);
    call->services = services;
    call->query = json_object();
    call->owners = 2;
    services->metrics.calls++;
    return call;
}

void call_weigh(struct call *call, size_t bytes)
{
    size_t weight = bytes < MAX_WEIGHT_BYTES ? bytes : MAX_WEIGHT_BYTES;
    call->services->unsent_bytes += weight - call->weight_bytes;
    call->services->visitors_unsent_bytes[call->visitor] += weight - call->weight_bytes;
    call->weight_bytes = weight;
}

void call_release(struct call *call)
{
    if (--call->owners > 0)
        return;
    if (call->body)
        fclose(call->body);
    if (call->answer.file)
        fclose(call->answer.file);
    if (call->answer.pipe)
        pipe_destroy(call->answer.pipe);
    buffer_free(&call->answer.body);
    free((char *)call->answer.name);
    free((char *)call->answer.state);
    json_decref(call->query);
    call_weigh(call, 0);
    call->services->metrics.calls--;
    free(call);
}

const char *call_query(const struct call *call, const char *key)
{
    return json_string_value(json_object_get(call->query, key));
}

bool call_query_integer(struct call *call, const char *key, int64_t least, int64_t most, int64_t *value)
{
    const char *text = call_query(call, key);
    if (!text)
        return true;
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (errno == 0 && end > text && *end == '\0' && *value >= least && *value <= most)
        return true;
    call_refuse(call, 400, "\"%s\" must be a whole number from %" PRId64 " to %" PRId64 ".", key, least,
                most);
    return false;
}

bool call_is_abandoned(const struct call *call)
{
    return call->owners < 2 || (call->room && room_is_closed(call->room));
}

// Once the stage has changed, the network may take the call.
static void hand_back(struct call *call, enum call_stage stage)
{
    struct sender sender = call->services->sender;
    struct out_message news = {.type = OUT_HTTP_RESPONSE, .connection = call->connection};
    struct room *room = call->room;
    call->room = NULL;
    call->stage = stage;
    call_release(call);
    if (news.connection)
        sender_deliver(sender, news);
    if (room)
        room_release(room);
}

// A host shares the school's address, and must not be shut out by a pupil.
bool call_may_download(struct call *call)
{
    const struct services *services = call->services;
    if (services->unsent_bytes <= MAX_UNSENT_BYTES &&
        (call->role == ROLE_HOST ||
         services->visitors_unsent_bytes[call->visitor] <= MAX_VISITORS_UNSENT_BYTES))
        return true;
    errand_rebuff_call(call, REBUFF_BUSY);
    return false;
}

bool call_fits_disk(struct call *call, size_t bytes)
{
    const struct services *services = call->services;
    if (data_dir_free_bytes(services->data_dir) - (int64_t)bytes >= services->policy.keep_free_bytes)
        return true;
    call_refuse(call, 507, "The server's disk is nearly full. Deleting old rooms makes space.");
    return false;
}

bool call_has_body(struct call *call, size_t max_bytes)
{
    if (call->body || call->body_bytes == 0)
        return true;
    if (call->body_bytes > max_bytes)
        call_refuse(call, 413, "That is too large: it has %zu bytes, and may have up to %zu.",
                    call->body_bytes, max_bytes);
    else if (call_fits_disk(call, call->body_bytes))
        hand_back(call, CALL_WANTS_BODY);
    return false;
}

void call_answer(struct call *call, struct answer answer)
{
    struct buffer name = {0};
    if (answer.name)
        text_append_file_name(&name, answer.name);
    answer.name = (char *)name.bytes;
    answer.state = answer.state ? memory_copy(answer.state, strlen(answer.state) + 1) : NULL;
    answer.status = answer.status ? answer.status : 200;
    call->answer = answer;
    if (!answer.pipe) // which has been weighed
        call_weigh(call, answer_size(&answer));
    hand_back(call, CALL_ANSWERED);
}

struct answer answer_of_json(int status, json_t *json)
{
    struct answer answer = {status, .media_type = "application/json"};
    json_print_line(json, &answer.body);
    return answer;
}

struct answer answer_of_text(int status, const char *text)
{
    struct answer answer = {status, .media_type = "text/plain; charset=utf-8"};
    buffer_append_text(&answer.body, text);
    buffer_append_text(&answer.body, "\n");
    return answer;
}

size_t answer_size(const struct answer *answer)
{
    struct stat file;
    return answer->file && fstat(fileno(answer->file), &file) == 0 ? (size_t)file.st_size : answer->body.size;
}

void call_answer_json(struct call *call, json_t *json)
{
    call_answer(call, answer_of_json(200, json));
}

void call_refuse(struct call *call, int status, const char *format, ...)
{
    char text[2 * sizeof(struct error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    call_answer(call, answer_of_text(status, text));
}
