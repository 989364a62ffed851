// Why something failed, as one line for a person. Whoever handles the failure logs it, once.
#pragma once

#include <stdbool.h>

struct error {
    char text[320];
};

// Always false, so that a function can `return error_set(...)`. The arguments may include error->text.
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
