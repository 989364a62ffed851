#include "net/wire.h"

#include <string.h>

#include "base/sentence.h"
#include "base/text.h"
#include "event/json.h"
#include "hub/message_tables.h"

enum { MIN_HAND_CHARACTERS = 8, MAX_SECRET_CHARACTERS = 64 };

// The messages that are handled before they reach a session.
static const struct message_def EARLY_MESSAGES[MESSAGE_OTHER] = {
    [MESSAGE_HELLO] = {"hello", .keys = {{"sheet", EVENT_INTEGER, .max = MESSAGE_MAX_ID}},
                       .name = TEXT_OPTIONAL},
    [MESSAGE_ACK] = {"ack", .keys = {{"update", EVENT_INTEGER, .max = UINT32_MAX, .required = true}}},
    [MESSAGE_PING] = {.type = "ping"},
};

// A member that is null counts as left out.
static const json_t *member_of(const json_t *message, const char *key)
{
    const json_t *value = json_object_get(message, key);
    return json_is_null(value) ? NULL : value;
}

// jansson has checked that it is UTF-8.
static bool read_text(const json_t *message, const char *key, enum text_presence need, int least, int most,
                      const char **text, struct error *error)
{
    const json_t *value = member_of(message, key);
    if (need == TEXT_UNUSED || (need == TEXT_OPTIONAL && !value))
        return true;
    *text = json_string_value(value);
    return text_check(key, *text, least, most, error);
}

static bool list_contains(const json_t *list, const char *word)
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
        return error_set_code(error, UNSUPPORTED_VERSION, WIRE_VERSION);
    return (list_contains(codecs, "jpeg") && list_contains(codecs, "png")) ||
           error_set_code(error, UNSUPPORTED_CODECS);
}

static bool read_hello(struct client_message *message, struct error *error)
{
    const json_t *hello = message->json;
    if (!read_text(hello, "hand", TEXT_REQUIRED, MIN_HAND_CHARACTERS, HAND_KEY_SIZE - 1, &message->hand,
                   error))
        return false;
    if (strlen(message->hand) >= HAND_KEY_SIZE)
        return error_set_code(error, HAND_TOO_LONG, HAND_KEY_SIZE - 1);
    return read_text(hello, "token", TEXT_OPTIONAL, 1, MAX_SECRET_CHARACTERS, &message->token, error) &&
           read_text(hello, "projector", TEXT_OPTIONAL, 1, MAX_SECRET_CHARACTERS, &message->projector_key,
                     error) &&
           read_text(hello, "key", TEXT_OPTIONAL, 1, MAX_SECRET_CHARACTERS, &message->key, error);
}

static bool read_members(struct client_message *message, struct error *error)
{
    const struct message_def *def = message->def;
    for (int i = 0; i < MESSAGE_MAX_KEYS && def->keys[i].name; i++)
        if (!event_key_read(&def->keys[i], member_of(message->json, def->keys[i].name), &message->values[i],
                            error))
            return false;
    if (!read_text(message->json, "name", def->name, 1, NAME_MAX_CHARACTERS, &message->name, error))
        return false;
    size_t count = json_array_size(json_object_get(message->json, "events"));
    if (strcmp(def->type, "events") == 0 && (count < 1 || count > WIRE_MAX_EVENTS))
        return error_set_code(error, BAD_EVENT_COUNT, WIRE_MAX_EVENTS);
    return message->type != MESSAGE_HELLO || read_hello(message, error);
}

static bool find_message(struct client_message *message, struct error *error)
{
    const char *type = json_string_value(json_object_get(message->json, "type"));
    if (!type)
        return error_set_code(error, TYPE_MISSING);
    while (message->type < MESSAGE_OTHER && strcmp(type, EARLY_MESSAGES[message->type].type) != 0)
        message->type++;
    message->def = message->type < MESSAGE_OTHER ? &EARLY_MESSAGES[message->type] : message_def_find(type);
    return message->def || error_set_code(error, UNKNOWN_TYPE, type);
}

static int read_message(struct client_message *message, struct error *error)
{
    if (!find_message(message, error))
        return CLOSE_MALFORMED;
    if (message->type == MESSAGE_HELLO && !is_supported(message->json, error))
        return CLOSE_UNSUPPORTED;
    return read_members(message, error) ? 0 : CLOSE_MALFORMED;
}

int wire_decode(const char *text, size_t size, struct client_message *message, struct error *error)
{
    *message = (struct client_message){.json = json_parse_object(text, size, error)};
    int code = message->json ? read_message(message, error) : CLOSE_MALFORMED;
    if (code != 0)
        json_decref(message->json);
    return code;
}
