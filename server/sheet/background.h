// A sheet's picture as it is saved: on its paper, on white, or transparent.
#pragma once

#include "sheet/sheet.h"

// Reads "paper", "white" or "transparent". NULL means paper.
bool background_from_name(const char *name, enum background *background, struct error *error);

// A copy of the whole picture, whose pixels the caller frees. No shading may be under way. It is all zero if
// the back end has failed. A kind without paper gives its usual, opaque picture on every background.
struct picture background_copy_picture(struct sheet *sheet, enum background background);
