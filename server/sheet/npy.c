#include "sheet/npy.h"

#include <stdio.h>

enum { HEADER_BYTES = 118 }; // plus the ten bytes before it, this is a multiple of 64

void npy_print(const struct sheet_field *field, struct buffer *npy)
{
    char channels[16] = "", description[HEADER_BYTES], header[HEADER_BYTES + 1];
    if (field->channels > 1)
        snprintf(channels, sizeof channels, ", %d", field->channels);
    snprintf(description, sizeof description,
             "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d%s), }", field->height, field->width,
             channels);
    snprintf(header, sizeof header, "%-*s\n", HEADER_BYTES - 1, description);

    buffer_append(npy, "\x93NUMPY\x01\x00", 8);
    buffer_append_uint(npy, HEADER_BYTES, 2);
    buffer_append_text(npy, header);
    buffer_append(npy, field->values, sizeof(float) * field->width * field->height * field->channels);
}
