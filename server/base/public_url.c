#include "base/public_url.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

const char *const REACH_NAMES[] = {"open", "loopback", "offline", "wsl", "container"};

static const char URL_LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~%:/[]";

bool public_url_read(const char *text, char url[PUBLIC_URL_SIZE])
{
    size_t scheme = strncmp(text, "http://", 7) == 0 ? 7 : strncmp(text, "https://", 8) == 0 ? 8 : 0;
    size_t length = strlen(text);
    if (scheme == 0 || strchr("/:", text[scheme]) || length + 2 > PUBLIC_URL_SIZE ||
        strspn(text, URL_LETTERS) != length)
        return false;
    snprintf(url, PUBLIC_URL_SIZE, "%s%s", text, text[length - 1] == '/' ? "" : "/");
    return true;
}

void public_url_read_host(const char *text, char host[PUBLIC_URL_SIZE])
{
    const char *scheme_end = strstr(text, "://");
    const char *start = scheme_end ? scheme_end + 3 : text;
    bool bracketed = start[0] == '[';
    start += bracketed;
    snprintf(host, PUBLIC_URL_SIZE, "%.*s", (int)strcspn(start, bracketed ? "]" : ":/"), start);
}

// Browsers take 0.0.0.0, and every name under "localhost", to mean their own machine.
bool host_is_loopback(const char *host)
{
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET || address.s_addr == INADDR_ANY;
    const char *dot = strrchr(host, '.');
    return strcmp(host, "::1") == 0 || strcasecmp(dot ? dot + 1 : host, "localhost") == 0;
}

static bool is_any(const char *address)
{
    return strcmp(address, LAN_ADDRESS) == 0 || strcmp(address, "::") == 0;
}

bool public_address_is_any(const struct public_address *public_address)
{
    return is_any(public_address->address);
}

bool public_address_is_shared(const struct public_address *public_address)
{
    const char *address = public_address->address;
    return public_address->public_url[0] || is_any(address) || !host_is_loopback(address);
}

// A host without the dot that may end a domain name.
static void read_name(const char *text, char name[PUBLIC_URL_SIZE])
{
    public_url_read_host(text, name);
    char *dot = strrchr(name, '.');
    if (dot && dot[1] == '\0')
        *dot = '\0';
}

static bool is_address(const char *host)
{
    struct in6_addr address;
    return inet_pton(AF_INET, host, &address) == 1 || inet_pton(AF_INET6, host, &address) == 1;
}

// Anyone can point a domain of their own at this machine, and their pages then pass for ours (DNS rebinding).
// Nobody can register an address, a name with no dot, or one under "local" or "localhost".
bool public_address_matches(const struct public_address *public_address, const char *authority)
{
    char name[PUBLIC_URL_SIZE], public_name[PUBLIC_URL_SIZE];
    read_name(authority, name);
    read_name(public_address->public_url, public_name);
    const char *ending = strrchr(name, '.');
    return !ending || is_address(name) || strcasecmp(ending, ".local") == 0 || host_is_loopback(name) ||
           strcasecmp(name, public_name) == 0 || lan_has_name(&public_address->own_names, name);
}

// Inside these, the machine's own address is usually on a private network that nobody else is on.
static enum reach reach_of_own_address(void)
{
    if (access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0 ||
        access("/dev/.cros_milestone", F_OK) == 0) // a Chromebook's Linux
        return REACH_CONTAINER;
    struct utsname system;
    return uname(&system) == 0 && strcasestr(system.release, "microsoft") ? REACH_WSL : REACH_OPEN;
}

static void format_base(const struct public_address *public_address, const char *host,
                        char base_url[PUBLIC_URL_SIZE])
{
    snprintf(base_url, PUBLIC_URL_SIZE, strchr(host, ':') ? "%s://[%s]:%d/" : "%s://%s:%d/",
             public_address->tls ? "https" : "http", host, public_address->port);
}

bool public_url_loopback(const struct public_address *public_address, char base_url[PUBLIC_URL_SIZE])
{
    const char *address = public_address->address, *host = is_any(address) ? "127.0.0.1" : address;
    format_base(public_address, host, base_url);
    return host_is_loopback(host);
}

enum reach public_url_base(const struct public_address *public_address, const char *seen,
                           char base_url[PUBLIC_URL_SIZE])
{
    char host[PUBLIC_URL_SIZE], lan[INET_ADDRSTRLEN] = "127.0.0.1";
    if (public_address->public_url[0]) {
        snprintf(base_url, PUBLIC_URL_SIZE, "%s", public_address->public_url);
        public_url_read_host(base_url, host);
        return host_is_loopback(host) ? REACH_LOOPBACK : REACH_OPEN;
    }

    const char *address = public_address->address;
    bool offline = is_any(address) && !lan_address(lan);
    const char *own = is_any(address) ? lan : address;
    if (seen && public_url_read(seen, base_url)) {
        public_url_read_host(base_url, host);
        if (!host_is_loopback(host) && strcmp(host, own) != 0)
            return REACH_OPEN; // it came from outside, so others can too
    }
    format_base(public_address, own, base_url);
    return offline ? REACH_OFFLINE : host_is_loopback(own) ? REACH_LOOPBACK : reach_of_own_address();
}
