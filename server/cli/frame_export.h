// Saves a sheet's frames as it is replayed: as a video, numbered PNG files, or both.
#pragma once

#include "cli/atomic_file.h"
#include "codec/mp4_writer.h"
#include "sheet/sheet.h"

struct frame_export {
    const char *video_path, *frames_folder; // set either or both, and zero the rest
    struct sheet *sheet;
    struct atomic_file video_file;
    struct mp4_writer *video_writer;
    uint32_t *pixels; // the last frame: only what has changed since is shaded again
    uint8_t *tiles;
    long frame_count;
};

bool frame_export_start(struct frame_export *frames, struct sheet *sheet, struct error *error);
// Adds a frame of the sheet as it is now.
bool frame_export_add(struct frame_export *frames, struct error *error);
// Only now does the video appear.
bool frame_export_finish(struct frame_export *frames, struct error *error);
void frame_export_free(struct frame_export *frames);
