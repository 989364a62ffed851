// Why something failed, as one line for a person. Whoever handles the failure logs it, once.
#pragma once

#include <stdbool.h>

struct error {
    char text[320];
    // What a client needs to word it in another language (sentence.h). Both are empty after error_set.
    char code[32];
    char args[1024]; // a JSON object
};

// For what only reaches a terminal or the server's log, and for errors from the system or a library. Always
// false, so that a function can `return error_set(...)`. The arguments may include error->text.
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
