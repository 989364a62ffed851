#include "net/client_address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

#include "base/log.h"

enum { MAX_FORWARDED_BYTES = 16384 };

bool client_address_parse(const char *text, struct in6_addr *address)
{
    *address = (struct in6_addr){.s6_addr = {[10] = 0xff, 0xff}};
    return inet_pton(AF_INET, text, address->s6_addr + 12) == 1 || inet_pton(AF_INET6, text, address) == 1;
}

static struct in6_addr address_of(int descriptor, bool peer)
{
    struct sockaddr_storage storage;
    struct sockaddr *end = (struct sockaddr *)&storage;
    socklen_t size = sizeof storage;
    char text[INET6_ADDRSTRLEN] = "";
    struct in6_addr address;
    if ((peer ? getpeername(descriptor, end, &size) : getsockname(descriptor, end, &size)) == 0)
        getnameinfo(end, size, text, sizeof text, NULL, 0, NI_NUMERICHOST);
    return client_address_parse(text, &address) ? address : in6addr_any;
}

struct in6_addr client_address_of_peer(int descriptor)
{
    return address_of(descriptor, true);
}

bool client_address_is_local(struct lws *wsi)
{
    int descriptor = lws_get_socket_fd(wsi);
    struct in6_addr peer = address_of(descriptor, true), own = address_of(descriptor, false);
    return !network_of(wsi)->has_proxy && lws_hdr_total_length(wsi, WSI_TOKEN_X_FORWARDED_FOR) == 0 &&
           !IN6_IS_ADDR_UNSPECIFIED(&peer) && IN6_ARE_ADDR_EQUAL(&peer, &own);
}

// Once, since any client can send the header.
static void warn_of_proxy(struct network *network, const struct in6_addr *peer)
{
    if (network->has_proxy || network->warned_of_proxy)
        return;
    network->warned_of_proxy = true;
    char text[INET6_ADDRSTRLEN];
    bool is_ipv4 = IN6_IS_ADDR_V4MAPPED(peer);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, peer->s6_addr + (is_ipv4 ? 12 : 0), text, sizeof text);
    log_warning("proxy.undeclared", "X-Forwarded-For is ignored; if %s is your proxy, give --proxy %s", text,
                text);
}

// Only the last entry was written by the proxy. The client may have written the others.
static struct in6_addr forwarded_address(struct lws *wsi)
{
    struct network *network = network_of(wsi);
    struct in6_addr peer = client_address_of_peer(lws_get_socket_fd(wsi)), forwarded;
    char list[MAX_FORWARDED_BYTES];
    if (lws_hdr_copy(wsi, list, sizeof list, WSI_TOKEN_X_FORWARDED_FOR) <= 0)
        return peer;
    if (!network->has_proxy || !IN6_ARE_ADDR_EQUAL(&peer, &network->proxy)) {
        warn_of_proxy(network, &peer);
        return peer;
    }
    const char *last = list + strlen(list);
    while (last > list && !strchr(", ", last[-1]))
        last--;
    return client_address_parse(last, &forwarded) ? forwarded : peer;
}

int client_address_hash(const struct network *network, struct in6_addr address)
{
    size_t significant_bytes = IN6_IS_ADDR_V4MAPPED(&address) ? 16 : 8; // one IPv6 subscriber has a whole /64
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, address.s6_addr, significant_bytes, network->address_hash_key);
    return (int)(hash % ADDRESS_BUCKETS);
}

int client_address_bucket(struct lws *wsi)
{
    return client_address_hash(network_of(wsi), forwarded_address(wsi));
}
