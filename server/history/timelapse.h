// A sheet's whole past as a short film, made from its picture track, so that nothing is simulated again.
// Time in which nothing changed is left out, and the film ends on a held picture. It blocks.
#pragma once

#include "base/progress.h"
#include "codec/mp4_writer.h"
#include "store/branch_reader.h"

enum { TIMELAPSE_HELD_S = 2 };

struct timelapse {
    const struct branch_reader *branch_reader;
    const struct sheet_spec *spec;
    uint32_t end;        // a tick
    struct picture last; // the sheet at that tick, which is sharper than the track's
    int seconds;         // in all, more than those held

    struct progress *progress;
    struct mp4_monitor watch; // also asked before each frame
};

// `file` is as mp4_writer_start takes it.
bool timelapse_make(const struct timelapse *timelapse, FILE *file, struct error *error);
