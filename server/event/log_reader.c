#include "event/log_reader.h"

#include <errno.h>
#include <string.h>

#include "base/sentence.h"
#include "event/json.h"

static const struct event_key VERSION = {"inkpond", EVENT_INTEGER, .min = 1, .max = 1e9, .required = true};
static const struct event_key TICK = {"tick", EVENT_INTEGER, .max = UINT32_MAX, .required = true};
static const struct event_key WHO = {"who", EVENT_INTEGER, .max = UINT32_MAX};
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static bool is_blank(int c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

// Finds the next line that is not blank, and trims its end. `size` is 0 at the end of the file.
static bool read_line(struct log_reader *reader, size_t *size, struct error *error)
{
    for (*size = 0; *size == 0 && !feof(reader->file);) {
        reader->line++;
        for (int c; (c = getc_unlocked(reader->file)) != EOF && c != '\n';) {
            if (*size < sizeof reader->text)
                reader->text[(*size)++] = (char)c;
            else if (c != '\r')
                return error_set_code(error, LOG_LINE_TOO_LONG, LOG_MAX_LINE_BYTES);
            if (reader->line == 1 && *size == 3 && memcmp(reader->text, BYTE_ORDER_MARK, 3) == 0)
                *size = 0;
        }
        if (ferror(reader->file))
            return error_set(error, "cannot read: %s", strerror(errno));
        while (*size > 0 && is_blank(reader->text[*size - 1]))
            --*size;
    }
    return true;
}

// Whether a line that is not JSON opens an object, and the file stops before it closes.
static bool is_cut_off(const struct log_reader *reader, size_t size)
{
    const char *first = reader->text;
    while (is_blank(*first))
        first++;
    return feof(reader->file) && *first == '{' && reader->text[size - 1] != '}';
}

json_t *log_read_header(struct log_reader *reader, struct error *error)
{
    size_t size;
    if (!read_line(reader, &size, error))
        return NULL;
    if (size == 0) {
        reader->line = 1;
        error_set_code(error, LOG_EMPTY);
        return NULL;
    }
    json_t *header = json_parse_object(reader->text, size, error);
    double version;
    if (!header || !event_key_take(&VERSION, header, &version, error))
        error_set_code(error, LOG_HEADER, error);
    else if (version > LOG_VERSION)
        error_set_code(error, LOG_TOO_NEW, version, LOG_VERSION);
    else
        return header;
    json_decref(header);
    return NULL;
}

static bool read_end(struct log_reader *reader, const json_t *rest, struct error *error)
{
    if (json_object_size(rest) > 1)
        return error_set_code(error, LOG_END_HAS_KEYS);
    size_t size;
    return read_line(reader, &size, error) && (size == 0 || error_set_code(error, LOG_AFTER_END));
}

static enum log_item read_object(struct log_reader *reader, const struct event_grammar *grammar,
                                 json_t *object, struct event *event, struct error *error)
{
    double tick, who;
    if (!event_key_take(&TICK, object, &tick, error) || !event_key_take(&WHO, object, &who, error))
        return LOG_INVALID;
    if (tick < reader->tick) {
        error_set_code(error, LOG_OUT_OF_ORDER, tick, reader->tick);
        return LOG_INVALID;
    }
    reader->tick = reader->end = (uint32_t)tick;

    const char *op = json_string_value(json_object_get(object, "op"));
    if (op && strcmp(op, "end") == 0)
        return read_end(reader, object, error) ? LOG_END : LOG_INVALID;
    if (!event_from_json(grammar, object, event, error))
        return LOG_INVALID;
    event->tick = reader->tick;
    event->who = (uint32_t)who;
    reader->end += reader->end < UINT32_MAX; // one step after the last event
    return LOG_EVENT;
}

enum log_item log_read_event(struct log_reader *reader, const struct event_grammar *grammar,
                             struct event *event, struct error *error)
{
    size_t size;
    if (!read_line(reader, &size, error))
        return LOG_INVALID;
    if (size == 0)
        return LOG_EXHAUSTED;

    json_t *object = json_parse_object(reader->text, size, error);
    if (!object) {
        reader->cut_off = is_cut_off(reader, size);
        return reader->cut_off ? LOG_EXHAUSTED : LOG_INVALID;
    }
    enum log_item item = read_object(reader, grammar, object, event, error);
    json_decref(object);
    return item;
}
