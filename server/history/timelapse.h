// Renders a sheet's whole history as a short video. It uses the track, so nothing is simulated again. Time in
// which nothing changed is left out, and the video ends on a still picture. It blocks.
#pragma once

#include "base/progress.h"
#include "codec/mp4_writer.h"
#include "store/branch_reader.h"

enum { TIMELAPSE_STILL_S = 2 };

struct timelapse {
    const struct branch_reader *branch_reader;
    const struct sheet_spec *spec;
    uint32_t end;        // a tick
    struct picture last; // the sheet at that tick, which is sharper than the track's
    int seconds;         // in all; more than TIMELAPSE_STILL_S

    struct progress *progress;
};

// `file` is as mp4_writer_start takes it.
bool timelapse_render(const struct timelapse *timelapse, FILE *file, struct error *error);
