// Exports the instruments' data as CSV. Both calls wait for the GPU, and fail without such an instrument.
#pragma once

#include "sheet/waves/wave.h"

// These are in the order of the routes' words.
enum csv_separator { CSV_COMMA, CSV_SEMICOLON, CSV_TAB };
enum csv_decimal { CSV_DECIMAL_POINT, CSV_DECIMAL_COMMA };

// A decimal comma needs another separator than the comma.
struct csv_format {
    enum unit_system units;
    enum csv_separator separator;
    enum csv_decimal decimal;
};

bool csv_export_probes(struct wave *wave, struct csv_format format, struct buffer *csv, struct error *error);
bool csv_export_screen(struct wave *wave, struct csv_format format, struct buffer *csv, struct error *error);
