// The server's metrics, as Prometheus text.
#pragma once

#include "net/connection.h"

void metrics_print(const struct network *network, struct buffer *text);
