// A client's message. Each event in it must come back the same from the log line that it would become.
#include <assert.h>

#include "event/json.h"
#include "fuzz/fuzz.h"
#include "net/wire.h"

static void check_event(const struct event_grammar *grammar, json_t *json)
{
    struct event event, again;
    struct error error;
    if (!event_from_json(grammar, json, &event, &error)) {
        json_t *text = json_string(error.text); // a refusal must be UTF-8
        assert(text);
        json_decref(text);
        return;
    }
    struct buffer line = {0};
    event_print(grammar, &event, &line);
    json_t *logged = json_parse_object((const char *)line.bytes, line.size, &error);
    json_object_del(logged, "tick");
    json_object_del(logged, "who");
    assert(logged && event_from_json(grammar, logged, &again, &error));
    assert(again.op == event.op && again.given == event.given);
    for (int key = 0; key < grammar->forms[event.op].key_count; key++)
        assert(!event_gives(&event, key) || again.values[key] == event.values[key]);
    json_decref(logged);
    buffer_free(&line);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct client_message message;
    if (wire_decode((const char *)bytes, size, &message, &(struct error){0}) != 0)
        return 0;
    size_t i;
    json_t *event;
    json_array_foreach (json_object_get(message.json, "events"), i, event)
        for (int kind = 0; SHEET_KINDS[kind]; kind++)
            check_event(SHEET_KINDS[kind]->grammar, event);
    json_decref(message.json);
    return 0;
}
