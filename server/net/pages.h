// The routes that the network's thread answers by itself: the pages, their files, health and metrics.
#pragma once

#include "net/link.h"

// Each answers the link's call, which is a GET, and returns true; or false if the path is not one of these.
bool pages_answer(struct link *link, const char *path);
// `rest` follows "/r/ROOM". The page comes even with a refusal, and explains it.
bool pages_answer_room(struct link *link, const char *rest, enum refusal refusal);
