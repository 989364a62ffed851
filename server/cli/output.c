#include "cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stream/image.h"

// Frees the contents.
static bool write_file(const char *path, struct buffer *contents, struct error *error)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(contents->bytes, 1, contents->size, file) == contents->size;
    if (file && fclose(file) != 0)
        written = false;
    if (!written)
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    buffer_free(contents);
    return written;
}

bool output_png(struct sheet *sheet, const char *path, struct error *error)
{
    struct picture picture = sheet_picture(sheet);
    if (!picture.pixels)
        return error_set(error, "cannot write %s: the back end failed", path);
    struct buffer png = {0};
    image_write_png(picture, false, &png);
    return write_file(path, &png, error);
}

bool output_npy(struct sheet *sheet, const char *field_name, const char *path, struct error *error)
{
    struct sheet_field field;
    if (!sheet_read_field(sheet, field_name, &field, error))
        return false;

    enum { HEADER_BYTES = 118 }; // with the ten before it, a multiple of 64
    char channels[16] = "", description[HEADER_BYTES], header[HEADER_BYTES + 1];
    if (field.channels > 1)
        snprintf(channels, sizeof channels, ", %d", field.channels);
    snprintf(description, sizeof description,
             "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d%s), }", field.height, field.width,
             channels);
    snprintf(header, sizeof header, "%-*s\n", HEADER_BYTES - 1, description);

    struct buffer npy = {0};
    buffer_append(&npy, "\x93NUMPY\x01\x00", 8);
    buffer_append_uint(&npy, HEADER_BYTES, 2);
    buffer_append_text(&npy, header);
    buffer_append(&npy, field.values, sizeof(float) * field.width * field.height * field.channels);
    free(field.values);
    return write_file(path, &npy, error);
}
