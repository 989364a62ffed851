// The file `running` in a data folder, from which a second start finds the server that has that folder.
#pragma once

#include "api/keys.h"

struct running_file {
    char base_url[PUBLIC_URL_SIZE]; // through loopback
    char ticket_key[TOKEN_SIZE];
};

// A failure is ignored, because a full disk must not keep the server from starting.
void running_file_write(const char *folder, const struct running_file *running);
// False if it is missing or unfinished. One may be left from a crash, so check first that the folder is
// locked.
bool running_file_read(const char *folder, struct running_file *running);
void running_file_remove(const char *folder);
