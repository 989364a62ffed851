// A client's IP address, and the bucket in which the limits for each address count it. IPv4 addresses are
// mapped into IPv6.
#pragma once

#include "net/connection.h"

// False if the text is not an IP address.
bool client_address_parse(const char *text, struct in6_addr *address);
// The address at the other end of a socket, which may be the proxy's.
struct in6_addr client_address_of_peer(int descriptor);
// Whether the client is on this machine, with no sign of a proxy. While the request's headers exist.
bool client_address_is_local(struct lws *wsi);
// An address's bucket, below ADDRESS_BUCKETS.
int client_address_hash(const struct network *network, struct in6_addr address);
// The bucket of the client's own address, which a declared proxy gives. While the request's headers exist.
int client_address_bucket(struct lws *wsi);
