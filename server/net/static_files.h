// The client's files, which are part of the binary, as they are sent. For the network's thread.
#pragma once

#include <stdbool.h>

#include "base/asset.h"
#include "base/buffer.h"

struct files {
    char tag[24];           // one ETag for all
    struct buffer *gzipped; // for each, once it has been asked for
};

void files_init(struct files *files);
void files_free(struct files *files);

// NULL if there is no such file.
const struct asset *files_find(const char *name);
const char *files_media_type(const struct asset *file);
// Appends the file's bytes, and says whether they are gzipped.
bool files_read(struct files *files, const struct asset *file, bool may_gzip, struct buffer *bytes);
