// Reads the picture track of a past: what the sheet looked like at any tick, without simulating it.
// Every call blocks, and a track belongs to one thread.
#pragma once

#include "store/branch_reader.h"

struct track;

// The past must outlive it.
struct track *track_open(const struct branch_reader *branch_reader, const struct sheet_spec *spec);
// Accepts NULL.
void track_close(struct track *track);

// Brings the picture to that tick, forwards or back; LAST_TICK gives the newest. Only each tile's latest
// version is decoded, so no seek costs more than a few whole pictures. `changed`, which may be NULL, is a set
// to which the tiles that were redrawn are added.
bool track_seek(struct track *track, uint32_t tick, uint8_t *changed, struct error *error);
// It has the size of the sheet's picture, and holds until the next seek.
struct picture track_picture(const struct track *track);
// When the newest part of that picture was recorded, which on a busy sheet is seconds before the tick sought.
uint32_t track_pictured_tick(const struct track *track);
