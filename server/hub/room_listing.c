#include "hub/room_listing.h"

#include "api/keys.h"
#include "base/sentence.h"
#include "hub/room_lifecycle.h"

json_t *listing_describe(const struct server *server, const struct listing *listing)
{
    char key[TOKEN_SIZE];
    keys_derive_host(server->data_dir, listing->id, listing->host_keys, key);
    json_t *entry = json_pack("{ss ss ss ss sI si}", "id", listing->id, "code", listing->code, "name",
                              listing->name, "key", key, "created", (json_int_t)listing->created, "people",
                              room_lifecycle_count_people(server, listing->id));
    if (listing->problem.text[0]) {
        json_t *problem = sentence_to_json(&listing->problem);
        json_object_set(entry, "problem", json_object_get(problem, "text"));
        json_object_set(entry, "problem_code", json_object_get(problem, "code"));
        json_object_set(entry, "problem_args", json_object_get(problem, "args"));
        json_decref(problem);
    }
    return entry;
}

void listing_measure(const struct data_dir *data_dir, json_t *entry)
{
    int64_t used, bytes;
    data_dir_measure_room(data_dir, json_string_value(json_object_get(entry, "id")), &used, &bytes);
    json_object_set_new(entry, "used", json_integer(used));
    json_object_set_new(entry, "bytes", json_integer(bytes));
}
