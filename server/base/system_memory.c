#include "base/system_memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { LINE_SIZE = 1024 };

int64_t system_memory_of_machine(void)
{
    return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

static bool read_first_line(const char *path, char line[LINE_SIZE])
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = fgets(line, LINE_SIZE, file) != NULL;
    fclose(file);
    return found;
}

// A group without a limit says "max", or has no such file. In a container, only the top group may be visible.
static int64_t lowest_limit(const char *root, const char *controller, const char *group, const char *name)
{
    int64_t lowest = INT64_MAX;
    for (int length = (int)strlen(group); length >= 0; length--) {
        if (group[length] != '/' && group[length] != '\0')
            continue;
        char path[PATH_MAX], line[LINE_SIZE];
        snprintf(path, sizeof path, "%s/sys/fs/cgroup%s%.*s/%s", root, controller, length, group, name);
        int64_t limit = read_first_line(path, line) ? strtoll(line, NULL, 10) : 0;
        if (limit > 0 && limit < lowest)
            lowest = limit;
    }
    return lowest;
}

// A line of /proc/self/cgroup is "0::GROUP" for cgroup v2, or "N:memory:GROUP" for v1.
static int64_t limit_of_line(const char *root, const char *line)
{
    static const char V2[] = "0::", V1[] = ":memory:";
    if (strncmp(line, V2, strlen(V2)) == 0) {
        int64_t max = lowest_limit(root, "", line + strlen(V2), "memory.max");
        int64_t high = lowest_limit(root, "", line + strlen(V2), "memory.high");
        return MIN(max, high);
    }
    const char *controller = strstr(line, V1);
    return controller ? lowest_limit(root, "/memory", controller + strlen(V1), "memory.limit_in_bytes")
                      : INT64_MAX;
}

int64_t system_memory_of_cgroup(const char *root)
{
    char path[PATH_MAX], line[LINE_SIZE];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(path, "re");
    if (!groups)
        return INT64_MAX;
    int64_t lowest = INT64_MAX;
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        int64_t limit = limit_of_line(root, line);
        lowest = MIN(lowest, limit);
    }
    fclose(groups);
    return lowest;
}

int64_t system_memory_resident(void)
{
    char line[LINE_SIZE];
    char *next = read_first_line("/proc/self/statm", line) ? strchr(line, ' ') : NULL;
    if (!next)
        return 0;
    int64_t resident = strtoll(next, &next, 10), of_files = strtoll(next, NULL, 10);
    return (resident - of_files) * sysconf(_SC_PAGESIZE);
}

bool system_memory_can_map(int64_t bytes)
{
    void *mapping =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    munmap(mapping, bytes);
    return true;
}
