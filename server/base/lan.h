// The address at which others on the local network can reach this machine.
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

// Prefers a private address on an interface that is not a container's or a tunnel's.
// False if there is none but loopback.
bool lan_address(char address[INET_ADDRSTRLEN]);
