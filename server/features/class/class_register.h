// The register: everyone whom a room knows, and how a pupil gets their own name back on another device
// (protocol/class.md).
#pragma once

#include "api/message_def.h"

extern const struct message_def REGISTER_MESSAGES[];
