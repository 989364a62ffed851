// The address and the names at which others on the local network can reach this machine.
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

// Prefers a private address on an interface that is not a container's or a tunnel's.
// False if there is none but loopback.
bool lan_address(char address[INET_ADDRSTRLEN]);

enum { LAN_MAX_NAMES = 16, LAN_NAME_SIZE = 256 };

struct lan_names {
    char names[LAN_MAX_NAMES][LAN_NAME_SIZE];
    int count;
};

// The host name: alone, in each domain that the resolver searches, and as /etc/hosts also calls it. No name
// server is asked, since a classroom's may never answer. Call it before any thread starts.
void lan_read_names(struct lan_names *names);
bool lan_has_name(const struct lan_names *names, const char *name);
