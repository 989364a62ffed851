// The server's own log: one line an entry, on standard error, from any thread. Never pass it a secret.
#pragma once

// `event` is a stable name such as "room.opened", which scripts may match. The rest is for people.
#define log_info(event, ...) log_line("info", event, __VA_ARGS__)
#define log_warning(event, ...) log_line("warning", event, __VA_ARGS__)
#define log_error(event, ...) log_line("error", event, __VA_ARGS__)

void log_line(const char *level, const char *event, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
