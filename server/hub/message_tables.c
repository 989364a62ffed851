#include "hub/message_tables.h"

#include <string.h>

#include "features/class/class_register.h"
#include "features/class/handouts.h"
#include "features/class/hosts.h"
#include "features/class/people.h"
#include "features/class/rules.h"
#include "features/class/seating.h"
#include "features/class/sheets.h"
#include "features/demo/demo.h"
#include "features/history/history.h"
#include "features/session/session_messages.h"
#include "features/waves/waves.h"

const struct message_def *const MESSAGE_TABLES[] = {
    SESSION_MESSAGES, DEMO_MESSAGES,    PEOPLE_MESSAGES, RULE_MESSAGES,     SEATING_MESSAGES, SHEET_MESSAGES,
    HANDOUT_MESSAGES, HISTORY_MESSAGES, WAVE_MESSAGES,   REGISTER_MESSAGES, HOST_MESSAGES,    NULL};

const struct message_def *message_def_find(const char *type)
{
    for (int i = 0; MESSAGE_TABLES[i]; i++)
        for (const struct message_def *def = MESSAGE_TABLES[i]; def->type; def++)
            if (strcmp(def->type, type) == 0)
                return def;
    return NULL;
}
