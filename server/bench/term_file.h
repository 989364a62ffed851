// Turns a room that has had one lesson into a room that has had many.
#pragma once

#include "base/error.h"

// Adds so many more weeks of each pupil's sheet to the only room of a data folder, which no server may be
// using. Each new sheet shares the log and the track of the first, and has a keyframe of its own.
bool term_file_add_weeks(const char *data, int weeks, struct error *error);
