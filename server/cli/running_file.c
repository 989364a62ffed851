#include "cli/running_file.h"

#include <string.h>
#include <unistd.h>

static const char *find_path(const char *folder, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/running", folder);
    return path;
}

void running_file_write(const char *folder, const struct running_file *running)
{
    FILE *file = fopen(find_path(folder, (char[PATH_MAX]){0}), "we");
    if (!file)
        return;
    fprintf(file, "%s %s\n", running->base_url, running->ticket_key);
    fclose(file);
}

bool running_file_read(const char *folder, struct running_file *running)
{
    FILE *file = fopen(find_path(folder, (char[PATH_MAX]){0}), "re");
    if (!file)
        return false;
    char line[sizeof *running + 1] = "", *rest = fgets(line, sizeof line, file);
    fclose(file);
    const char *url = strsep(&rest, " "), *key = strsep(&rest, "\n");
    if (!rest || strlen(key) != TOKEN_SIZE - 1)
        return false;
    memcpy(running->ticket_key, key, TOKEN_SIZE);
    return public_url_read(url, running->base_url);
}

void running_file_remove(const char *folder)
{
    unlink(find_path(folder, (char[PATH_MAX]){0}));
}
