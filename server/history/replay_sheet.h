// A stand-in for a sheet, which only shows the tiles that it is handed. A live sheet that holds one is
// watched, projected and photographed like any other. It is always at rest, and cannot be saved or painted
// on.
#pragma once

#include "sheet/sheet.h"
#include "stream/frame.h"

// It has the size and, for now, the settings of `like`. sheet_destroy releases it.
struct sheet *replay_sheet_create(const struct sheet *like);
void replay_sheet_show(struct sheet *screen, const struct frame *frame);
// Takes the settings. False if they are as before.
bool replay_sheet_describe(struct sheet *screen, json_t *settings);
