// A sheet that simulates nothing, and only shows the tiles that a player gives it. A live sheet that holds
// one can be watched, projected and downloaded like any other. It is always at rest, and cannot be saved or
// painted on.
#pragma once

#include "sheet/sheet.h"
#include "stream/frame.h"

// It has the size and, for now, the settings of `like`. sheet_destroy releases it.
struct sheet *replay_sheet_create(const struct sheet *like);
void replay_sheet_show(struct sheet *sheet, const struct frame *frame);
// Takes the settings. False if they are as before.
bool replay_sheet_set_settings(struct sheet *sheet, json_t *settings);
