#include "support/test.h"

#include "base/memory.h"
#include "event/event.h"
#include "event/json.h"

static const struct event_key KEYS[] = {
    {"x", EVENT_NUMBER, .min = -5000, .max = 5000, .steps_per_unit = 100, .required = true},
    {"tension", EVENT_NUMBER, .max = 1, .fallback = 7.2e-5},
    {"edge", EVENT_WORD, .words = (const char *const[]){"fixed", "free", NULL}},
    {"color", EVENT_COLOR, .fallback = 0},
    {"on", EVENT_FLAG, .fallback = 1},
};
static const struct event_form FORMS[] = {{.op = "mark", .keys = KEYS, .key_count = COUNT_OF(KEYS)}};
static const struct event_grammar GRAMMAR = {FORMS, COUNT_OF(FORMS)};

static bool parse(const char *text, size_t size, struct event *event, struct error *error)
{
    json_t *object = json_parse_object(text, size, error);
    json_object_del(object, "tick");
    json_object_del(object, "who");
    bool valid = object && event_from_json(&GRAMMAR, object, event, error);
    json_decref(object);
    return valid;
}

static void prints_only_what_was_given_as_it_was_written(void **state)
{
    (void)state;
    const char *text = "{\"color\":\"#2B4FA0\",\"op\":\"mark\",\"x\":0.604,\"edge\":\"free\",\"on\":false}";
    struct event event = {0};
    struct error error;
    assert_true(parse(text, strlen(text), &event, &error));
    assert_true(event.values[1] == 7.2e-5 && !event_gives(&event, 1));
    struct buffer line = {0};
    event_print(&GRAMMAR, &event, &line);
    buffer_append(&line, "", 1);
    assert_string_equal((const char *)line.bytes,
                        "{\"tick\":0,\"who\":0,\"op\":\"mark\",\"x\":0.6,\"edge\":\"free\","
                        "\"color\":\"#2b4fa0\",\"on\":false}\n");
    buffer_free(&line);
}

static void a_printed_event_reads_back_bit_for_bit(void **state)
{
    (void)state;
    for (int i = 0; i < 20000; i++) {
        json_t *object =
            json_pack("{ss sf sf}", "op", "mark", "x", (i - 10000) * 0.49999731, "tension", 1.0 / (i + 1));
        struct event live, logged;
        struct error error;
        struct buffer line = {0};
        assert_true(event_from_json(&GRAMMAR, object, &live, &error));
        event_print(&GRAMMAR, &live, &line);
        assert_true(parse((const char *)line.bytes, line.size, &logged, &error));
        assert_memory_equal(live.values, logged.values, sizeof live.values);
        json_decref(object);
        buffer_free(&line);
    }
}

static void each_mistake_is_named(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"{\"op\":\"mark\"}", "\"x\" is missing"},
        {"{\"op\":\"mark\",\"x\":\"1\"}", "\"x\" must be a number"},
        {"{\"op\":\"mark\",\"x\":5001}", "must be from -5000 to 5000"},
        {"{\"op\":\"mark\",\"x\":1,\"x\":2}", "duplicate"},
        {"{\"op\":\"mark\",\"x\":1,\"edge\":\"open\"}", "one of: fixed, free"},
        {"{\"op\":\"mark\",\"x\":1,\"color\":\"#12345g\"}", "#rrggbb"},
        {"{\"op\":\"mark\",\"x\":1,\"on\":1}", "true or false"},
        {"{\"op\":\"a\\nb\"}", "no op \"a b\""},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct event event;
        struct error error;
        assert_false(parse(CASES[i][0], strlen(CASES[i][0]), &event, &error));
        assert_contains(error.text, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_only_what_was_given_as_it_was_written),
        cmocka_unit_test(a_printed_event_reads_back_bit_for_bit),
        cmocka_unit_test(each_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
