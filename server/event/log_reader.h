// Reads a log (protocol/log.md) a line at a time, as people really save one: with CRLF, a byte-order mark,
// blank lines or no last newline.
#pragma once

#include <stdio.h>

#include "event/event.h"

enum { LOG_VERSION = 1, LOG_MAX_LINE_BYTES = 65536 };

struct log_reader {
    FILE *file;    // set this and zero the rest; the caller closes it
    long line;     // the number of the line last read
    uint32_t tick; // of the last event, or of `end`
    uint32_t end;  // where the log ends if it holds no more than has been read
    bool cut_off;  // the log stops in mid-line, and that line was left out
    char text[LOG_MAX_LINE_BYTES];
};

enum log_item {
    LOG_EVENT,
    LOG_END,       // the `end` line, with nothing after it
    LOG_EXHAUSTED, // the file is over, without one
    LOG_INVALID,
};

// The first line without its version, which is checked. The caller releases it. NULL on error.
json_t *log_read_header(struct log_reader *reader, struct error *error);
enum log_item log_read_event(struct log_reader *reader, const struct event_grammar *grammar,
                             struct event *event, struct error *error);
