#include "net/static_files.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"

extern const struct asset CLIENT_FILES[];

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

static const struct file_type {
    const char *extension, *media_type;
    bool compresses;
} TYPES[] = {
    {".html", "text/html; charset=utf-8", true},
    {".js", "text/javascript; charset=utf-8", true},
    {".css", "text/css; charset=utf-8", true},
    {".json", "application/json", true},
    {".svg", "image/svg+xml", true},
    {".jpg", "image/jpeg", false},
    {NULL, "application/octet-stream", false},
};

void static_files_init(struct static_files *files)
{
    uint8_t digest[crypto_generichash_BYTES_MIN];
    char hex[17];
    size_t count = 0;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    for (const struct asset *file = CLIENT_FILES; file->name; file++, count++)
        crypto_generichash_update(&state, (const uint8_t *)file->bytes, file->size + 1);
    crypto_generichash_final(&state, digest, sizeof digest);
    snprintf(files->etag, sizeof files->etag, "W/\"%s\"", sodium_bin2hex(hex, sizeof hex, digest, 8));
    files->gzipped = memory_new(count, sizeof *files->gzipped);
}

void static_files_free(struct static_files *files)
{
    for (size_t i = 0; CLIENT_FILES[i].name; i++)
        buffer_free(&files->gzipped[i]);
    free(files->gzipped);
    buffer_free(&files->sample_video);
}

const struct asset *static_files_find(const char *name)
{
    return asset_find(CLIENT_FILES, name);
}

json_t *static_files_languages(void)
{
    static const char FOLDER[] = "text/languages/";
    json_t *tags = json_array();
    for (const struct asset *file = CLIENT_FILES; file->name; file++) {
        if (strncmp(file->name, FOLDER, strlen(FOLDER)) == 0) {
            const char *tag = file->name + strlen(FOLDER);
            json_array_append_new(tags, json_stringn(tag, strcspn(tag, ".")));
        }
    }
    return tags;
}

static const struct file_type *type_of(const struct asset *file)
{
    const struct file_type *type = TYPES;
    while (type->extension && strcmp(strrchr(file->name, '.'), type->extension) != 0)
        type++;
    return type;
}

const char *static_files_media_type(const struct asset *file)
{
    return type_of(file)->media_type;
}

static void gzip(const struct asset *file, struct buffer *gzipped)
{
    z_stream stream = {.next_in = (Bytef *)file->bytes, .avail_in = file->size};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        abort(); // memory has run out
    stream.avail_out = deflateBound(&stream, file->size);
    stream.next_out = buffer_extend(gzipped, stream.avail_out);
    deflate(&stream, Z_FINISH); // it cannot fail, with that much room
    gzipped->size = stream.total_out;
    deflateEnd(&stream);
}

bool static_files_read(struct static_files *files, const struct asset *file, bool may_gzip,
                       struct buffer *bytes)
{
    if (!may_gzip || !type_of(file)->compresses) {
        buffer_append(bytes, file->bytes, file->size);
        return false;
    }
    struct buffer *gzipped = &files->gzipped[file - CLIENT_FILES];
    if (gzipped->size == 0)
        gzip(file, gzipped);
    buffer_append(bytes, gzipped->bytes, gzipped->size);
    return true;
}
