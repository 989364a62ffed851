#include "base/lan.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <resolv.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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
static int score(const struct ifaddrs *interface)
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
        if (score(interface) > best) {
            best = score(interface);
            inet_ntop(AF_INET, &((const struct sockaddr_in *)interface->ifa_addr)->sin_addr, address,
                      INET_ADDRSTRLEN);
        }
    }
    freeifaddrs(interfaces);
    return best > 0;
}

bool lan_has_name(const struct lan_names *names, const char *name)
{
    for (int i = 0; i < names->count; i++)
        if (strcasecmp(names->names[i], name) == 0)
            return true;
    return false;
}

static void add_name(struct lan_names *names, const char *name)
{
    if (names->count < LAN_MAX_NAMES && !lan_has_name(names, name))
        snprintf(names->names[names->count++], LAN_NAME_SIZE, "%s", name);
}

static void add_searched_names(struct lan_names *names, const char *own)
{
    struct __res_state resolver = {0};
    if (res_ninit(&resolver) != 0)
        return;
    for (char **domain = resolver.dnsrch; *domain; domain++) {
        char name[LAN_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s.%s", (int)strcspn(own, "."), own, *domain);
        add_name(names, name);
    }
    res_nclose(&resolver);
}

static bool has_name(const struct hostent *entry, const char *name)
{
    for (char **alias = entry->h_aliases; *alias; alias++)
        if (strcasecmp(*alias, name) == 0)
            return true;
    return strcasecmp(entry->h_name, name) == 0;
}

// By name, not by address: lists that block advertising give other people's domains a loopback address.
static void add_listed_names(struct lan_names *names, const char *own)
{
    for (const struct hostent *entry; (entry = gethostent());) {
        if (!has_name(entry, own))
            continue;
        add_name(names, entry->h_name);
        for (char **alias = entry->h_aliases; *alias; alias++)
            add_name(names, *alias);
    }
    endhostent();
}

void lan_read_names(struct lan_names *names)
{
    char own[LAN_NAME_SIZE];
    names->count = 0;
    if (gethostname(own, sizeof own) != 0)
        return;
    add_name(names, own);
    add_searched_names(names, own);
    add_listed_names(names, own);
}
