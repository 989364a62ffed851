#include "support/test.h"

#include "base/sentence.h"

static void assert_sentence(const struct error *error, const char *text, const char *code, const char *args)
{
    assert_string_equal(error->text, text);
    assert_string_equal(error->code, code);
    assert_string_equal(error->args, args);
}

static void the_text_and_the_arguments_come_from_one_template(void **state)
{
    (void)state;
    struct error error;
    assert_false(error_set_code(&error, OUT_OF_RANGE, "size", 1e300, 0.1, UINT32_MAX));
    assert_sentence(&error, "\"size\" is 1e+300, but must be from 0.1 to 4294967295", "out_of_range",
                    "{\"key\":\"size\",\"value\":1e300,\"min\":0.1,\"max\":4294967295}");
    const char *const words[] = {"fixed", "free", NULL};
    assert_sentence(SENTENCE(NOT_A_WORD, "edge", words), "\"edge\" must be one of: fixed, free", "not_a_word",
                    "{\"key\":\"edge\",\"choices\":[\"fixed\",\"free\"]}");
    assert_sentence(SENTENCE_OF(SENTENCE_NO_SUCH_SHEET), "There is no such sheet.", "no_such_sheet", "{}");
}

static void an_error_can_be_its_own_cause(void **state)
{
    (void)state;
    struct error error;
    error_set_code(&error, LOG_EMPTY);
    error_set_code(&error, LOG_LINE, 3, &error);
    assert_sentence(
        &error, "3: the log is empty", "log_line",
        "{\"line\":3,\"cause\":{\"text\":\"the log is empty\",\"code\":\"log_empty\",\"args\":{}}}");
}

static void an_argument_is_one_line_of_utf8_and_never_a_template(void **state)
{
    (void)state;
    assert_sentence(SENTENCE(UNKNOWN_KEY, "{key}%s", "a\n\xff"), "\"{key}%s\" has no key \"a ?\"",
                    "unknown_key", "{\"op\":\"{key}%s\",\"key\":\"a ?\"}");
}

static void assert_is_other(const struct error *error)
{
    json_t *sent = sentence_to_json(error);
    json_t *expected =
        json_pack("{ss ss s{ss}}", "text", error->text, "code", "other", "args", "detail", error->text);
    assert_true(json_equal(sent, expected));
    json_decref(sent);
    json_decref(expected);
}

static void a_plain_error_is_sent_as_other(void **state)
{
    (void)state;
    struct error error = *SENTENCE(LOG_EMPTY);
    error_set(&error, "sheet 2: %s", error.text);
    assert_is_other(&error);
}

static void arguments_that_do_not_fit_leave_only_the_text(void **state)
{
    (void)state;
    char quotes[1000] = "";
    memset(quotes, '"', sizeof quotes - 1);
    assert_is_other(SENTENCE(UNKNOWN_KEY, quotes, quotes));
}

// sentence_format asserts that the count agrees with the template.
static void check_entry(enum sentence sentence, int count)
{
    json_t *args[8] = {0};
    for (int i = 0; i < count; i++)
        args[i] = json_integer(i);
    struct error error;
    sentence_format(&error, sentence, count, args);
    json_t *sent = sentence_to_json(&error);
    assert_int_equal(json_object_size(json_object_get(sent, "args")), count);
    json_decref(sent);
}

static void each_entry_names_as_many_arguments_as_it_takes(void **state)
{
    (void)state;
#define X(name, count, template) check_entry(SENTENCE_##name, count);
#include "base/sentences.def"
#undef X
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_and_the_arguments_come_from_one_template),
        cmocka_unit_test(an_error_can_be_its_own_cause),
        cmocka_unit_test(an_argument_is_one_line_of_utf8_and_never_a_template),
        cmocka_unit_test(a_plain_error_is_sent_as_other),
        cmocka_unit_test(arguments_that_do_not_fit_leave_only_the_text),
        cmocka_unit_test(each_entry_names_as_many_arguments_as_it_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
