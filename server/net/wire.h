// A client's text messages (protocol/wire.md), parsed and checked.
#pragma once

#include "api/client_message.h"
#include "base/error.h"

enum { WIRE_MAX_MESSAGE_BYTES = 65536, WIRE_MAX_EVENTS = 256 };

// Returns 0 and fills in the message, whose JSON the caller then owns; or the code to close with.
int wire_decode(const char *text, size_t size, struct client_message *message, struct error *error);
