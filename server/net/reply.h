// Writes the answer to a link's call: its headers, then its body or its file, a piece at a time.
#pragma once

#include "net/link.h"

// Notes what the answer needs of the request's headers, while they exist.
void reply_prepare(struct link *link);
bool reply_is_sent(const struct link *link);
// One write. False if the connection is dead.
bool reply_write(struct link *link);
