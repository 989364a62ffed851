// Reads a sheet's log to learn who has painted on it, when room/authorship.h has lost track.
#pragma once

#include "room/room.h"

// Starts to find out about the sheets that pupils have open.
void authorship_run(struct room *room);
