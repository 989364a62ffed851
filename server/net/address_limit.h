// Keeps one machine from taking all the connections. A whole school may be at one address, so an address may
// hold most of each kind, and the rest stay free for others. A declared proxy has no limit.
#pragma once

#include "net/connection.h"

// TCP connections, which count from before their first byte.
bool address_limit_admits_tcp(struct network *network, int descriptor);
void address_limit_add_tcp(struct lws *wsi);
void address_limit_remove_tcp(struct lws *wsi);

// WebSockets and requests under way, which count for the client whom the proxy names.
enum refusal address_limit_check(struct network *network, const struct connection *connection);
