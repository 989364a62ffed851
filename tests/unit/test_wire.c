// The wire's literal bytes, from protocol/vectors.json.
#include "support/test.h"

#include <sodium.h>
#include <stdlib.h>

#include "hub/message_tables.h"
#include "net/wire.h"
#include "stream/update.h"

enum { MAX_CELLS = 8 };

static json_t *vectors;

static json_t *list_of(const char *name)
{
    json_t *list = json_object_get(vectors, name);
    assert_true(json_array_size(list) > 0);
    return list;
}

static uint32_t number(const json_t *object, const char *key)
{
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static struct buffer bytes_of(const json_t *object, const char *key)
{
    const char *hex = json_string_value(json_object_get(object, key));
    struct buffer bytes = {0};
    size_t size = strlen(hex) / 2;
    assert_int_equal(sodium_hex2bin(buffer_extend(&bytes, size), size, hex, 2 * size, NULL, NULL, NULL), 0);
    return bytes;
}

static void add_patch(struct buffer *message, const json_t *patch)
{
    struct update_cell cells[MAX_CELLS];
    size_t count;
    json_t *cell;
    json_array_foreach (json_object_get(patch, "cells"), count, cell)
        cells[count] = (struct update_cell){json_integer_value(json_array_get(cell, 0)),
                                            json_integer_value(json_array_get(cell, 1))};
    struct buffer image = bytes_of(patch, "image_hex");
    update_add_patch(message, (struct update_patch){number(patch, "codec"), number(patch, "cell_width"),
                                                    number(patch, "cell_height"), count, cells, image,
                                                    number(patch, "prefix")});
    buffer_free(&image);
}

static void updates_have_these_bytes(void **state)
{
    (void)state;
    size_t i, k;
    json_t *vector, *patch;
    json_array_foreach (list_of("updates"), i, vector) {
        struct buffer message = {0}, expected = bytes_of(vector, "hex");
        update_begin(&message, (struct update_header){json_is_true(json_object_get(vector, "exact")),
                                                      number(vector, "update"), number(vector, "sheet"),
                                                      number(vector, "tick"), number(vector, "shown"),
                                                      json_is_true(json_object_get(vector, "thumbnail"))});
        json_array_foreach (json_object_get(vector, "patches"), k, patch)
            add_patch(&message, patch);
        assert_int_equal(message.size, expected.size);
        assert_memory_equal(message.bytes, expected.bytes, expected.size);
        buffer_free(&message);
        buffer_free(&expected);
    }
}

static void good_messages_are_accepted_and_no_part_of_one_is(void **state)
{
    (void)state;
    size_t i;
    json_t *text;
    json_array_foreach (list_of("good_messages"), i, text) {
        struct client_message message;
        struct error error;
        for (size_t size = 0; size < json_string_length(text); size++)
            assert_int_equal(wire_decode(json_string_value(text), size, &message, &error), CLOSE_MALFORMED);
        assert_int_equal(wire_decode(json_string_value(text), json_string_length(text), &message, &error), 0);
        json_decref(message.json);
    }
}

static void bad_messages_get_their_code_and_reason(void **state)
{
    (void)state;
    size_t i;
    json_t *vector;
    json_array_foreach (list_of("bad_messages"), i, vector) {
        const char *text = json_string_value(json_object_get(vector, "text"));
        struct client_message message;
        struct error error;
        assert_int_equal(wire_decode(text, strlen(text), &message, &error), number(vector, "code"));
        assert_contains(error.text, json_string_value(json_object_get(vector, "reason")));
    }
}

// The server's tests send each of these from every lesser role, so none may be missing.
static void every_message_has_a_vector_with_its_least_role(void **state)
{
    (void)state;
    json_t *roles = json_object(), *vector;
    size_t i;
    json_array_foreach (list_of("least_roles"), i, vector) {
        char *text = json_dumps(json_object_get(vector, "message"), 0);
        struct client_message message;
        assert_int_equal(wire_decode(text, strlen(text), &message, &(struct error){0}), 0);
        json_object_set(roles, message.def->type, json_object_get(vector, "role"));
        json_decref(message.json);
        free(text);
    }
    for (int table = 0; MESSAGE_TABLES[table]; table++) {
        for (const struct message_def *def = MESSAGE_TABLES[table]; def->type; def++) {
            if (!json_object_get(roles, def->type))
                fail_msg("least_roles lacks \"%s\"", def->type);
            assert_string_equal(json_string_value(json_object_get(roles, def->type)),
                                ROLE_NAMES[def->min_role]);
        }
    }
    json_decref(roles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(updates_have_these_bytes),
        cmocka_unit_test(every_message_has_a_vector_with_its_least_role),
        cmocka_unit_test(good_messages_are_accepted_and_no_part_of_one_is),
        cmocka_unit_test(bad_messages_get_their_code_and_reason),
    };
    vectors = json_load_file("protocol/vectors.json", 0, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(vectors);
    return failures;
}
