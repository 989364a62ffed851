#include "cli/output_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "codec/png.h"
#include "sheet/background.h"
#include "sheet/npy.h"

bool output_file(const char *path, struct buffer *contents, struct error *error)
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

bool output_png(struct sheet *sheet, enum background background, const char *path, struct error *error)
{
    struct picture picture = background_copy_picture(sheet, background);
    if (!picture.pixels)
        return error_set(error, "cannot write %s: the back end failed", path);
    struct buffer png = {0};
    png_encode_on(picture, background, &png);
    free((void *)picture.pixels);
    return output_file(path, &png, error);
}

bool output_npy(struct sheet *sheet, const char *field_name, const char *path, struct error *error)
{
    struct sheet_field field;
    if (!sheet_read_field(sheet, field_name, &field, error))
        return false;

    struct buffer npy = {0};
    npy_print(&field, &npy);
    free(field.values);
    return output_file(path, &npy, error);
}

bool output_make_folder(const char *path, struct error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           error_set(error, "cannot make the folder %s: %s", path, strerror(errno));
}
