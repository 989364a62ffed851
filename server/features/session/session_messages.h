// The messages that every page uses: events, its cursor, its view, and which sheet it has open
// (protocol/wire.md).
#pragma once

#include "api/message_def.h"

extern const struct message_def SESSION_MESSAGES[];
