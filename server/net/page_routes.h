// The routes that the network's thread answers by itself: the pages, their files, health and metrics.
#pragma once

#include "api/route.h"

// Their context is the `struct connection`. A request for a file that does not exist is left unanswered.
extern const struct route PAGE_ROUTES[];
