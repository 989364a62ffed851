// The list of every feature's messages. The tables are constant, so any thread may search them.
#pragma once

#include "api/message_def.h"

// Every table, then NULL.
extern const struct message_def *const MESSAGE_TABLES[];

// NULL if there is no such message.
const struct message_def *message_def_find(const char *type);
