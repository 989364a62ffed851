#include "api/route.h"

#include <stdlib.h>
#include <string.h>

static bool path_matches(const char *pattern, const struct http_request *request, uint32_t *number)
{
    bool from_root = pattern[0] == '/';
    if (from_root == request->in_room)
        return false;
    pattern += from_root;
    size_t literal = strcspn(pattern, "#*");
    if (strncmp(pattern, request->path, literal) != 0)
        return false;
    const char *rest = request->path + literal;
    if (pattern[literal] != '#')
        return pattern[literal] == '*' || rest[0] == '\0';
    size_t digits = strspn(rest, "0123456789");
    unsigned long long value = strtoull(rest, NULL, 10);
    *number = (uint32_t)value;
    return digits > 0 && value <= UINT32_MAX && strcmp(pattern + literal + 1, rest + digits) == 0;
}

bool route_match(const struct route *table, struct http_request *request)
{
    for (const struct route *route = table; route->path; route++) {
        if (route->method == request->method && path_matches(route->path, request, &request->number)) {
            request->route = route;
            return true;
        }
    }
    return false;
}

bool route_has_path(const struct route *table, const struct http_request *request)
{
    for (const struct route *route = table; route->path; route++)
        if (path_matches(route->path, request, &(uint32_t){0}))
            return true;
    return false;
}
