// Reads a branch's track: what the sheet looked like at any tick, without simulating it. Every call blocks,
// and a track reader belongs to one thread.
#pragma once

#include "store/branch_reader.h"

struct track_reader;

// The branch reader must outlive it.
struct track_reader *track_reader_open(const struct branch_reader *branch_reader,
                                       const struct sheet_spec *spec);
// Accepts NULL.
void track_reader_close(struct track_reader *track);

// Brings the picture to that tick, forwards or back; LAST_TICK gives the newest. Only each tile's latest
// version is decoded, so no seek costs more than a few whole pictures. `changed`, which may be NULL, is a set
// to which the tiles that were redrawn are added.
bool track_reader_seek(struct track_reader *track, uint32_t tick, uint8_t *changed, struct error *error);
// It has the size of the sheet's picture, and holds until the next seek.
struct picture track_reader_picture(const struct track_reader *track);
// When the newest part of that picture was recorded, which on a busy sheet is seconds before the tick sought.
uint32_t track_reader_pictured_tick(const struct track_reader *track);
