// The client's files, which are part of the binary, as they are sent. For the network's thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/asset.h"
#include "base/buffer.h"

struct static_files {
    char etag[24];              // one ETag for all
    struct buffer *gzipped;     // for each, once it has been asked for
    struct buffer sample_video; // of the browser check, made when it is first asked for
};

void static_files_init(struct static_files *files);
void static_files_free(struct static_files *files);

// NULL if there is no such file.
const struct asset *static_files_find(const char *name);
// A new reference to a list of the tags of the language files.
json_t *static_files_languages(void);
const char *static_files_media_type(const struct asset *file);
// Appends the file's bytes, and says whether they are gzipped.
bool static_files_read(struct static_files *files, const struct asset *file, bool may_gzip,
                       struct buffer *bytes);
