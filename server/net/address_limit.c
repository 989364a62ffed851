#include "net/address_limit.h"

#include "base/clock.h"
#include "net/client_address.h"

static const int64_t CONNECT_GAP_US = US_PER_S / 20;

static bool is_proxy(const struct network *network, int address_bucket)
{
    return network->has_proxy && address_bucket == client_address_hash(network, network->proxy);
}

static bool is_within_share(const struct network *network, int held, int all)
{
    return 100 * held < network->share_percent * all;
}

bool address_limit_admits_tcp(struct network *network, int descriptor)
{
    int address_bucket = client_address_hash(network, client_address_of_peer(descriptor));
    return is_proxy(network, address_bucket) ||
           is_within_share(network, network->tcp_counts[address_bucket], network->max_tcp_connections);
}

// `struct connection` is reset for each request, so the socket itself remembers where it is counted.
void address_limit_add_tcp(struct lws *wsi)
{
    struct network *network = network_of(wsi);
    int *count =
        &network->tcp_counts[client_address_hash(network, client_address_of_peer(lws_get_socket_fd(wsi)))];
    lws_set_opaque_user_data(wsi, count);
    ++*count;
}

void address_limit_remove_tcp(struct lws *wsi)
{
    int *count = lws_get_opaque_user_data(wsi);
    if (count)
        --*count;
}

static bool is_within_count(const struct network *network, const struct connection *connection)
{
    int connections = 0, websockets = 0;
    for (int i = 0; i < MAX_CONNECTIONS; i++) {
        const struct connection *other = network->connections[i];
        if (other && other->address_bucket == connection->address_bucket) {
            connections++;
            websockets += other->is_websocket;
        }
    }
    return is_within_share(network, connections, MAX_CONNECTIONS) &&
           (!connection->is_websocket || is_within_share(network, websockets, MAX_WEBSOCKETS));
}

// A reconnect loop holds few sockets, but each makes the simulation handle a join. All of an address's pages
// may connect twice at once.
static bool is_within_rate(struct network *network, int address_bucket)
{
    struct rate rate = {2 * MAX_WEBSOCKETS * network->share_percent / 100, CONNECT_GAP_US};
    return rate_limiter_take(&network->connect_rates[address_bucket], rate, clock_now_us());
}

enum refusal address_limit_check(struct network *network, const struct connection *connection)
{
    if (is_proxy(network, connection->address_bucket))
        return REFUSAL_NONE;
    if (!is_within_count(network, connection))
        return REFUSAL_ADDRESS_FULL;
    return connection->is_websocket && !is_within_rate(network, connection->address_bucket)
               ? REFUSAL_CONNECT_RATE
               : REFUSAL_NONE;
}
