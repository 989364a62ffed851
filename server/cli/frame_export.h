// Films a sheet as it is replayed: into a video, numbered PNG files, or both.
#pragma once

#include "cli/atomic_file.h"
#include "codec/mp4_writer.h"
#include "sheet/sheet.h"

struct camera {
    const char *video_path, *frames_folder; // set either or both, and zero the rest
    struct sheet *sheet;
    struct draft draft;
    struct mp4_writer *video_writer;
    uint32_t *pixels; // the last frame: only what has changed since is shaded again
    uint8_t *tiles;
    long frame_count;
};

bool camera_start(struct camera *camera, struct sheet *sheet, struct error *error);
// Takes a frame of the sheet as it is now.
bool camera_shoot(struct camera *camera, struct error *error);
// Only now does the video appear.
bool camera_finish(struct camera *camera, struct error *error);
void camera_free(struct camera *camera);
