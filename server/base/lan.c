#include "base/lan.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

#include "base/memory.h"

static bool is_virtual(const struct ifaddrs *interface)
{
    static const char *const PREFIXES[] = {"docker", "br-", "virbr", "veth", "lxc", "vmnet", "vboxnet"};
    for (int i = 0; i < COUNT_OF(PREFIXES); i++)
        if (strncmp(interface->ifa_name, PREFIXES[i], strlen(PREFIXES[i])) == 0)
            return true;
    return interface->ifa_flags & IFF_POINTOPOINT;
}

// 0 for an interface that is of no use.
static int merit(const struct ifaddrs *interface)
{
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET ||
        (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
        return 0;
    uint32_t address = ntohl(((const struct sockaddr_in *)interface->ifa_addr)->sin_addr.s_addr);
    bool is_private = address >> 24 == 10 || address >> 20 == 0xac1 || address >> 16 == 0xc0a8;
    return 1 + is_private + 2 * !is_virtual(interface);
}

bool lan_address(char address[INET_ADDRSTRLEN])
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    int best = 0;
    for (const struct ifaddrs *interface = interfaces; interface; interface = interface->ifa_next) {
        if (merit(interface) > best) {
            best = merit(interface);
            inet_ntop(AF_INET, &((const struct sockaddr_in *)interface->ifa_addr)->sin_addr, address,
                      INET_ADDRSTRLEN);
        }
    }
    freeifaddrs(interfaces);
    return best > 0;
}
