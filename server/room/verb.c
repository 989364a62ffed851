#include "room/verb.h"

#include <assert.h>
#include <string.h>

#include "room/class/hosts.h"
#include "room/class/people.h"
#include "room/class/register.h"
#include "room/class/rules.h"
#include "room/class/seating.h"
#include "room/class/sheets.h"
#include "room/history/history.h"
#include "room/member.h"
#include "room/waves/waves.h"

const struct verb *const VERB_TABLES[] = {MEMBER_VERBS, PEOPLE_VERBS,  RULE_VERBS, SEATING_VERBS,
                                          SHEET_VERBS,  HISTORY_VERBS, WAVE_VERBS, REGISTER_VERBS,
                                          HOST_VERBS,   NULL};

const struct verb *verb_find(const char *type)
{
    for (int i = 0; VERB_TABLES[i]; i++)
        for (const struct verb *verb = VERB_TABLES[i]; verb->type; verb++)
            if (strcmp(verb->type, type) == 0)
                return verb;
    return NULL;
}

double verb_number(const struct request *request, const char *key)
{
    int index = 0;
    while (strcmp(request->verb->keys[index].name, key) != 0) {
        index++;
        assert(index < VERB_MAX_KEYS && request->verb->keys[index].name);
    }
    return request->values[index];
}

uint32_t verb_integer(const struct request *request, const char *key)
{
    return (uint32_t)verb_number(request, key);
}

bool verb_gives(const struct request *request, const char *key)
{
    const json_t *value = json_object_get(request->message, key);
    return value && !json_is_null(value);
}
