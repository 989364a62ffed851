#include "net/wire.h"

#include <string.h>

#include "base/text.h"
#include "event/json.h"

enum { MIN_HAND_CHARACTERS = 8, MAX_SECRET_CHARACTERS = 64 };

// The messages that are answered before they reach a member of a room.
static const struct verb EARLY_VERBS[REQUEST_VERB] = {
    [REQUEST_HELLO] = {"hello", .keys = {{"sheet", EVENT_INTEGER, .max = VERB_LAST_NUMBER}},
                       .name = VERB_OPTIONAL},
    [REQUEST_ACK] = {"ack", .keys = {{"update", EVENT_INTEGER, .max = UINT32_MAX, .required = true}}},
    [REQUEST_PING] = {.type = "ping"},
};

// A member that is null counts as left out.
static const json_t *member_of(const json_t *message, const char *key)
{
    const json_t *value = json_object_get(message, key);
    return json_is_null(value) ? NULL : value;
}

// jansson has checked that it is UTF-8.
static bool read_text(const json_t *message, const char *key, enum verb_need need, int least, int most,
                      const char **text, struct error *error)
{
    const json_t *value = member_of(message, key);
    if (need == VERB_UNUSED || (need == VERB_OPTIONAL && !value))
        return true;
    *text = json_string_value(value);
    return text_check(key, *text, least, most, error);
}

static bool lists(const json_t *list, const char *word)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        if (item && strcmp(item, word) == 0)
            return true;
    }
    return false;
}

static bool is_supported(const json_t *hello, struct error *error)
{
    const json_t *codecs = json_object_get(hello, "codecs");
    if (json_number_value(json_object_get(hello, "version")) != WIRE_VERSION)
        return error_set(error, "this server speaks protocol version %d", WIRE_VERSION);
    return (lists(codecs, "jpeg") && lists(codecs, "png")) ||
           error_set(error, "\"codecs\" must list jpeg and png");
}

static bool read_hello(struct request *request, struct error *error)
{
    const json_t *hello = request->message;
    if (!read_text(hello, "hand", VERB_REQUIRED, MIN_HAND_CHARACTERS, HAND_KEY_SIZE - 1, &request->hand,
                   error))
        return false;
    if (strlen(request->hand) >= HAND_KEY_SIZE)
        return error_set(error, "\"hand\" is longer than %d bytes", HAND_KEY_SIZE - 1);
    return read_text(hello, "token", VERB_OPTIONAL, 1, MAX_SECRET_CHARACTERS, &request->token, error) &&
           read_text(hello, "projector", VERB_OPTIONAL, 1, MAX_SECRET_CHARACTERS, &request->projector_key,
                     error) &&
           read_text(hello, "key", VERB_OPTIONAL, 1, MAX_SECRET_CHARACTERS, &request->key, error);
}

static bool read_members(struct request *request, struct error *error)
{
    const struct verb *verb = request->verb;
    for (int i = 0; i < VERB_MAX_KEYS && verb->keys[i].name; i++)
        if (!event_key_read(&verb->keys[i], member_of(request->message, verb->keys[i].name),
                            &request->values[i], error))
            return false;
    if (!read_text(request->message, "name", verb->name, 1, NAME_MAX_CHARACTERS, &request->name, error))
        return false;
    size_t count = json_array_size(json_object_get(request->message, "events"));
    if (strcmp(verb->type, "events") == 0 && (count < 1 || count > WIRE_MAX_EVENTS))
        return error_set(error, "\"events\" must be a list of 1 to %d events", WIRE_MAX_EVENTS);
    return request->type != REQUEST_HELLO || read_hello(request, error);
}

static bool find_verb(struct request *request, struct error *error)
{
    const char *type = json_string_value(json_object_get(request->message, "type"));
    if (!type)
        return error_set(error, "a message needs a \"type\", as a string");
    while (request->type < REQUEST_VERB && strcmp(type, EARLY_VERBS[request->type].type) != 0)
        request->type++;
    request->verb = request->type < REQUEST_VERB ? &EARLY_VERBS[request->type] : verb_find(type);
    return request->verb || error_set(error, "unknown message type \"%s\"", type);
}

static int read_message(struct request *request, struct error *error)
{
    if (!find_verb(request, error))
        return CLOSE_MALFORMED;
    if (request->type == REQUEST_HELLO && !is_supported(request->message, error))
        return CLOSE_UNSUPPORTED;
    return read_members(request, error) ? 0 : CLOSE_MALFORMED;
}

int wire_decode(const char *text, size_t size, struct request *request, struct error *error)
{
    *request = (struct request){.message = json_parse_object(text, size, error)};
    int code = request->message ? read_message(request, error) : CLOSE_MALFORMED;
    if (code != 0)
        json_decref(request->message);
    return code;
}
