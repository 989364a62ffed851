#include "net/request_checks.h"

#include <string.h>

#include "base/clock.h"
#include "net/client_address.h"

static bool is_own_origin(const struct public_address *public_address, const char *origin,
                          const char *authority)
{
    const char *scheme_end = strstr(origin, "://");
    size_t length = strlen(origin);
    return scheme_end && (strcasecmp(scheme_end + 3, authority) == 0 ||
                          (strncasecmp(origin, public_address->public_url, length) == 0 &&
                           public_address->public_url[length] == '/'));
}

enum refusal request_check_origin(struct lws *wsi)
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

// A proxy that adds no header still passes on the name that the browser used.
bool request_is_local(struct lws *wsi)
{
    char authority[PUBLIC_URL_SIZE], host[PUBLIC_URL_SIZE];
    if (lws_hdr_copy(wsi, authority, sizeof authority, WSI_TOKEN_HOST) <= 0)
        return false;
    public_url_read_host(authority, host);
    return host_is_loopback(host) && client_address_is_local(wsi);
}

const char *request_read_room(struct connection *connection, const char *path)
{
    if (strncmp(path, "/r/", 3) != 0)
        return NULL;
    path += 3;
    size_t length = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    if (length == 0 || length >= sizeof connection->room)
        return NULL;
    snprintf(connection->room, sizeof connection->room, "%.*s", (int)length, path);
    return path + length;
}

enum refusal request_find_room(struct connection *connection, struct lws *wsi)
{
    struct network *network = network_of(wsi);
    struct listing listing;
    bool found = directory_find(network->server->directory, connection->room, &listing);
    bool is_code = strlen(connection->room) == ROOM_CODE_SIZE - 1; // ids are too long to guess
    if (is_code && !guess_limit_admits(&network->guess_limits[connection->address_bucket], connection->room,
                                       found, clock_now_us())) {
        network->refused_guesses++;
        return REFUSAL_TOO_MANY_GUESSES;
    }
    if (found)
        memcpy(connection->room_id, listing.id, sizeof listing.id);
    return found ? REFUSAL_NONE : REFUSAL_NO_ROOM;
}
