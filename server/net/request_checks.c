#include "net/request_checks.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"

enum { MAX_FORWARDED_BYTES = 16384 };

bool gate_read_address(const char *text, struct in6_addr *address)
{
    *address = (struct in6_addr){.s6_addr = {[10] = 0xff, 0xff}};
    return inet_pton(AF_INET, text, address->s6_addr + 12) == 1 || inet_pton(AF_INET6, text, address) == 1;
}

static bool is_own_origin(const struct public_address *public_address, const char *origin,
                          const char *authority)
{
    const char *scheme_end = strstr(origin, "://");
    size_t length = strlen(origin);
    return scheme_end && (strcasecmp(scheme_end + 3, authority) == 0 ||
                          (strncasecmp(origin, public_address->public_url, length) == 0 &&
                           public_address->public_url[length] == '/'));
}

enum refusal gate_check_origin(struct lws *wsi)
{
    const struct public_address *public_address = &network_of(wsi)->server->options.public_address;
    char origin[PUBLIC_URL_SIZE], authority[PUBLIC_URL_SIZE];
    if (lws_hdr_copy(wsi, authority, sizeof authority, WSI_TOKEN_HOST) < 0 ||
        !public_address_matches(public_address, authority))
        return REFUSAL_WRONG_HOST;
    int length = lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    // Browsers name the Origin of every WebSocket, and of every request that may change something.
    return length == 0 || (length > 0 && is_own_origin(public_address, origin, authority))
               ? REFUSAL_NONE
               : REFUSAL_WRONG_ORIGIN;
}

struct in6_addr gate_peer(int descriptor)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    char text[INET6_ADDRSTRLEN] = "";
    struct in6_addr address;
    if (getpeername(descriptor, (struct sockaddr *)&peer, &size) == 0)
        getnameinfo((struct sockaddr *)&peer, size, text, sizeof text, NULL, 0, NI_NUMERICHOST);
    return gate_read_address(text, &address) ? address : in6addr_any;
}

// Once, since any client can send the header.
static void mention_proxy(struct network *network, const struct in6_addr *peer)
{
    if (network->has_proxy || network->mentioned_proxy)
        return;
    network->mentioned_proxy = true;
    char text[INET6_ADDRSTRLEN];
    bool is_ipv4 = IN6_IS_ADDR_V4MAPPED(peer);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, peer->s6_addr + (is_ipv4 ? 12 : 0), text, sizeof text);
    log_warning("proxy.undeclared", "X-Forwarded-For is ignored; if %s is your proxy, give --proxy %s", text,
                text);
}

// Only the last entry is the proxy's own word. The client may have written the others.
static struct in6_addr client_address(struct lws *wsi)
{
    struct network *network = network_of(wsi);
    struct in6_addr peer = gate_peer(lws_get_socket_fd(wsi)), forwarded;
    char list[MAX_FORWARDED_BYTES];
    if (lws_hdr_copy(wsi, list, sizeof list, WSI_TOKEN_X_FORWARDED_FOR) <= 0)
        return peer;
    if (!network->has_proxy || !IN6_ARE_ADDR_EQUAL(&peer, &network->proxy)) {
        mention_proxy(network, &peer);
        return peer;
    }
    const char *last = list + strlen(list);
    while (last > list && !strchr(", ", last[-1]))
        last--;
    return gate_read_address(last, &forwarded) ? forwarded : peer;
}

int gate_slot(const struct network *network, struct in6_addr address)
{
    size_t telling_bytes = IN6_IS_ADDR_V4MAPPED(&address) ? 16 : 8; // one IPv6 subscriber has a whole /64
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, address.s6_addr, telling_bytes, network->visitor_key);
    return (int)(hash % ADDRESS_BUCKETS);
}

int gate_visitor(struct lws *wsi)
{
    return gate_slot(network_of(wsi), client_address(wsi));
}

const char *gate_take_room(struct link *link, const char *path)
{
    if (strncmp(path, "/r/", 3) != 0)
        return NULL;
    path += 3;
    size_t length = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    if (length == 0 || length >= sizeof link->room)
        return NULL;
    snprintf(link->room, sizeof link->room, "%.*s", (int)length, path);
    return path + length;
}

enum refusal gate_find_room(struct link *link, struct lws *wsi)
{
    struct network *network = network_of(wsi);
    struct listing listing;
    bool found = directory_find(network->server->directory, link->room, &listing);
    bool is_code = strlen(link->room) == ROOM_CODE_SIZE - 1; // ids are too long to guess
    if (is_code &&
        !throttle_admits(&network->throttles[link->address_bucket], link->room, found, clock_now_us())) {
        network->throttled++;
        return REFUSAL_TOO_MANY_GUESSES;
    }
    if (found)
        memcpy(link->room_id, listing.id, sizeof listing.id);
    return found ? REFUSAL_NONE : REFUSAL_NO_ROOM;
}
