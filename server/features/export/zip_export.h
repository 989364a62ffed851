// The pictures and logs of a room, a hand-out or a pupil as one zip. It is sent as it is made, a sheet at a
// time, so that it takes no disk and the memory of one picture.
#pragma once

#include "room/room.h"

// Whether a zip that is being sent has yet to finish with that sheet.
bool zip_export_needs_sheet(const struct room *room, const struct sheet_record *sheet);
