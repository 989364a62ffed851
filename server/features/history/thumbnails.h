// A row of small pictures from a sheet's track, as one JPEG, for the timeline (protocol/history.md).
#pragma once

#include "api/route.h"

void thumbnails_send(struct room *room, struct http_request *request);
