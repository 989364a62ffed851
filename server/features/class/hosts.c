#include "features/class/hosts.h"

#include <sodium.h>
#include <string.h>

#include "api/keys.h"
#include "api/route.h"
#include "base/log.h"
#include "base/sentence.h"
#include "base/text.h"
#include "features/class/people.h"
#include "features/class/projectors.h"
#include "features/class/rules.h"
#include "store/room_file.h"

enum { LOST_KEY_DIGEST = 2 }; // real digests are odd

bool hosts_match_key(const struct room *room, const char *key)
{
    return keys_match_host(room->server->data_dir, room->record.id, room->record.rules[RULE_HOST_KEYS], key);
}

bool hosts_have_name(const struct room *room, const char *name)
{
    for (const struct person *person = room->people; person; person = person->next)
        if (person->record.role == ROLE_HOST && text_matches_loosely(person->record.name, name))
            return true;
    return false;
}

static void derive_key(const struct data_dir *data_dir, const struct room_record *room, char key[TOKEN_SIZE])
{
    keys_derive_host(data_dir, room->id, room->rules[RULE_HOST_KEYS], key);
}

uint32_t hosts_digest_key(const struct data_dir *data_dir, const struct room_record *room)
{
    char key[TOKEN_SIZE];
    uint8_t hash[crypto_generichash_BYTES_MIN];
    derive_key(data_dir, room, key);
    crypto_generichash(hash, sizeof hash, (const uint8_t *)key, strlen(key), NULL, 0);
    return (uint32_t)hash[0] << 24 | hash[1] << 16 | hash[2] << 8 | hash[3] | 1;
}

// An appointed host becomes a painter again. A host who joined with the key loses their token.
static void end_hosts(struct room *room, uint32_t spared)
{
    for (struct person *person = room->people; person; person = person->next) {
        if (person->record.role != ROLE_HOST || person->record.id == spared)
            continue;
        if (person->record.appointed)
            people_set_role(room, person, ROLE_PAINTER);
        else
            people_end_token(room, person, CLOSE_FORBIDDEN, SENTENCE_CLOSED_NEW_HOST_LINK);
    }
}

static void store_key_digest(struct room *room)
{
    room->record.rules[RULE_HOST_KEY_CHECK] = hosts_digest_key(room->server->data_dir, &room->record);
    rules_announce(room);
}

void hosts_check_key(struct room *room)
{
    uint32_t stored = room->record.rules[RULE_HOST_KEY_CHECK];
    if (stored == hosts_digest_key(room->server->data_dir, &room->record))
        return;
    if (stored != 0) {
        end_hosts(room, 0);
        projectors_keep_only(room, NULL);
    }
    store_key_digest(room);
}

static bool store_lost_key_digest(struct room_file *file, struct error *error)
{
    struct change change = {.type = SAVE_ROOM};
    if (!room_file_read_room(file, &change.room, error))
        return false;
    if (change.room.rules[RULE_HOST_KEY_CHECK] != 0)
        return true;
    change.room.rules[RULE_HOST_KEY_CHECK] = LOST_KEY_DIGEST;
    return room_file_write(file, &change, 1, error);
}

void hosts_invalidate_keys(const struct data_dir *data_dir)
{
    glob_t paths = data_dir_list_rooms(data_dir);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct error error;
        struct room_file *file = room_file_open(paths.gl_pathv[i], &error);
        if (!file || !store_lost_key_digest(file, &error))
            log_error("room.unreadable", "%s keeps its hosts: %s", paths.gl_pathv[i], error.text);
        room_file_close(file);
    }
    globfree(&paths);
}

// The key can delete the room, so a co-host may not have it.
static void replace_key(struct room *room, struct http_request *request)
{
    const struct person *caller = room_find_person(room, request->person);
    if (caller && caller->record.appointed) {
        http_refuse(request, 403, SENTENCE(COHOST_CANNOT_RELINK));
        return;
    }
    uint32_t *rules = room->record.rules;
    end_hosts(room, request->person); // first, so that they never hear the next projector key
    rules[RULE_HOST_KEYS]++;
    rules[RULE_PROJECTOR_KEYS]++;
    directory_set_host_keys(room->server->directory, room->record.id, rules[RULE_HOST_KEYS]);
    store_key_digest(room);

    char key[TOKEN_SIZE];
    derive_key(room->server->data_dir, &room->record, key);
    http_respond_json(request, json_pack("{ss}", "key", key));
}

static void sign_out(struct session *host, const struct client_message *message)
{
    (void)message;
    if (host->person->record.appointed)
        people_set_role(host->room, host->person, ROLE_PAINTER);
    else
        people_end_token(host->room, host->person, CLOSE_FORBIDDEN, SENTENCE_CLOSED_SIGNED_OUT);
}

const struct message_def HOST_MESSAGES[] = {
    {"sign_out", ROLE_HOST, .run = sign_out},
    {0},
};

const struct route HOST_ROUTES[] = {
    {METHOD_POST, "host-key", ROLE_HOST, .handle = replace_key},
    {0},
};
