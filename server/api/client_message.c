#include "api/message_def.h"

#include <assert.h>
#include <string.h>

#include "features/class/class_register.h"
#include "features/class/hosts.h"
#include "features/class/people.h"
#include "features/class/rules.h"
#include "features/class/seating.h"
#include "features/class/sheets.h"
#include "features/history/history.h"
#include "features/session/session_messages.h"
#include "features/waves/waves.h"

const struct message_def *const MESSAGE_TABLES[] = {
    SESSION_MESSAGES, PEOPLE_MESSAGES, RULE_MESSAGES,     SEATING_MESSAGES, SHEET_MESSAGES,
    HISTORY_MESSAGES, WAVE_MESSAGES,   REGISTER_MESSAGES, HOST_MESSAGES,    NULL};

const struct message_def *message_def_find(const char *type)
{
    for (int i = 0; MESSAGE_TABLES[i]; i++)
        for (const struct message_def *def = MESSAGE_TABLES[i]; def->type; def++)
            if (strcmp(def->type, type) == 0)
                return def;
    return NULL;
}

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
