#include "api/http_request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "api/body_pipe.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "base/text.h"
#include "event/json.h"

// A response takes memory until it is read. Each counts for a limited amount, so that one alone, however
// large, holds up no other.
static const size_t MAX_UNSENT_BYTES = 1 << 30, MAX_ADDRESS_UNSENT_BYTES = 512 << 20;
static const size_t MAX_COUNTED_BYTES = 128 << 20;

struct http_request *http_request_create(struct http_context *context)
{
    struct http_request *request = memory_new(1, sizeof *request);
    request->context = context;
    request->query = json_object();
    request->owners = 2;
    context->request_count++;
    return request;
}

void http_request_count_unsent(struct http_request *request, size_t bytes)
{
    size_t counted = bytes < MAX_COUNTED_BYTES ? bytes : MAX_COUNTED_BYTES;
    request->context->unsent_bytes += counted - request->counted_bytes;
    request->context->unsent_bytes_by_address[request->address_bucket] += counted - request->counted_bytes;
    request->counted_bytes = counted;
}

void http_request_release(struct http_request *request)
{
    if (--request->owners > 0)
        return;
    if (request->body)
        fclose(request->body);
    if (request->response.file)
        fclose(request->response.file);
    if (request->response.pipe)
        pipe_destroy(request->response.pipe);
    buffer_free(&request->response.body);
    free((char *)request->response.name);
    free((char *)request->response.state);
    free((char *)request->response.location);
    json_decref(request->response.sentence);
    json_decref(request->query);
    http_request_count_unsent(request, 0);
    request->context->request_count--;
    free(request);
}

const char *http_request_query(const struct http_request *request, const char *key)
{
    return json_string_value(json_object_get(request->query, key));
}

bool http_request_query_integer(struct http_request *request, const char *key, int64_t least, int64_t most,
                                int64_t *value)
{
    const char *text = http_request_query(request, key);
    if (!text)
        return true;
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (errno == 0 && end > text && *end == '\0' && *value >= least && *value <= most)
        return true;
    http_refuse(request, 400, SENTENCE(BAD_QUERY_NUMBER, key, least, most));
    return false;
}

bool http_request_query_word(struct http_request *request, const char *key, const char *const *words,
                             int *index)
{
    const char *text = http_request_query(request, key);
    if (!text)
        return true;
    for (*index = 0; words[*index]; ++*index)
        if (strcmp(text, words[*index]) == 0)
            return true;
    http_refuse(request, 400, SENTENCE(BAD_QUERY_WORD, key, words));
    return false;
}

bool http_request_is_abandoned(const struct http_request *request)
{
    return request->owners < 2 || (request->hold && request->hold->closed);
}

// Once the stage has changed, the network may take the request.
static void hand_back(struct http_request *request, enum http_request_stage stage)
{
    struct sender sender = request->context->sender;
    struct out_message notice = {.type = OUT_HTTP_RESPONSE, .connection = request->connection};
    struct hold *hold = request->hold;
    request->hold = NULL;
    request->stage = stage;
    http_request_release(request);
    if (notice.connection)
        sender_deliver(sender, notice);
    if (hold)
        hold_release(hold);
}

// A host shares the school's address, and must not be shut out by a pupil.
bool http_request_may_download(struct http_request *request)
{
    const struct http_context *context = request->context;
    if (context->unsent_bytes <= MAX_UNSENT_BYTES &&
        (request->role == ROLE_HOST ||
         context->unsent_bytes_by_address[request->address_bucket] <= MAX_ADDRESS_UNSENT_BYTES))
        return true;
    http_refuse_with(request, REFUSAL_BUSY);
    return false;
}

bool http_request_fits_disk(struct http_request *request, size_t bytes)
{
    const struct http_context *context = request->context;
    if (data_dir_free_bytes(context->data_dir) - (int64_t)bytes >= context->keep_free_bytes)
        return true;
    http_refuse(request, 507, SENTENCE(DISK_NEARLY_FULL));
    return false;
}

bool http_request_has_body(struct http_request *request, size_t max_bytes)
{
    if (request->body || request->body_bytes == 0)
        return true;
    if (request->body_bytes > max_bytes)
        http_refuse(request, 413, SENTENCE(BODY_TOO_LARGE, request->body_bytes, max_bytes));
    else if (http_request_fits_disk(request, request->body_bytes))
        hand_back(request, REQUEST_WANTS_BODY);
    return false;
}

void http_respond(struct http_request *request, struct http_response response)
{
    struct buffer name = {0};
    if (response.name)
        text_append_file_name(&name, response.name);
    response.name = (char *)name.bytes;
    response.state = response.state ? memory_copy_text(response.state) : NULL;
    response.status = response.status ? response.status : 200;
    request->response = response;
    if (!response.pipe) // which was counted when it was opened
        http_request_count_unsent(request, http_response_size(&response));
    hand_back(request, REQUEST_ANSWERED);
}

void http_redirect(struct http_request *request, const char *location)
{
    struct http_response response = http_text_response(301, "");
    response.location = memory_copy_text(location);
    http_respond(request, response);
}

struct http_response http_json_response(int status, json_t *json)
{
    struct http_response response = {status, .media_type = "application/json"};
    json_print_line(json, &response.body);
    return response;
}

struct http_response http_text_response(int status, const char *text)
{
    struct http_response response = {status, .media_type = "text/plain; charset=utf-8"};
    buffer_append_text(&response.body, text);
    buffer_append_text(&response.body, "\n");
    return response;
}

size_t http_response_size(const struct http_response *response)
{
    struct stat file;
    return response->file && fstat(fileno(response->file), &file) == 0 ? (size_t)file.st_size
                                                                       : response->body.size;
}

void http_respond_json(struct http_request *request, json_t *json)
{
    http_respond(request, http_json_response(200, json));
}

struct http_response http_refusal_response(int status, const struct error *why)
{
    struct http_response response = http_text_response(status, why->text);
    response.sentence = sentence_to_json(why);
    return response;
}

void http_refuse(struct http_request *request, int status, const struct error *why)
{
    http_respond(request, http_refusal_response(status, why));
}

void http_refuse_with(struct http_request *request, enum refusal refusal)
{
    struct http_response response =
        http_refusal_response(REFUSALS[refusal].status, SENTENCE_OF(REFUSALS[refusal].text));
    response.retry_s = REFUSALS[refusal].retry_s;
    http_respond(request, response);
}
