#include "net/wire.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "event/json.h"
#include "store/records.h"

#define FAR 1e6         // pixels
#define LAST_NUMBER 4e9 // leaves room below 2^32 for a message's events

enum { MAX_NUMBERS = 6, MIN_HAND_CHARACTERS = 8, MAX_SECRET_CHARACTERS = 64 };
enum need { UNUSED, OPTIONAL, REQUIRED };

#define NUMBER(member, ...)               \
    {                                     \
        offsetof(struct request, member), \
        {                                 \
#member, __VA_ARGS__          \
        }                                 \
    }
#define SHEET NUMBER(sheet, EVENT_INTEGER, .min = 1, .max = LAST_NUMBER, .required = true)

static const struct shape {
    const char *type;
    struct number {
        size_t offset;
        struct event_key key;
    } numbers[MAX_NUMBERS];
    enum need name;
} SHAPES[] =
    {
        [REQUEST_HELLO] = {"hello", {NUMBER(sheet, EVENT_INTEGER, .max = LAST_NUMBER)}, OPTIONAL},
        [REQUEST_EVENTS] = {"events", .numbers = {SHEET, NUMBER(first, EVENT_INTEGER, .min = 1,
                                                                .max = LAST_NUMBER, .required = true)}},
        [REQUEST_ACK] = {"ack", .numbers = {NUMBER(update, EVENT_INTEGER, .min = 0, .max = UINT32_MAX,
                                                   .required = true)}},
        [REQUEST_VIEW] = {"view", .numbers =
                                      {
                                          NUMBER(x, EVENT_NUMBER, .min = -FAR, .max = FAR, .required = true),
                                          NUMBER(y, EVENT_NUMBER, .min = -FAR, .max = FAR, .required = true),
                                          NUMBER(width, EVENT_NUMBER, .min = 0, .max = FAR, .required = true),
                                          NUMBER(height, EVENT_NUMBER,
                                                 .min = 0, .max = FAR, .required = true),
                                          NUMBER(scale, EVENT_NUMBER, .min = 0, .max = FAR, .required = true),
                                          NUMBER(kbit, EVENT_NUMBER, .min = 64, .max = 1e7),
                                      }},
        [REQUEST_CURSOR] = {"cursor",
                            .numbers = {NUMBER(x, EVENT_NUMBER, .min = -FAR, .max = FAR, .fallback = NAN),
                                        NUMBER(y, EVENT_NUMBER, .min = -FAR, .max = FAR, .fallback = NAN)}},
        [REQUEST_PING] = {"ping", .name = UNUSED},
        [REQUEST_OPEN] = {"open", .numbers = {SHEET}},
        [REQUEST_NAME] = {"name", .name = REQUIRED},
        [REQUEST_DEMO] = {"demo", .numbers = {NUMBER(play, EVENT_FLAG, .required = true)}},
        [REQUEST_ADD_SHEET] = {"add_sheet", .name = OPTIONAL},
        [REQUEST_RENAME_SHEET] = {"rename_sheet", {SHEET}, REQUIRED},
        [REQUEST_REMOVE_SHEET] = {"remove_sheet", .numbers = {SHEET}},
};

// A member that is null counts as left out.
static const json_t *member_of(const json_t *message, const char *key)
{
    const json_t *value = json_object_get(message, key);
    return json_is_null(value) ? NULL : value;
}

// jansson has checked that it is UTF-8.
static bool read_text(const json_t *message, const char *key, enum need need, int least, int most,
                      const char **text, struct error *error)
{
    const json_t *value = member_of(message, key);
    if (need == UNUSED || (need == OPTIONAL && !value))
        return true;
    *text = json_string_value(value);
    int characters = 0;
    for (const unsigned char *c = (const unsigned char *)*text; c && *c; c++) {
        if (*c < ' ' || *c == 0x7f || (c[0] == 0xc2 && c[1] < 0xa0))
            return error_set(error, "\"%s\" holds a control character", key);
        characters += (*c & 0xc0) != 0x80;
    }
    return (characters >= least && characters <= most) ||
           error_set(error, "\"%s\" must be text of %d to %d characters", key, least, most);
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
    if (!read_text(hello, "hand", REQUIRED, MIN_HAND_CHARACTERS, HAND_KEY_SIZE - 1, &request->hand, error))
        return false;
    if (strlen(request->hand) >= HAND_KEY_SIZE)
        return error_set(error, "\"hand\" is longer than %d bytes", HAND_KEY_SIZE - 1);
    return read_text(hello, "token", OPTIONAL, 1, MAX_SECRET_CHARACTERS, &request->token, error) &&
           read_text(hello, "key", OPTIONAL, 1, MAX_SECRET_CHARACTERS, &request->key, error);
}

static bool read_members(struct request *request, struct error *error)
{
    const struct shape *shape = &SHAPES[request->type];
    for (const struct number *number = shape->numbers;
         number < shape->numbers + MAX_NUMBERS && number->key.name; number++)
        if (!event_key_read(&number->key, member_of(request->message, number->key.name),
                            (double *)((char *)request + number->offset), error))
            return false;
    if (!read_text(request->message, "name", shape->name, 1, NAME_MAX_CHARACTERS, &request->name, error))
        return false;
    if (request->type == REQUEST_EVENTS) {
        request->events = json_object_get(request->message, "events");
        size_t count = json_array_size(request->events);
        if (count < 1 || count > WIRE_MAX_EVENTS)
            return error_set(error, "\"events\" must be a list of 1 to %d events", WIRE_MAX_EVENTS);
    }
    return request->type != REQUEST_HELLO || read_hello(request, error);
}

static int read_message(struct request *request, struct error *error)
{
    const char *type = json_string_value(json_object_get(request->message, "type"));
    for (int i = 0; type && i < COUNT_OF(SHAPES); i++) {
        if (strcmp(type, SHAPES[i].type) != 0)
            continue;
        request->type = (enum request_type)i;
        if (i == REQUEST_HELLO && !is_supported(request->message, error))
            return CLOSE_UNSUPPORTED;
        return read_members(request, error) ? 0 : CLOSE_MALFORMED;
    }
    if (type)
        error_set(error, "unknown message type \"%s\"", type);
    else
        error_set(error, "a message needs a \"type\", as a string");
    return CLOSE_MALFORMED;
}

int wire_decode(const char *text, size_t size, struct request *request, struct error *error)
{
    *request = (struct request){.message = json_parse_object(text, size, error)};
    int code = request->message ? read_message(request, error) : CLOSE_MALFORMED;
    if (code != 0)
        json_decref(request->message);
    return code;
}
