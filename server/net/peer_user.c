#include "net/peer_user.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNMAPPED_USER = 65534 }; // how a container sees a user outside it
enum { OWN_END = 1, OTHER_END = 2, USER = 7, COLUMNS };

// The port is in the same place for IPv4 and IPv6.
static long port_of(int descriptor, bool peer)
{
    struct sockaddr_in6 address = {0};
    struct sockaddr *end = (struct sockaddr *)&address;
    socklen_t size = sizeof address;
    bool known = (peer ? getpeername(descriptor, end, &size) : getsockname(descriptor, end, &size)) == 0;
    return known ? ntohs(address.sin6_port) : -1;
}

// Of an end in the form ADDRESS:PORT, in hexadecimal.
static long read_port(const char *end)
{
    const char *colon = strchr(end, ':');
    return colon ? strtol(colon + 1, NULL, 16) : 0;
}

static bool lists_other_user(const char *path, long client_port, long server_port)
{
    FILE *table = fopen(path, "re");
    if (!table)
        return false;
    bool found = false;
    for (char line[512]; !found && fgets(line, sizeof line, table);) {
        char *columns[COLUMNS], *rest = NULL;
        for (int i = 0; i < COLUMNS; i++)
            columns[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
        if (!columns[USER] || read_port(columns[OWN_END]) != client_port ||
            read_port(columns[OTHER_END]) != server_port)
            continue;
        unsigned long user = strtoul(columns[USER], NULL, 10);
        found = user != geteuid() && user != 0 && user != UNMAPPED_USER;
    }
    fclose(table);
    return found;
}

bool peer_is_other_user(int descriptor)
{
    long client_port = port_of(descriptor, true), server_port = port_of(descriptor, false);
    return lists_other_user("/proc/net/tcp", client_port, server_port) ||
           lists_other_user("/proc/net/tcp6", client_port, server_port);
}
