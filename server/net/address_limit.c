#include "net/address_limit.h"

#include "base/clock.h"
#include "net/request_checks.h"

static const int64_t OPENING_GAP_US = US_PER_S / 20;

static bool is_proxy(const struct network *network, int address_bucket)
{
    return network->has_proxy && address_bucket == gate_slot(network, network->proxy);
}

static bool is_within_share(const struct network *network, int held, int all)
{
    return 100 * held < network->share_percent * all;
}

bool share_admits_connection(struct network *network, int descriptor)
{
    int address_bucket = gate_slot(network, gate_peer(descriptor));
    return is_proxy(network, address_bucket) ||
           is_within_share(network, network->connections[address_bucket], network->max_connections);
}

// A link does not last as long as its connection, so the connection itself remembers where it is counted.
void share_add_connection(struct lws *wsi)
{
    struct network *network = network_of(wsi);
    int *count = &network->connections[gate_slot(network, gate_peer(lws_get_socket_fd(wsi)))];
    lws_set_opaque_user_data(wsi, count);
    ++*count;
}

void share_remove_connection(struct lws *wsi)
{
    int *count = lws_get_opaque_user_data(wsi);
    if (count)
        --*count;
}

static bool has_place(const struct network *network, const struct link *link)
{
    int links = 0, sockets = 0;
    for (int i = 0; i < MAX_LINKS; i++) {
        const struct link *other = network->links[i];
        if (other && other->address_bucket == link->address_bucket) {
            links++;
            sockets += other->is_socket;
        }
    }
    return is_within_share(network, links, MAX_LINKS) &&
           (!link->is_socket || is_within_share(network, sockets, MAX_SOCKETS));
}

// A reconnect loop holds few sockets, but each brings the simulation a newcomer. All of an address's pages
// may connect twice at once.
static bool take_turn(struct network *network, int address_bucket)
{
    struct rate rate = {2 * MAX_SOCKETS * network->share_percent / 100, OPENING_GAP_US};
    return rate_limiter_take(&network->openings[address_bucket], rate, clock_now_us());
}

enum refusal share_check_link(struct network *network, const struct link *link)
{
    if (is_proxy(network, link->address_bucket))
        return REFUSAL_NONE;
    if (!has_place(network, link))
        return REFUSAL_ADDRESS_FULL;
    return link->is_socket && !take_turn(network, link->address_bucket) ? REFUSAL_CONNECT_RATE : REFUSAL_NONE;
}
