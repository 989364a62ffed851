#include "api/client_message.h"

#include <assert.h>
#include <string.h>

double message_number(const struct client_message *message, const char *key)
{
    int index = 0;
    while (strcmp(message->def->keys[index].name, key) != 0) {
        index++;
        assert(index < MESSAGE_MAX_KEYS && message->def->keys[index].name);
    }
    return message->values[index];
}

uint32_t message_integer(const struct client_message *message, const char *key)
{
    return (uint32_t)message_number(message, key);
}

bool message_has(const struct client_message *message, const char *key)
{
    const json_t *value = json_object_get(message->json, key);
    return value && !json_is_null(value);
}

bool message_defines(const struct client_message *message, const char *key)
{
    const struct event_key *keys = message->def->keys;
    for (int index = 0; index < MESSAGE_MAX_KEYS && keys[index].name; index++)
        if (strcmp(keys[index].name, key) == 0)
            return true;
    return false;
}
