// The server's figures, as Prometheus text.
#pragma once

#include "net/link.h"

void metrics_print(const struct network *network, struct buffer *text);
